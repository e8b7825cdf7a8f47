// What a capture holds, and whether it replays.
import type { Adapter, Conditions, Source } from './figures';
import type { Count, Id, Maybe, NonEmpty } from './forms';

export interface GpuEvent {
  id: Id;
  kind: 'pass' | 'group' | 'draw' | 'dispatch' | 'copy';
  /** The passes and debug groups around it, outermost first. A pass or group ends with its own label. */
  path: string[];
  parent?: NonEmpty<Id>;
  frame: Id;
  name: string;
  call: string;
  /** Of a pass or group, as the page gave it. */
  label?: string;
  detail?: NonEmpty<string>;
  pipeline?: NonEmpty<string>;
  /** The line that made the call or, for an engine's draw, that added the object. */
  source?: Source;
  /** These three are of an engine's draw. */
  object?: NonEmpty<string>;
  material?: NonEmpty<string>;
  role?: NonEmpty<string>;
}

export interface StackFrame {
  function: string;
  url: string;
  line: Id;
  column: Id;
  source: string;
}

export interface ListedEvent extends GpuEvent {
  /** Innermost first. */
  stack?: NonEmpty<StackFrame[]>;
}

export interface Counts {
  passes: Count;
  draws: Count;
  dispatches: Count;
  copies: Count;
  submits: Count;
  uploads: Count;
  uploadBytes: Count;
  calls: Count;
}

export interface Memory {
  bufferBytes: Count;
  textureBytes: Count;
  totalBytes: Count;
}

export interface Resource {
  id: Id;
  kind: 'buffer' | 'texture';
  label: string;
  bytes: Count;
  description: string;
  used: boolean;
  source?: Source;
}

export interface Info {
  api: string;
  url: string;
  browser: string;
  adapter: Adapter;
  firstFrame: Count;
  frames: Count;
  complete: boolean;
  counts: Counts;
  memory: Memory;
  notes: string[];
  /** The largest first. */
  resources: Resource[];
  conditions: Conditions;
  engine?: NonEmpty<string>;
}

export interface Captured extends Info {
  file: string;
  fileBytes: Count;
}

export interface DifferingResource {
  resource: Id;
  name: string;
  /** Of texels, or of a buffer's bytes or words. */
  differing: Count;
  total: Count;
}

export interface Difference extends DifferingResource {
  label: string;
  first: string;
  /** Whether replays differ from each other too. */
  unrepeatable: boolean;
}

export interface Verification {
  identical: boolean;
  compared: Count;
  differences: Difference[];
  skipped: { resource: Id; name: string; reason: string }[];
}

export type Replayed = { adapter: Adapter; complete: boolean } & Maybe<Verification> & {
    differencePicture?: NonEmpty<string>;
    png?: NonEmpty<string>;
    /** Whether the canvas has colours that the PNG lacks. */
    clipped?: boolean;
  };
