// Joins the WebGPU half, the WebGL half and the overlay behind the public interface.
import { OverlayLoader } from '../../overlay/loader';
import type { PanelName, Probe, ProbeOptions, Thresholds, Unsubscribe, WebGPUOptions } from './api';
import type { FrameRecord } from './frame-record';
import { isWebGL } from './renderers';
import type * as Result from './results';
import { Session } from './session';
import { migrationReport } from './webgl/migration';
import { WebGLWatcher } from './webgl/watcher';
import { computeStats } from './webgpu/compute';
import { WebGPUWatcher } from './webgpu/watcher';

const limitedMetrics: Record<keyof Thresholds, Result.Metric> = {
  maxFrameTimeMs: 'frameTimeMs',
  maxCpuTimeMs: 'cpuTimeMs',
  maxGpuTimeMs: 'gpuTimeMs',
  maxDrawCalls: 'drawCalls',
  maxTriangles: 'triangles',
  maxStateChanges: 'stateChanges',
  maxMemoryBytes: 'memoryBytes',
};

function violationsOf(stats: Result.FrameStats, thresholds: Thresholds): Result.Violation[] {
  return Object.entries(thresholds).flatMap(([name, threshold]) => {
    const metric = limitedMetrics[name as keyof Thresholds];
    const value = stats[metric];
    if (value === undefined || !(value > threshold)) return [];
    const message = `${metric} is ${Number(value.toFixed(2))}, over the threshold of ${threshold}`;
    return [{ metric, value, threshold, frame: stats.frame, message }];
  });
}

function hookAnimationFrames({ guard, hooks, frames }: Session): void {
  for (const owner of [globalThis, 'XRSession']) {
    hooks.around(owner, 'requestAnimationFrame', (_, args: [(...given: [number]) => void]) => {
      const [callback] = args;
      if (typeof callback !== 'function') return;
      args[0] = (...given) => {
        if (guard.active) frames.animate(given[0], () => callback(...given));
        else callback(...given);
      };
    });
  }
}

export class LiveProbe implements Probe {
  readonly appName: string;
  private readonly session: Session;
  private readonly webgpu: WebGPUWatcher;
  readonly webgl: WebGLWatcher;
  private readonly overlay?: OverlayLoader;
  private readonly chosenType?: 'webgpu' | 'webgl';
  private lastReported?: { stats: Result.FrameStats; record: FrameRecord };
  /** The latest WebGPU frame to have ended, and the latest whose compute passes have been timed. */
  private lastEnded?: FrameRecord;
  private lastComputed?: FrameRecord;

  constructor({ renderer, adapter = 'auto', ...options }: ProbeOptions) {
    this.appName = options.appName ?? '';
    this.session = new Session(options, {
      totals: (api) => (api === 'webgpu' ? this.webgpu : this.webgl).totals(),
      ended: (record) => this.frameEnded(record),
      report: (stats, record) => this.report(stats, record),
    });
    this.webgpu = new WebGPUWatcher(this.session);
    this.webgl = new WebGLWatcher(this.session);
    // Whatever can refuse the options comes before the first hook.
    if (typeof adapter === 'string' && !['auto', 'webgpu', 'webgl'].includes(adapter)) {
      throw new TypeError(`framescope: adapter is "auto", "webgpu" or "webgl", not "${adapter}"`);
    }
    this.setWebGPUOptions(options.webgpu ?? {});
    const renderers = [renderer, adapter].flatMap((given) => (given && typeof given === 'object' ? [given] : []));
    for (const given of renderers) this.session.renderers.observe(given);

    if (adapter === 'webgpu' || adapter === 'webgl') this.chosenType = adapter;
    // A renderer knows better: three.js's WebGPURenderer falls back to WebGL.
    const only = renderer ? undefined : this.chosenType;
    hookAnimationFrames(this.session);
    if (only !== 'webgl') this.webgpu.hook();
    if (only !== 'webgpu') this.webgl.hook();
    for (const given of renderers) this.observeRenderer(given);
    const { overlay = true } = options;
    if (overlay && typeof document !== 'undefined')
      this.overlay = new OverlayLoader(this, this.session, overlay === true ? {} : overlay);
  }

  /** Whether any frame still waits for its GPU times. */
  get awaitsGpu(): boolean {
    return this.session.frames.awaitsGpu;
  }

  observeRenderer(renderer: object): void {
    const target = this.session.renderers.observe(renderer);
    this.session.guard.run(() => {
      if (target && isWebGL(target)) return void this.webgl.contextOf(target);
      if (target) this.webgpu.devices.stateOf(target);
      if ('domElement' in renderer) this.session.frames.canvasFound();
    });
  }

  observeScene(scene: object): void {
    this.session.renderers.observeScene(scene);
  }

  setWebGPUOptions(options: WebGPUOptions): void {
    const { commandHistorySize = 0 } = options;
    if (!Number.isInteger(commandHistorySize) || commandHistorySize < 0) {
      throw new RangeError('framescope: commandHistorySize is a whole number, 0 or more');
    }
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    Object.assign(this.session.settings, Object.fromEntries(given));
  }

