// What the live probe reports. All of it is plain data. Times are in milliseconds, and undefined if not measured.

export type GraphicsApi = 'webgpu' | 'webgl2' | 'webgl';

export interface FrameStats {
  frame: number;
  api: GraphicsApi;
  /** When the frame's script ended, on the clock of performance.now(). */
  timestamp: number;
  /** False for a frame that drew to no canvas. */
  presented: boolean;
  cpuTimeMs: number;
  /** This frame's own, so the frame is reported once the GPU has finished it. */
  gpuTimeMs?: number;
  /** CPU time plus GPU time, or CPU time alone where there is no timer. */
  frameTimeMs: number;
  /** Since the frame before. */
  intervalMs?: number;
  /** The side that took longer. */
  bound?: 'cpu' | 'gpu';
  drawCalls: number;
  triangles: number;
  lines: number;
  points: number;
  /** False if the counts fall short or assume: an indirect draw, or a pipeline or bundle older than the probe. */
  exact: boolean;
  dispatches: number;
  stateChanges: number;
  passCount: number;
  /** Modelled from the sizes and formats of live buffers and textures. */
  memoryBytes: number;
  /** How long the page has waited for shaders and pipelines since the probe began. */
  shaderCompileMs: number;
}

export interface PassTiming {
  label: string;
  /** The same as `label`. */
  name: string;
  type: 'render' | 'compute';
  duration: number;
  /** The same as `duration`. */
  durationMs: number;
  drawCalls: number;
  triangles: number;
}

export interface GpuTimingInfo {
  supported: boolean;
  gpuTimeMs?: number;
  passes?: { name: string; durationMs: number }[];
  /** Whether the measurement was invalid, and so discarded. */
  disjoint?: boolean;
}

export interface GpuTiming extends GpuTimingInfo {
  frame?: number;
  passes: PassTiming[];
  /** The same as `gpuTimeMs`. Passes overlap and copies lie between them, so it is not their sum. */
  totalGpuTime?: number;
  renderPassTime?: number;
  computePassTime?: number;
  /** Why there is no time. */
  reason?: string;
}

export interface TimingRegion {
  name: string;
  /** How many times it has ended. */
  count: number;
  /** From its latest beginning to its end, by the wall clock. */
  duration?: number;
  /** Of the passes begun inside it, in the latest run whose results have come. */
  gpuDuration?: number;
}

export type Metric =
  'frameTimeMs' | 'cpuTimeMs' | 'gpuTimeMs' | 'drawCalls' | 'triangles' | 'stateChanges' | 'memoryBytes';

export interface Violation {
  metric: Metric;
  value: number;
  threshold: number;
  frame: number;
  message: string;
}

export interface Capabilities {
  api?: GraphicsApi;
  gpuTiming: boolean;
  /** WebGPU features, or WebGL extensions. */
  features: string[];
  limits: Record<string, number>;
  maxTextureSize?: number;
  maxBufferSize?: number;
  /** Along x. `limits` has the other axes. */
  maxComputeWorkgroupSize?: number;
  maxBindGroups?: number;
}

export interface WebGPUReadiness {
  ready: boolean;
  reason?: string;
  adapter?: { vendor: string; architecture: string; description: string; software: boolean };
  /** The most that a device could ask for. */
  capabilities?: Capabilities;
}

export type Triple = [number, number, number];

export interface ComputeShaderInfo {
  label: string;
  entryPoint?: string;
  source?: string;
  workgroupSize?: Triple;
  /** Of its last dispatch in the frame. */
  workgroups?: Triple;
  dispatches: number;
  invocations?: number;
  /** Of the passes that ran only this shader. */
  time?: number;
}

export interface ComputeStats {
  shaderCount: number;
  totalDispatches: number;
  totalInvocations: number;
  /** Left out of `totalInvocations`: indirect, or with an unknown workgroup size. */
  uncountedDispatches: number;
  /** The mean GPU time of a compute pass. */
  averageTime?: number;
  shaders: ComputeShaderInfo[];
}

