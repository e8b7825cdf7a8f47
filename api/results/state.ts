// What is in force at an event, with the API's defaults filled in.
import type { Count, Id, Maybe, NonEmpty } from './forms';
import type { StackFrame } from './frame';

/** By the API's own names. */
export type FactList = Record<string, string>;

/** A buffer, or one mip and layer of a texture. */
export interface Place {
  resource: Id;
  mip?: Id;
  layer?: Id;
}

export interface Operand extends Place {
  role: string;
}

export interface Target extends Operand {
  facts: FactList;
  resolve?: Place;
}

export type Binding = Maybe<Place> & {
  group: Id;
  binding: Id;
  name?: NonEmpty<string>;
  type?: NonEmpty<string>;
  space?: NonEmpty<string>;
  /** Those that use it. */
  stages: string[];
  /** A shader could not be read, so more stages may use it. */
  unknownUse?: NonEmpty<boolean>;
  offset?: Count;
  size?: Count;
  sampler?: NonEmpty<FactList>;
};

export interface VertexBuffer {
  slot: Id;
  resource: Id;
  offset: Count;
  stride: Count;
  stepMode: string;
  attributes: { location: Id; format: string; offset: Count; name?: NonEmpty<string> }[];
}

export interface Pipeline {
  label: string;
  layout: string;
  stages: { stage: string; entryPoint: string; facts: FactList }[];
  primitive?: NonEmpty<FactList>;
  multisample?: NonEmpty<FactList>;
  depthStencil?: NonEmpty<FactList>;
}

/** WebGL's, outside any block. An attribute that has one value for all vertices is listed as one too. */
export interface Uniform {
  name: string;
  type: string;
  /** A matrix goes by columns, and a long array is cut short. */
  value: string;
}

export interface EventState {
  arguments: FactList;
  /** The two ends of a copy, and the buffers of an indirect call. */
  operands: Operand[];
  targets: Target[];
  pipeline?: Pipeline;
  bindings?: Binding[];
  uniforms?: NonEmpty<Uniform[]>;
  vertexBuffers?: VertexBuffer[];
  indexBuffer?: { resource: Id; format: string; offset: Count };
  dynamic?: NonEmpty<FactList>;
  /** Innermost first. */
  stack?: NonEmpty<StackFrame[]>;
}
