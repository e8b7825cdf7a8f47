// Replaces methods and getters on prototypes, in a way that a page does not notice and that can be undone.
import type { Guard } from './guard';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- hooks stand in for methods of every signature
export type Method = (this: any, ...args: any[]) => any;
/** Names of interfaces, between spaces; or the very object that has the method: a global, or a prototype with no name. */
export type Owners = string | object;
type Wrap = (inner: Method, name: string) => Method;
/** Runs before a call, and may change `args`. What it returns is called with the result, and may replace that. */
export type Prepare<Self, Args, Value> = (
  self: Self,
  args: Args,
  hook: Method,
) => ((result: Value) => Value | void) | void;

export const CANVASES = 'HTMLCanvasElement OffscreenCanvas';
export const WEBGL_CONTEXTS = 'WebGLRenderingContext WebGL2RenderingContext';

/** The prototype of a global interface, or undefined where this browser or realm lacks it. */
export function prototypeOf(interfaceName: string, realm: object = globalThis): object | undefined {
  return (realm as Record<string, { prototype: object } | undefined>)[interfaceName]?.prototype;
}

/** Registered, so that the probes of separate bundles know each other's hooks. */
const LINK = Symbol.for('framescope.hook');
type Hook = Method & { [LINK]?: { inner: Hook; retired: boolean } };

/** The method beneath the hooks of every framescope probe. */
export function beneathHooks(method: Hook | undefined): Method | undefined {
  return method?.[LINK] ? beneathHooks(method[LINK].inner) : method;
}

function beneathRetired(method: Hook): Method {
  return method[LINK]?.retired ? beneathRetired(method[LINK].inner) : method;
}

/** Thrown by a Prepare that met the page's own exception in something that the browser cannot read a second time. */
export class PageException extends Error {}

/** `inner`, with guarded work on either side. `undo` takes back what `prepare` did, if the call then throws. */
export function surround<Self, Args extends unknown[], Value>(
  guard: Guard,
  inner: Method,
  prepare: Prepare<Self, Args, Value>,
  undo?: (self: Self) => void,
): Method {
  const { name } = inner;
  return function hook(this: Self, ...args: Args): unknown {
    let finish: ReturnType<typeof prepare>;
    try {
      finish = guard.active ? prepare(this, args, hook) : undefined;
    } catch (fault) {
      if (fault instanceof PageException) throw fault.cause;
      // Arguments that trip us up mostly make the browser throw or reject too. Only if it does not is the fault ours.
      const result = inner.apply(this, args) as Promise<unknown> | undefined;
      if (typeof result?.then === 'function') return guard.resolved(result, () => guard.report(fault, name));
      guard.report(fault, name);
      return result;
    }
    if (!finish) return inner.apply(this, args);
    let result: Value;
    try {
      result = inner.apply(this, args) as Value;
    } catch (exception) {
      guard.run(() => undo?.(this), name);
      throw exception;
    }
    const replacement = guard.run(() => finish(result), name);
    return replacement === undefined ? result : replacement;
  };
}

/** A probe's hooks in one realm. `names` are between spaces, and those that the browser lacks are skipped. */
export class Hooks {
  private readonly unhooks: (() => void)[] = [];

  constructor(
    readonly guard: Guard,
    private readonly realm: object = globalThis,
  ) {}

  /** Watches the calls that return without throwing. */
  after<Self, Args extends unknown[], Value = undefined>(
    owners: Owners,
    names: string,
    watch: (self: Self, args: Args, result: Value, name: string) => void,
  ): void {
    const { guard } = this;
    this.wrap(owners, names, (inner, name) => {
      return function (this: Self, ...args: Args): Value {
        const result = inner.apply(this, args) as Value;
        try {
          if (guard.active) watch(this, args, result, name);
        } catch (fault) {
          guard.report(fault, name);
        }
        return result;
      };
    });
  }

  afterResolving<Value>(owners: Owners, name: string, watch: (value: Value) => void): void {
    this.around(owners, name, () => (promise: Promise<Value>) => this.guard.resolved(promise, watch, name));
  }

  around<Self, Args extends unknown[], Value = undefined>(
    owners: Owners,
    names: string,
    prepare: Prepare<Self, Args, Value>,
    undo?: (self: Self) => void,
  ): void {
    this.wrap(owners, names, (inner) => surround(this.guard, inner, prepare, undo));
  }

  /** For hot paths, and calls that are held back. The wrapper guards whatever in it could throw. */
  wrap(owners: Owners, names: string, wrap: Wrap): void {
    for (const [holder, name] of this.places(owners, names)) this.replace(holder, name, 'value', wrap);
  }

  wrapGetter(owners: Owners, names: string, wrap: Wrap): void {
    for (const [holder, name] of this.places(owners, names)) this.replace(holder, name, 'get', wrap);
  }

  wrapSetter(owners: Owners, names: string, wrap: Wrap): void {
    for (const [holder, name] of this.places(owners, names)) this.replace(holder, name, 'set', wrap);
  }

  /** Takes the hooks out, and makes their guard idle. */
  dispose(): void {
    this.guard.active = false;
    for (const unhook of this.unhooks.splice(0).reverse()) unhook();
  }

  private *places(owners: Owners, names: string): Generator<[object, string]> {
    for (const owner of typeof owners === 'string' ? owners.split(' ') : [owners]) {
      const holder = typeof owner === 'string' ? prototypeOf(owner, this.realm) : owner;
      if (holder) for (const name of names.split(/\s+/)) yield [holder, name];
    }
  }

  private replace(holder: object, name: string, slot: 'value' | 'get' | 'set', wrap: Wrap): void {
    const installed = (): unknown => (Object.getOwnPropertyDescriptor(holder, name) as Record<string, unknown>)?.[slot];
    const inner = installed() as Method | undefined;
    if (typeof inner !== 'function') return;
    const outer = wrap(inner, name);
    const link = { inner, retired: false };
    Object.defineProperties(outer, {
      name: { value: inner.name },
      length: { value: inner.length },
      [LINK]: { value: link },
    });
    Object.defineProperty(holder, name, { [slot]: outer });
    this.unhooks.push(() => {
      link.retired = true;
      // Where someone has wrapped ours since, taking it out would take theirs too.
      if (installed() === outer) Object.defineProperty(holder, name, { [slot]: beneathRetired(outer) });
    });
  }
}

/**
 * The work, guarded, as a function that V8 cannot inline. It inlines only so much into a page's loop, and a hook that is
 * left out reaches the browser by a way that takes twice as long. So all that a hot hook does seldom goes through this.
 */
export function outOfLine<Args extends unknown[]>(
  guard: Guard,
  work: (...args: Args) => unknown,
): (...args: Args) => void {
  return new Proxy(guard.wrap(work), {});
}