export interface BufferInfo {
  id: number;
  label: string;
  size: number;
  /** GPUBufferUsage flags, as the page gave them. */
  usage: number;
  usageNames: string[];
  /** Undefined for a buffer older than the probe. */
  mappedAtCreation?: boolean;
  mapState: 'unmapped' | 'pending' | 'mapped';
}

export interface BufferField {
  /** Such as "params.lights[0].color". */
  name: string;
  type: string;
  offset: number;
  values: number[];
}

export interface TextureInfo {
  id: number;
  label: string;
  format: string;
  width: number;
  height: number;
  depthOrArrayLayers: number;
  mipLevelCount: number;
  sampleCount: number;
  /** In bytes, without the driver's padding. */
  size: number;
}

export interface WebGPUMemory {
  totalBufferMemory: number;
  totalTextureMemory: number;
  bufferCount: number;
  textureCount: number;
  largestBuffer?: BufferInfo;
  buffers: BufferInfo[];
  textures: TextureInfo[];
}

export interface PipelineInfo {
  id: number;
  label: string;
  type: 'render' | 'compute';
  /** Whether an equal descriptor came before. Browsers do not show their own cache. */
  cacheHit: boolean;
  /** How long the page waited. Only the async calls wait for the compiler. */
  creationTime: number;
  async: boolean;
  /** With each module as its label. */
  descriptor: Record<string, unknown>;
}

export interface PipelineStats {
  renderPipelineCount: number;
  computePipelineCount: number;
  pipelineCacheHits: number;
  pipelineCacheMisses: number;
  /** Those still alive. The counts include the others. */
  pipelines: PipelineInfo[];
}

export interface PipelineCacheStats {
  hits: number;
  misses: number;
  /** From 0 to 1. */
  hitRate: number;
  note: string;
}

export interface BindGroupEntryInfo {
  binding: number;
  resourceType: 'buffer' | 'texture' | 'sampler' | 'externalTexture';
  /** Its variable in the shader. */
  name?: string;
  /** `offset` and `size` are those of the bound range. */
  buffer?: { id?: number; label: string; offset: number; size: number };
  texture?: TextureInfo;
  sampler?: Record<string, unknown>;
}

export interface BindGroupInfo {
  id: number;
  label: string;
  /** Where it was last seen bound, or else where its layout stands in a pipeline. */
  index?: number;
  entries: BindGroupEntryInfo[];
}

export interface CommandRecord {
  type: string;
  label: string;
  /** When it was encoded, on the clock of performance.now(). */
  timestamp: number;
  frame: number;
  details: Record<string, unknown>;
}

export interface ShaderError {
  shader: string;
  language: 'wgsl' | 'glsl';
  message: string;
  /** From 1. */
  line?: number;
  column?: number;
  /** The whole shader; of a GLSL program that does not link, all of its shaders. */
  source: string;
  sourceLine?: string;
}

export interface ComputeError {
  shader: string;
  message: string;
  /** The workgroup size or count that is at fault. */
  workgroup?: Triple;
}

export interface Diagnostic {
  code: 'attached-late' | 'buffer-limit' | 'workgroup-limit' | 'missing-format' | 'no-timestamps' | 'probe-failure';
  message: string;
  suggestion: string;
}

export interface MigrationIssue {
  /** An error has no counterpart in WebGPU, a warning has one that differs, and info carries over. */
  severity: 'error' | 'warning' | 'info';
  /** What the page used, such as "primitive:TRIANGLE_FAN". */
  feature: string;
  message: string;
  suggestion: string;
}

export interface MigrationReport {
  /** Whether no issue is an error. */
  compatible: boolean;
  issues: MigrationIssue[];
  /** What the report could not see. */
  notes: string[];
}

export interface SceneStats {
  objects: number;
  meshes: number;
  lights: number;
}
