// What a frame's events cost, and what the experiments found.
import type { Adapter, Basis, Estimate, Interval, Noise, PictureChange, RatioRange, Source } from './figures';
import type { Count, Id, Maybe, NonEmpty } from './forms';
import type { GpuEvent } from './frame';

export interface TimedEvent extends GpuEvent {
  ms?: Estimate;
  /** Why `ms` is absent. */
  unmeasured?: NonEmpty<string>;
  startMs?: number;
  /** So short that its time may belong to the work around it. */
  rough?: NonEmpty<boolean>;
  /** How many times it was run between two timestamps, because once is too short for the clock. */
  repeated?: NonEmpty<Id>;
}

export interface HowTimed {
  adapter: Adapter;
  basis: Basis;
  method: 'inside-passes' | 'split-passes' | 'wall-clock';
  repeats: Id;
  notes: string[];
  clockStepNs?: NonEmpty<number>;
}

export interface FrameTime {
  ms?: Estimate;
  wallClockMs?: Estimate;
  betweenSubmitsMs?: Estimate;
}

/** Until `view` has timed the frame, it has only the events. */
export type Timing = Maybe<HowTimed> & {
  frame: FrameTime;
  /** In execution order, so a parent comes before its children. */
  events: TimedEvent[];
};

/** How much of a command's time the GPU spent on timed replays. */
export interface Replays {
  count: Count;
  gpuMs: number;
  wallMs: number;
}

/** What a slice of `time --trace` says of its event. */
export interface TraceArguments {
  id: Id;
  frame: Id;
  call: string;
  detail?: NonEmpty<string>;
  pipeline?: NonEmpty<string>;
  ms?: Estimate;
  repeated?: NonEmpty<Id>;
  shortenedToFit?: NonEmpty<boolean>;
}

export type Timed = Timing & { replays: Replays };

export interface Finding {
  /** Such as "hot-draw". docs/analysis.md lists them. */
  kind: string;
  text: string;
  details: string[];
  basis: Basis;
  event?: NonEmpty<Id>;
  experiment?: NonEmpty<string>;
  savedMs?: Interval;
  /** Whether that is a ceiling, and not what a fix was measured to save. */
  atMost?: NonEmpty<boolean>;
  /** How much of the running page's frame interval that would give back. Absent if the page was not watched. */
  givesBackMs?: number;
  /** It is true, but acting on it would not make this page noticeably faster here. */
  minor?: NonEmpty<boolean>;
  source?: Source;
}

/** The draws or dispatches of one pipeline, in one frame. */
export interface PipelineTime {
  name: string;
  kind: string;
  count: Count;
  ms: number;
  /** The costliest of them. */
  event: Id;
}

export interface Samples {
  count: Count;
  min: number;
  median: number;
  mean: number;
  max: number;
  values?: NonEmpty<number[]>;
}

export interface MeasuredCell extends RatioRange {
  significant: boolean;
  p: number;
  changed?: NonEmpty<string>;
  savedMs?: Interval;
  samples: { baseline: Samples; variant: Samples };
}

/** What one experiment did to one draw or pass, or to the whole frame. */
export type Cell = Maybe<MeasuredCell> & {
  /** Why nothing was measured. */
  skipped?: NonEmpty<string>;
  /** What the fragment shader ran, over what it ran before. */
  work?: number;
  picture?: PictureChange;
  noPicture?: NonEmpty<string>;
  /** The browser's message, if it refused the changed frame. */
  error?: NonEmpty<string>;
};

export interface DrawCounters {
  basis: Basis;
  vertices: Count;
  primitives: Count;
  fragments?: Count;
  pixels?: Count;
  samplesPassed?: Count;
  overdraw?: number;
}

export interface AnalysedEvent extends TimedEvent {
  hot?: boolean;
  bound?: 'vertex' | 'texture' | 'bandwidth' | 'fragment' | 'compute' | 'unclear';
  counters?: DrawCounters;
  /** By experiment. */
  variants?: Record<string, Cell>;
}

export interface Analysis extends HowTimed {
  frame: FrameTime;
  seconds: number;
  settled: boolean;
  /** Says why the measuring was cut short. */
  partial?: NonEmpty<string>;
  noise?: Noise;
  experiments: Record<string, Cell>;
  events: AnalysedEvent[];
}

export interface Analysed extends Analysis {
  findings: Finding[];
  replays: Replays;
}