  getAdapterType(): 'webgpu' | 'webgl' | undefined {
    const drawn = this.lastReported?.stats.api;
    const seen = this.webgpu.devices.newest ? 'webgpu' : this.webgl.newest && 'webgl';
    return this.session.renderers.type ?? this.chosenType ?? (drawn === 'webgl2' ? 'webgl' : drawn) ?? seen;
  }

  isWebGPU(): boolean {
    return this.getAdapterType() === 'webgpu';
  }

  getCapabilities(): Result.Capabilities {
    const known = this.isWebGPU() ? this.webgpu.devices.capabilities() : this.webgl.newest?.capabilities();
    return known ?? { gpuTiming: false, features: [], limits: {} };
  }

  dispose(): void {
    this.overlay?.use((overlay) => overlay.dispose());
    this.session.guard.run(() => this.webgl.dispose());
    this.session.guard.run(() => this.webgpu.dispose());
    this.session.dispose();
  }

  onFrameStats(listener: (stats: Result.FrameStats) => void): Unsubscribe {
    return this.session.events.frame.on(listener);
  }

  onViolation(listener: (violation: Result.Violation) => void): Unsubscribe {
    return this.session.events.violation.on(listener);
  }

  getGPUTiming(): Result.GpuTiming {
    const last = this.lastReported;
    if (last) return { frame: last.stats.frame, ...last.record.timing() };
    return { supported: this.getCapabilities().gpuTiming, passes: [], reason: 'no frame has finished yet' };
  }

  beginTimingRegion(name: string): void {
    this.session.guard.run(() => this.webgl.endPasses());
    this.session.regions.begin(name);
  }

  endTimingRegion(name: string): void {
    this.session.regions.end(name);
    this.session.guard.run(() => this.webgl.endPasses());
  }

  getTimingRegion(name: string): Result.TimingRegion {
    return { ...this.session.regions.get(name) };
  }

  getSceneStats(): Result.SceneStats {
    return this.session.renderers.sceneStats();
  }

  getComputeStats(): Result.ComputeStats {
    const counted = this.lastEnded?.counts.dispatches ? this.lastEnded : this.session.frames.peek('webgpu');
    return computeStats(this.webgpu.pipelines, counted, this.lastComputed);
  }

  getBufferInfo(): Result.BufferInfo[] {
    return this.webgpu.resources.bufferInfo();
  }

  async readBuffer(buffer: string | number | object): Promise<ArrayBuffer> {
    return this.webgpu.resources.read(this.webgpu.resources.find(buffer));
  }

  async readBufferFields(buffer: string | number | object): Promise<Result.BufferField[]> {
    return this.webgpu.readFields(this.webgpu.resources.find(buffer));
  }

  getWebGPUMemory(): Result.WebGPUMemory {
    return this.webgpu.resources.memory();
  }

  getPipelineStats(): Result.PipelineStats {
    return this.webgpu.pipelines.stats();
  }

  getPipelineCacheStats(): Result.PipelineCacheStats {
    return this.webgpu.pipelines.cacheStats();
  }

  onPipelineCreated(listener: (pipeline: Result.PipelineInfo) => void): Unsubscribe {
    return this.session.events.pipeline.on(listener);
  }

  getBindGroupInfo(): Result.BindGroupInfo[] {
    return this.webgpu.bindGroups.info();
  }

  getCommandHistory(): Result.CommandRecord[] {
    return this.session.commands();
  }

  onShaderError(listener: (error: Result.ShaderError) => void): Unsubscribe {
    return this.session.events.shaderError.on(listener);
  }

  onComputeError(listener: (error: Result.ComputeError) => void): Unsubscribe {
    return this.session.events.computeError.on(listener);
  }

  onDiagnostic(listener: (diagnostic: Result.Diagnostic) => void): Unsubscribe {
    return this.session.events.diagnostic.on(listener);
  }

  getDiagnostics(): Result.Diagnostic[] {
    return [...this.session.diagnostics.values()];
  }

  getWebGPUMigrationReport(): Result.MigrationReport {
    return migrationReport(this.webgl.used, this.webgl.blindSpots());
  }

  showPanel(panel?: PanelName): void {
    this.overlay?.show(panel);
  }

  setKeysEnabled(enabled: boolean): void {
    this.overlay?.use((overlay) => (overlay.keys = enabled));
  }

  private frameEnded(record: FrameRecord): void {
    if (record.api !== 'webgpu') return;
    this.lastEnded = record;
    this.webgpu.frameEnded();
  }

  private report(stats: Result.FrameStats, record: FrameRecord): void {
    const { events, regions, options } = this.session;
    this.lastReported = { stats, record };
    if (record.counts.dispatches > 0) this.lastComputed = record;
    regions.addGpuTimes(record.timedPasses);
    const violations = violationsOf(stats, options.thresholds ?? {});
    events.frame.emit(stats);
    for (const violation of violations) events.violation.emit(violation);
  }
}
