// Meshes, traces of shaders, and the frame graph.
import type { Count, Id, NonEmpty, Numbers, Scalars } from './forms';
import type { GpuEvent } from './frame';

export interface MeshAttribute {
  name: string;
  /** Whether the vertex shader gives it, or takes it. */
  output: boolean;
  /** From the vertex `first` on. */
  values: Numbers[];
}

/** Vertices are in the order of drawing, one instance after another. */
export interface DrawnMesh {
  event: GpuEvent;
  topology: string;
  /** In each instance. */
  vertices: Count;
  instances: Count;
  /** Why the draw changes no pixel, as a word, as a sentence, and with what to look at. */
  invisible?:
    | 'empty'
    | 'degenerate'
    | 'behind-camera'
    | 'off-screen'
    | 'back-facing'
    | 'scissored'
    | 'depth-test'
    | 'stencil-test'
    | 'discarded'
    | 'masked';
  why?: NonEmpty<string>;
  evidence?: NonEmpty<string[]>;
  /** In clip space, whose z runs from `nearest` to 1. Of the first vertices, if there are very many. */
  positions: Numbers[];
  nearest: number;
  /** The index of each, or -1 where a strip starts again. */
  indices: number[];
  /** The input that seems to be the position. */
  inputPositions: Numbers[];
  /** Each names one, two or three of `positions`. */
  primitives: Id[][];
  first: Count;
  attributes: MeshAttribute[];
}

export interface HiddenDraws {
  events: Id[];
}

export interface ShaderStep {
  kind: 'statement' | 'call' | 'branch' | 'round' | 'return' | 'discard';
  line: Id;
  function: string;
  /** Of calls, from 0 in the entry point. */
  depth: Id;
  /** What it gave to names. A matrix goes by columns, and true is 1. */
  values: Record<string, Scalars>;
  /** Of a branch. */
  taken?: boolean;
}

export interface ShaderTrace {
  event: GpuEvent;
  stage: string;
  /** The text that the lines are of. */
  source: string;
  /** One page of them, from the step `first` on. Steps count from 0. */
  steps: ShaderStep[];
  first: Count;
  total: Count;
  /** The first steps that hold a NaN or an infinity, and a NaN. */
  firstNotFinite?: Count;
  firstNan?: Count;
  discarded: boolean;
  /** Whether tracing left the result as it really is. Absent where that cannot be read. */
  faithful?: boolean;
  notes: string[];
}

/** An expression over a whole draw. */
export interface ShownExpression {
  /** The pixels on which the draw has a fragment, and those of them that are NaN or infinite. */
  pixels: Count;
  notFinite: Count;
  /** The values that are black and white. */
  black: number;
  white: number;
  png?: NonEmpty<string>;
}

/** A pass or copy, or with no event what happens between them. */
export interface GraphNode {
  event?: NonEmpty<Id>;
  kind: 'event' | 'query resolve' | 'mapping';
  reads: Id[];
  writes: Id[];
  /** The nodes whose results it reads, by index. */
  after: { node: Id; resource: Id }[];
  /** What it writes and nothing reads, in this frame or as far as can be told a later one. */
  unread: Id[];
}

export interface FrameGraph {
  nodes: GraphNode[];
}
