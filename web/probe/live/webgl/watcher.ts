// The WebGL half of the probe: finds contexts and their extensions, and hands each call to its context's state.
import type { Totals } from '../frames';
import { isWebGL, type WebGL } from '../renderers';
import type { Session } from '../session';
import { Tracked } from '../../tracked';
import { Context } from './context';
import { hookDraws, hookDrawExtension } from './draws';
import { Memory } from './memory';
import { hookQueries, hookQueryExtension } from './page-queries';
import { ShaderErrors } from './shader-errors';
import { Shaders } from './shaders';
import { Targets } from './targets';
import { hookUsage, hookUsageExtension } from './usage';

const CONTEXTS = ['WebGLRenderingContext', 'WebGL2RenderingContext'];
/** Extensions with methods that we hook. A page older than the probe has them already. */
const HOOKED_EXTENSIONS = ['ANGLE_instanced_arrays', 'OES_vertex_array_object', 'WEBGL_multi_draw'];

export class WebGLWatcher {
  /** What the page has used, as the migration rules name it. */
  readonly used = new Set<string>();
  readonly shaders = new Shaders(this);
  readonly targets = new Targets(this);
  /** True while the probe makes calls of its own. */
  own = false;
  private readonly memory = new Memory(this);
  private readonly shaderErrors = new ShaderErrors(this);
  private readonly contexts = new Tracked<WebGL, undefined>();
  /** By context, and by each of its extension objects. */
  private readonly states = new WeakMap<object, Context>();
  private readonly hookedPrototypes = new WeakSet<object>();
  private readonly busy = new Set<Context>();
  private lastCaller?: object;
  private lastContext?: Context;
  private seen: 'none' | 'whole' | 'late' = 'none';

  constructor(readonly session: Session) {}

  get newest(): Context | undefined {
    const found = this.contexts.list().findLast(([gl]) => this.session.renderers.accepts(gl));
    return found && this.states.get(found[0]);
  }

  hook(): void {
    for (const owner of ['HTMLCanvasElement', 'OffscreenCanvas']) {
      this.session.after(owner, 'getContext', (_canvas, _, gl: object | null) => {
        if (gl && isWebGL(gl) && !this.states.has(gl)) this.add(gl, false);
      });
    }
    for (const owner of CONTEXTS) {
      this.session.after(owner, 'getExtension', (gl: WebGL, [name]: [string], extension: object | null) => {
        if (!extension) return;
        if (!this.own && this.session.renderers.accepts(gl)) this.used.add(`extension:${name}`);
        this.addExtension(this.contextOf(gl), extension);
      });
      hookDraws(this, owner);
      hookQueries(this, owner);
      hookUsage(this, owner);
      this.memory.hook(owner);
      this.targets.hook(owner);
      this.shaders.hook(owner);
      this.shaderErrors.hook(owner);
    }
  }

  contextOf(gl: WebGL): Context {
    return this.states.get(gl) ?? this.add(gl, true);
  }

  /** The state behind a call's `this`, unless its work does not count. This is the hot path. */
  caller(self: object): Context | undefined {
    return self === this.lastCaller ? this.lastContext : this.findCaller(self);
  }

  /** The same, but nothing for a call of the probe's own. */
  pageCaller(self: object): Context | undefined {
    return this.own ? undefined : this.caller(self);
  }

  /** Watches the page's calls of a method that is seldom called. */
  after<Args extends unknown[], Value = undefined>(
    owner: string | object,
    names: string,
    watch: (context: Context, args: Args, result: Value, name: string) => void,
  ): void {
    for (const name of names.split(' ')) {
      this.session.after(owner, name, (self: object, args: Args, result: Value) => {
        const context = this.pageCaller(self);
        if (context) watch(context, args, result, name);
      });
    }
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

  endPasses(): void {
    for (const context of this.busy) context.endPass();
  }

  totals(): Totals {
    return { memoryBytes: this.memory.bytes, shaderCompileMs: this.shaders.waitedMs };
  }

  blindSpots(): string[] {
    if (this.seen === 'none') return ['The page has not used WebGL, so there is nothing to migrate.'];
    return this.seen === 'late' ? ['A context is older than the probe: what it did until then is not covered.'] : [];
  }

  contextLost(context: Context): void {
    this.memory.release(context);
  }

  dispose(): void {
    for (const [gl] of this.contexts.list()) this.states.get(gl)?.dispose();
    this.lastCaller = this.lastContext = undefined;
    this.busy.clear();
    this.contexts.clear();
    this.memory.dispose();
    this.shaderErrors.dispose();
  }

  private findCaller(self: object): Context | undefined {
    return this.session.guard(() => {
      const known = this.states.get(self) ?? (isWebGL(self) ? this.contextOf(self) : undefined);
      const context = known && this.session.renderers.accepts(known.gl) ? known : undefined;
      if (!this.lastCaller) this.session.frames.onPause(() => this.paused());
      if (context) this.busy.add(context);
      this.lastCaller = self;
      return (this.lastContext = context);
    });
  }

  private paused(): void {
    this.lastCaller = this.lastContext = undefined;
    this.endPasses();
    this.busy.clear();
  }

  private add(gl: WebGL, late: boolean): Context {
    const context = new Context(gl, this);
    this.states.set(gl, context);
    this.contexts.set(gl, undefined);
    if (this.seen !== 'late') this.seen = late ? 'late' : 'whole';
    if (!late) return context;
    this.quietly(() => {
      for (const name of HOOKED_EXTENSIONS) gl.getExtension(name);
      context.catchUp();
    });
    this.session.explain(
      'attached-late',
      'The WebGL context is older than the probe. Memory and the migration report leave out what it did until now.',
      'To miss nothing, call createProbe before the renderer is made.',
    );
    return context;
  }

  private addExtension(context: Context, extension: object): void {
    this.states.set(extension, context);
    // Extensions have no global interface, so this is the first sight of their prototype.
    const prototype = Object.getPrototypeOf(extension) as object;
    if (this.hookedPrototypes.has(prototype)) return;
    this.hookedPrototypes.add(prototype);
    hookDrawExtension(this, prototype);
    hookQueryExtension(this, prototype);
    hookUsageExtension(this, prototype);
  }
}
