// What `optimize` finds.
import type { Adapter, Basis, Interval, PictureError, RatioRange, Source } from './figures';
import type { Count, NonEmpty } from './forms';

export interface OptimizedChange {
  kind: string;
  text: string;
  /** Its part of the whole saving. */
  savedMs: Interval;
  source?: Source;
  inPatch: boolean;
  /** How to make it, if it is not in the patch. */
  how?: NonEmpty<string>;
}

export interface Patch {
  diff: string;
  /** The folder in which it applies. */
  root: string;
  file?: NonEmpty<string>;
  /** Of the frame with only the patch's changes. Absent if the search was stopped. */
  predicted?: RatioRange;
  /** Of a patched copy of the page. */
  measured?: RatioRange;
  unmeasured?: NonEmpty<string>;
}

/** A set of changes that looked good enough, and was timed. Only the best one's ratio is from fresh samples. */
export interface TriedPoint {
  ratio: number;
  picture: PictureError;
  best: boolean;
  changes: string[];
  diff: string;
}

/** The ratio is of the whole frame with all the changes, new over old. */
export interface Optimized {
  ratio: number;
  low: number;
  high: number;
  significant: boolean;
  basis: Basis;
  quality: 'exact' | 'invisible' | 'close';
  adapter: Adapter;
  frameMs: number;
  /** The worst of all the frames that were seen. */
  picture: PictureError;
  changes: OptimizedChange[];
  patch?: Patch;
  /** What was seen and what was not, in words; and the frames by their numbers. */
  seen: string;
  searchedFrames: Count[];
  checkedFrames: Count[];
  tried: Count;
  untried: Count;
  rejected: { kind: string; text: string; reason: string }[];
  points: TriedPoint[];
  notes: string[];
  seconds: number;
  partial?: NonEmpty<string>;
}
