// The live probe's public interface. docs/probe.md explains it.
import type * as Result from './results';

export interface WebGPUOptions {
  /** Default true. Timing needs both this and `timestampQueries`. */
  enableGpuTiming?: boolean;
  /** Default true. */
  timestampQueries?: boolean;
  /** Default true. */
  trackComputeShaders?: boolean;
  /** Default true. Applies to buffers made from then on. */
  trackBuffers?: boolean;
  /** Check workgroup sizes and counts against the device's limits. Default true. */
  validateComputeShaders?: boolean;
  /** Write each dispatch to the console. Default false. */
  logDispatchCalls?: boolean;
  /** Default false. */
  trackCommands?: boolean;
  /** Default 100. */
  commandHistorySize?: number;
}

export type Thresholds = { [Name in Result.Metric as `max${Capitalize<Name>}`]?: number };

export interface OverlayOptions {
  /** If false, it stays hidden until a key or `showPanel` calls for it. Default true. */
  visible?: boolean;
  /** Default true. */
  keys?: boolean;
}

export type PanelName = 'timing' | 'buffers' | 'pipelines' | 'compute' | 'compare' | 'commands';

export interface WebGLAdapterOptions {
  /** Default true. */
  gpuTiming?: boolean;
}

export interface WebGLAdapter {
  readonly type: 'webgl';
  readonly context: WebGLRenderingContext | WebGL2RenderingContext;
  /** May be changed at any time. */
  gpuTiming: boolean;
}

export interface ProbeOptions {
  appName?: string;
  /** See `observeRenderer`. */
  renderer?: object;
  /** Watch only this API. By default it is whichever the page uses. */
  adapter?: 'auto' | 'webgpu' | 'webgl' | WebGLAdapter;
  webgpu?: WebGPUOptions;
  webgl?: WebGLAdapterOptions;
  thresholds?: Thresholds;
  /** Default true. */
  overlay?: boolean | OverlayOptions;
  /** Write each diagnostic to the console, once. Default true. */
  logDiagnostics?: boolean;
}

export type Unsubscribe = () => void;

export interface Probe {
  readonly appName: string;
  /** Counts only the work of observed renderers: three.js's, a GPUDevice, a WebGL context or a WebGLAdapter. */
  observeRenderer(renderer: object): void;
  /** A three.js scene, for `getSceneStats` and the overlay. */
  observeScene(scene: object): void;
  setWebGPUOptions(options: WebGPUOptions): void;
  /** Undefined until the page has used either. */
  getAdapterType(): 'webgpu' | 'webgl' | undefined;
  isWebGPU(): boolean;
  getCapabilities(): Result.Capabilities;
  /** Removes every hook, listener, GPU object and element of the probe's. */
  dispose(): void;

  onFrameStats(listener: (stats: Result.FrameStats) => void): Unsubscribe;
  onViolation(listener: (violation: Result.Violation) => void): Unsubscribe;
  /** Of the frame that was reported last. */
  getGPUTiming(): Result.GpuTiming;
  beginTimingRegion(name: string): void;
  endTimingRegion(name: string): void;
  getTimingRegion(name: string): Result.TimingRegion;

  getSceneStats(): Result.SceneStats;
  getComputeStats(): Result.ComputeStats;
  getBufferInfo(): Result.BufferInfo[];
  /** By label (the newest, if several share it), by id, or the GPUBuffer itself. */
  readBuffer(buffer: string | number | object): Promise<ArrayBuffer>;
  /** The buffer's leading values, under the names that a shader gives them. Empty if no shader binds it. */
  readBufferFields(buffer: string | number | object): Promise<Result.BufferField[]>;
  getWebGPUMemory(): Result.WebGPUMemory;
  getPipelineStats(): Result.PipelineStats;
  getPipelineCacheStats(): Result.PipelineCacheStats;
  onPipelineCreated(listener: (pipeline: Result.PipelineInfo) => void): Unsubscribe;
  getBindGroupInfo(): Result.BindGroupInfo[];
  getCommandHistory(): Result.CommandRecord[];

  onShaderError(listener: (error: Result.ShaderError) => void): Unsubscribe;
  onComputeError(listener: (error: Result.ComputeError) => void): Unsubscribe;
  onDiagnostic(listener: (diagnostic: Result.Diagnostic) => void): Unsubscribe;
  /** Plain explanations of the faults seen so far, and of what the probe missed. */
  getDiagnostics(): Result.Diagnostic[];

  getWebGPUMigrationReport(): Result.MigrationReport;

  /** Opens one of the overlay's panels, or with no name closes the open one. */
  showPanel(panel?: PanelName): void;
  setKeysEnabled(enabled: boolean): void;
}
