// Hands each WebGL call to the state of its context, and tells the page's calls from the probe's own.
import type { Hooks, Owners } from '../../core/hooks';
import type { Context } from './context';

export class Calls {
  /** True while the probe makes calls of its own. */
  own = false;
  private lastCaller?: object;
  private lastContext?: Context;

  /** `find` gives the state behind a context or extension, unless its work does not count. */
  constructor(
    readonly hooks: Hooks,
    private readonly find: (self: object) => Context | undefined,
  ) {}

  /** The state behind a call's `this`. This is the hot path. */
  caller(self: object): Context | undefined {
    return self === this.lastCaller ? this.lastContext : this.findCaller(self);
  }

  /** The same, but nothing for a call of the probe's own. */
  pageCaller(self: object): Context | undefined {
    return this.own ? undefined : this.caller(self);
  }

  /** Makes the next call ask `find` again. */
  forgetCaller(): void {
    this.lastCaller = this.lastContext = undefined;
  }

  /** Watches the page's calls of methods that are seldom called. */
  after<Args extends unknown[]>(
    owners: Owners,
    names: string,
    watch: (context: Context, args: Args, name: string) => void,
  ): void {
    this.hooks.after(owners, names, (self: object, args: Args, _, name) => {
      const context = this.pageCaller(self);
      if (context) watch(context, args, name);
    });
  }

  /** Runs calls of ours, which our hooks must not take for the page's. */
  quietly<Value>(work: () => Value): Value {
    const before = this.own;
    this.own = true;
    try {
      return work();
    } finally {
      this.own = before;
    }
  }

  private findCaller(self: object): Context | undefined {
    return this.hooks.guard.run(() => {
      this.lastContext = this.find(self);
      this.lastCaller = self;
      return this.lastContext;
    });
  }
}
