// What the WebGPU and WebGL halves of one probe share: hooks that cannot break the page, events, and the history.
import { hookAfter, hookGetter, hookMethod, type Method, type Owner, type Unhook } from '../hooks';
import type { ProbeOptions, WebGPUOptions } from './api';
import { Emitter } from './emitter';
import { Frames, type FrameHandlers } from './frames';
import { Renderers } from './renderers';
import type * as Result from './results';
import { TimingRegions } from './timing-regions';

const MOST_DIAGNOSTICS = 100;

export class Session {
  /** False after dispose. A hook that someone else has wrapped stays in place, and must then do nothing. */
  active = true;
  readonly frames: Frames;
  readonly renderers = new Renderers();
  readonly regions = new TimingRegions();
  readonly diagnostics = new Map<string, Result.Diagnostic>();
  readonly events = {
    frame: new Emitter<Result.FrameStats>(),
    violation: new Emitter<Result.Violation>(),
    pipeline: new Emitter<Result.PipelineInfo>(),
    shaderError: new Emitter<Result.ShaderError>(),
    computeError: new Emitter<Result.ComputeError>(),
    diagnostic: new Emitter<Result.Diagnostic>(),
  };
  readonly settings: Required<WebGPUOptions> = {
    enableGpuTiming: true,
    timestampQueries: true,
    trackComputeShaders: true,
    trackBuffers: true,
    validateComputeShaders: true,
    logDispatchCalls: false,
    trackCommands: false,
    commandHistorySize: 100,
  };
  private history: Result.CommandRecord[] = [];
  private readonly unhooks: Unhook[] = [];
  private lastId = 0;

  constructor(
    readonly options: ProbeOptions,
    handlers: Omit<FrameHandlers, 'guard'>,
  ) {
    this.frames = new Frames({ ...handlers, guard: (work) => this.guard(work) });
  }

  newId(): number {
    return ++this.lastId;
  }

  /** Runs the probe's own code, so that a fault in it is reported and not thrown at the page. */
  guard<Value>(work: () => Value): Value | undefined {
    try {
      return this.active ? work() : undefined;
    } catch (exception) {
      const suggestion = "The page is unaffected, but the probe's figures may be incomplete.";
      this.explain('probe-failure', `The probe failed: ${String(exception)}`, suggestion);
      return undefined;
    }
  }

  /** For hot paths and changed arguments. The wrapper guards itself. */
  wrap(owner: Owner, name: string, wrap: (inner: Method) => Method): void {
    this.unhooks.push(hookMethod(owner, name, wrap));
  }

  wrapGetter(owner: Owner, name: string, wrap: (inner: Method) => Method): void {
    this.unhooks.push(hookGetter(owner, name, wrap));
  }

  after<Self, Args extends unknown[], Value = undefined>(
    owner: Owner,
    name: string,
    watch: (self: Self, args: Args, result: Value) => void,
  ): void {
    const guarded = (self: Self, args: unknown[], result: Value): void =>
      this.guard(() => watch(self, args as Args, result));
    this.unhooks.push(hookAfter(owner, name, guarded));
  }

  /** `prepare` runs first and may change `args`. What it returns is called with the result, and may replace it. */
  around<Self, Args extends unknown[], Value = undefined>(
    owner: Owner,
    name: string,
    prepare: (self: Self, args: Args) => ((result: Value) => Value | void) | void,
  ): void {
    const guard = this.guard.bind(this);
    this.wrap(owner, name, (inner) => {
      return function (this: Self, ...args: Args): Value {
        const finish = guard(() => prepare(this, args));
        const result = inner.apply(this, args) as Value;
        return (finish && guard(() => finish(result))) ?? result;
      };
    });
  }

  explain(code: Result.Diagnostic['code'], message: string, suggestion: string): void {
    if (this.diagnostics.has(message) || this.diagnostics.size >= MOST_DIAGNOSTICS) return;
    const diagnostic = { code, message, suggestion };
    this.diagnostics.set(message, diagnostic);
    if (this.options.logDiagnostics ?? true) console.warn(`framescope: ${message} ${suggestion}`);
    this.events.diagnostic.emit(diagnostic);
  }

  shaderFailed(error: Omit<Result.ShaderError, 'sourceLine'>): void {
    const sourceLine = error.line ? error.source.split(/\r\n|\r|\n/)[error.line - 1] : undefined;
    this.events.shaderError.emit({ ...error, sourceLine });
  }

  logCommand(type: string, label: string, details: Record<string, unknown> = {}): void {
    const { trackCommands, commandHistorySize } = this.settings;
    if (!trackCommands) return;
    this.history.push({ type, label, timestamp: performance.now(), frame: this.frames.number, details });
    if (this.history.length > 2 * commandHistorySize) this.history = this.commands();
  }

  commands(): Result.CommandRecord[] {
    return this.history.slice(Math.max(0, this.history.length - this.settings.commandHistorySize));
  }

  dispose(): void {
    this.active = false;
    for (const unhook of this.unhooks.splice(0).reverse()) unhook();
    for (const emitter of Object.values(this.events)) emitter.clear();
    this.history = [];
  }
}
