// The description of the API that the generator hands to the probe and the player.

/** How a value of an IDL type is copied. 'other' is a platform object, such as a GPUBuffer or an image. */
export type Shape =
  | 'number'
  | 'string'
  | 'boolean'
  | 'other'
  | { sequence: Shape }
  | { record: Shape }
  | { dictionary: string }
  | { union: Shape[] };

export type Role =
  /** Makes an object that lives across frames. */
  | 'create'
  /** Part of a command buffer or bundle, from making its encoder to finishing it. */
  | 'encode'
  /** Runs on the queue. */
  | 'queue'
  /** Changes an object's life or mapping. The probe watches it; no replay makes it. */
  | 'lifetime'
  /** Has no effect on what the GPU computes. */
  | 'inert'
  /** Not captured. A capture of a page that calls it says so. */
  | 'unsupported'
  /** Not a WebGPU method: a step of ours that is stored among the calls. */
  | 'step';

export interface MethodSchema {
  owner: string;
  name: string;
  role: Role;
  /** The interface of the object that it returns, if any. */
  returns?: string;
  /** One shape for each argument, covering every overload. */
  shapes: Shape[];
  /** This argument is an array, of which the next two give the part in use: its start and length, in elements. */
  slicedArgument?: number;
}

export interface FormatSchema {
  blockWidth: number;
  blockHeight: number;
  /** Of the colour or depth aspect; what it takes in memory where the layout is the driver's secret. */
  blockBytes: number;
  channels: number;
  type: 'unorm' | 'snorm' | 'uint' | 'sint' | 'float';
  srgb: boolean;
  depth: boolean;
  stencil: boolean;
}

export interface ApiSchema {
  methods: MethodSchema[];
  dictionaries: Record<string, Record<string, Shape>>;
  formats: Record<string, FormatSchema>;
}
