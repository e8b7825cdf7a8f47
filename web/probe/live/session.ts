// What the WebGPU and WebGL halves of one probe share: hooks that cannot break the page, events, and the history.
import { Guard } from '../core/guard';
import { Hooks } from '../core/hooks';
import type { ProbeOptions, WebGPUOptions } from './api';
import { Emitter } from './emitter';
import { Frames, type FrameHandlers } from './frames';
import { Renderers } from './renderers';
import type * as Result from './results';
import { TimingRegions } from './timing-regions';

const MOST_DIAGNOSTICS = 100;

export class Session {
  readonly guard = new Guard((fault) => {
    const suggestion = "The page is unaffected, but the probe's figures may be incomplete.";
    this.explain('probe-failure', `The probe failed: ${String(fault)}`, suggestion);
  });
  readonly hooks = new Hooks(this.guard);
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
  private lastId = 0;

  constructor(
    readonly options: ProbeOptions,
    handlers: FrameHandlers,
  ) {
    this.frames = new Frames(this.guard, handlers);
  }

  newId(): number {
    return ++this.lastId;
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
    this.hooks.dispose();
    for (const emitter of Object.values(this.events)) emitter.clear();
    this.history = [];
  }
}
