// The WebGL half of the probe: finds contexts and their extensions, and joins the parts that watch them.
import { CANVASES, WEBGL_CONTEXTS } from '../../core/hooks';
import { Tracked } from '../../core/tracked';
import type { Totals } from '../frames';
import { isWebGL, type WebGL } from '../renderers';
import type { Session } from '../session';
import { Calls } from './calls';
import { Context } from './context';
import { hookDraws, hookDrawExtension } from './draws';
import { Memory } from './memory';
import { hookDisjointFlag, hookQueries } from './page-queries';
import { ShaderErrors } from './shader-errors';
import { Shaders } from './shaders';
import { Timer } from './timer';
import { hookUsage, hookUsageExtension } from './usage';

/** Extensions with methods that we hook. A page older than the probe has them already. */
const HOOKED_EXTENSIONS = ['ANGLE_instanced_arrays', 'OES_vertex_array_object', 'WEBGL_multi_draw'];

export class WebGLWatcher {
  /** What the page has used, as the migration rules name it. */
  readonly used = new Set<string>();
  readonly calls: Calls;
  private readonly shaders = new Shaders(this.used);
  readonly memory = new Memory(this.used);
  private readonly shaderErrors: ShaderErrors;
  private readonly contexts = new Tracked<WebGL, Context>();
  private readonly extensions = new WeakMap<object, Context>();
  private readonly hookedPrototypes = new WeakSet<object>();
  private readonly busy = new Set<Context>();
  private awaitsPause = false;
  private seen: 'none' | 'whole' | 'late' = 'none';

  constructor(private readonly session: Session) {
    this.calls = new Calls(session.hooks, (self) => this.find(self));
    this.shaderErrors = new ShaderErrors(this.calls, session);
  }

  get newest(): Context | undefined {
    return this.contexts.list().findLast(([gl]) => this.session.renderers.accepts(gl))?.[1];
  }

  hook(): void {
    const { calls, used, session } = this;
    session.hooks.after(CANVASES, 'getContext', (_canvas, _, gl: object | null) => {
      if (gl && isWebGL(gl) && !this.contexts.get(gl)) this.add(gl, false);
    });
    session.hooks.after(WEBGL_CONTEXTS, 'getExtension', (gl: WebGL, [name]: [string], extension: object | null) => {
      if (!extension) return;
      if (!calls.own && session.renderers.accepts(gl)) used.add(`extension:${name}`);
      this.addExtension(this.contextOf(gl), extension);
    });
    hookDraws(calls, used);
    hookQueries(calls, WEBGL_CONTEXTS);
    hookDisjointFlag(calls);
    hookUsage(calls, used);
    this.memory.hook(calls);
    this.shaders.hook(calls);
    this.shaderErrors.hook();
  }

  contextOf(gl: WebGL): Context {
    return this.contexts.get(gl) ?? this.add(gl, true);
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

  dispose(): void {
    for (const [, context] of this.contexts.list()) context.dispose();
    this.calls.forgetCaller();
    this.busy.clear();
    this.contexts.clear();
    this.memory.dispose();
    this.shaderErrors.dispose();
  }

  private find(self: object): Context | undefined {
    const known =
      this.contexts.get(self) ?? this.extensions.get(self) ?? (isWebGL(self) ? this.add(self, true) : undefined);
    const context = known && this.session.renderers.accepts(known.gl) ? known : undefined;
    if (!this.awaitsPause) this.session.frames.onPause(() => this.paused());
    this.awaitsPause = true;
    if (context) this.busy.add(context);
    return context;
  }

  private paused(): void {
    this.awaitsPause = false;
    this.calls.forgetCaller();
    this.endPasses();
    this.busy.clear();
  }

  private add(gl: WebGL, late: boolean): Context {
    const { session, calls } = this;
    const onLost = (): void => this.memory.release(context);
    const context: Context = new Context(gl, new Timer(gl, calls, session), session, this.used, this.shaders, onLost);
    this.contexts.set(gl, context);
    if (this.seen !== 'late') this.seen = late ? 'late' : 'whole';
    if (!late) return context;
    calls.quietly(() => {
      for (const name of HOOKED_EXTENSIONS) gl.getExtension(name);
      context.catchUp();
    });
    session.explain(
      'attached-late',
      'The WebGL context is older than the probe. Memory and the migration report leave out what it did until now.',
      'To miss nothing, call createProbe before the renderer is made.',
    );
    return context;
  }

  private addExtension(context: Context, extension: object): void {
    this.extensions.set(extension, context);
    // Extensions have no global interface, so this is the first sight of their prototype.
    const prototype = Object.getPrototypeOf(extension) as object;
    if (this.hookedPrototypes.has(prototype)) return;
    this.hookedPrototypes.add(prototype);
    hookDrawExtension(this.calls, this.used, prototype);
    hookQueries(this.calls, prototype, 'EXT');
    hookUsageExtension(this.calls, this.used, prototype);
  }
}
