// The questions that the viewer can ask, and their answers, as src/serve and src/report write them.
import type { PictureChange } from './analysis';
import type { Report, SpanRow } from './data';
import type { Chips, MachineCode } from './machine-code-data';
import type { Measurement, Revisions, ShaderProfile } from './shader-data';

/** JSON has no NaN or infinity, so those are strings. */
export type Numbers = (number | string)[];
export type FactList = Record<string, string>;

export interface UsedResource {
  id: number;
  name: string;
  readers: number;
  writers: number;
  uploads: number;
}

export interface BufferResource extends UsedResource {
  size: number;
}

export interface TextureResource extends UsedResource {
  description: string;
  mips: number;
  layers: number;
  volume: boolean;
  mayBeCube: boolean;
  depth: boolean;
  stencil: boolean;
}

export interface Resources {
  buffers: BufferResource[];
  textures: TextureResource[];
  canvas?: number;
}

/** A buffer, or one mip and layer of a texture. */
export interface Place {
  resource: number;
  mip?: number;
  layer?: number;
}

export interface Target extends Place {
  role: string;
  facts: FactList;
  resolve?: Place;
}

export interface Binding extends Partial<Place> {
  group: number;
  binding: number;
  name?: string;
  type?: string;
  space?: string;
  /** Those that use it. */
  stages: string[];
  /** A shader could not be read, so more stages may use it. */
  unknownUse?: boolean;
  offset?: number;
  size?: number;
  sampler?: FactList;
}

export interface VertexBuffer extends Place {
  slot: number;
  offset: number;
  stride: number;
  stepMode: string;
  attributes: { location: number; name?: string; format: string; offset: number }[];
}

export interface StackFrame {
  function: string;
  url: string;
  line: number;
  column: number;
  source: string;
}

export interface EventState {
  arguments: FactList;
  operands: (Place & { role: string })[];
  targets: Target[];
  pipeline?: {
    label: string;
    layout: string;
    stages: { stage: string; entryPoint: string; facts: FactList }[];
    primitive?: FactList;
    multisample?: FactList;
    depthStencil?: FactList;
  };
  bindings?: Binding[];
  vertexBuffers?: VertexBuffer[];
  indexBuffer?: Place & { format: string; offset: number };
  dynamic?: FactList;
  /** Innermost first. */
  stack?: StackFrame[];
}

export interface TextureSummary {
  width: number;
  height: number;
  channels: string;
  /** The channels and range to show at first. */
  shown: string;
  black: number;
  white: number;
  min: Numbers;
  max: Numbers;
  notFinite: number;
}

export interface PixelStep {
  kind: 'pass start' | 'pass end' | 'work' | 'copy' | 'upload';
  event?: number;
  changed: boolean;
  before?: Numbers;
  after: Numbers;
}

export interface BufferHead {
  shape: string;
  /** The way of using the buffer that it is decoded by, and all of the event's. */
  use: string;
  uses: string[];
  /** Empty where each row is one field. */
  columns: string[];
  rows: number;
  changedWords: number;
}

export interface BufferRow {
  offset: number;
  name: string;
  cells: { values: Numbers; before?: Numbers }[];
}

export interface Measured {
  report: Report;
  spans: SpanRow[];
}

export interface Diagnostic {
  line: number;
  column: number;
  message: string;
}

export interface Answers {
  report: Measured;
  timing: Measured;
  analysis: Measured;
  'analysis-under-way': { run?: number; seconds?: number };
  variant: PictureChange;
  cancel: object;
  resources: Resources;
  uses: Record<'readers' | 'writers', { event: number; as: string }[]>;
  state: EventState;
  texture: TextureSummary;
  'texture.rgba': ArrayBuffer;
  texel: { value: Numbers };
  /** For each pixel, two 16-bit counts; see fragmentCounts in src/serve/texture_routes.cpp. */
  coverage: ArrayBuffer;
  history: { steps: PixelStep[]; leftOut: number };
  buffer: BufferHead;
  'buffer-rows': { first: number; rows: BufferRow[] };
  'buffer-find': { row?: number };
  /** By stage. */
  sources: Record<string, string>;
  profile: ShaderProfile;
  revisions: Revisions;
  check: { diagnostics: Diagnostic[] };
  draft: object;
  measure: Measurement;
  chips: Chips;
  isa: MachineCode;
}
