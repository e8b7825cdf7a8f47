// The figures that many results share.
import type { Count, Id, NonEmpty } from './forms';

export type Basis = 'measured' | 'counted' | 'modelled';

export interface Adapter {
  name: string;
  software: boolean;
}

export interface AdapterDetails extends Adapter {
  vendor: string;
  architecture: string;
  device: string;
  description: string;
  features: string[];
  limits: Record<string, Count>;
}

/** A median with its 95% interval. */
export interface Interval {
  median: number;
  low: number;
  high: number;
}

export interface Estimate extends Interval {
  min: number;
  mean: number;
  max: number;
  count: Count;
}

/** New over old, with its 95% interval. */
export interface RatioRange {
  ratio: number;
  low: number;
  high: number;
}

/** How steady the machine was. Both figures are fractions. */
export interface Noise {
  jitter: number;
  drift: number;
  drifted: boolean;
  tooNoisy: boolean;
}

export interface PictureChange {
  identical: boolean;
  resized: boolean;
  /** The fractions of pixels that differ at all, and visibly. */
  differing: number;
  visible: number;
  /** In levels of 255. */
  meanError: number;
  maxError: Count;
  /** What else differs, such as what the page reads back. */
  alsoChanges?: NonEmpty<string[]>;
}

/** How noticeable a difference is. `mean` and `worst` are of FLIP's error at each pixel, from 0 to 1. */
export interface PictureError {
  identical: boolean;
  /** The fraction of pixels that differ by more than 8 levels of 255, and the largest difference. */
  visible: number;
  maxError: Count;
  mean: number;
  worst: number;
}

/** A place in the page's own code, after source maps. Lines and columns count from 1. */
export interface Source {
  url: string;
  line: Id;
  column: Id;
  function: string;
  /** Of that line. */
  text?: NonEmpty<string>;
  /** The file that had that line, on the machine that ran the page. It is relative to the folder that was current. */
  file?: NonEmpty<string>;
}

/** How a page was run. */
export interface Conditions {
  /** Of the viewport, in CSS pixels. */
  width: Id;
  height: Id;
  scale: number;
  cpuSlowdown: number;
  deterministic: boolean;
  storageState: boolean;
  steps: { kind: string; text: string }[];
}

/** The draws of one of an engine's objects or materials, in one frame and across its passes. */
export interface SubjectTime {
  name: string;
  draws: Count;
  ms: number;
  /** The parts of that for "shadow", "transmission", "post-processing", "background" and "compute". */
  msByRole: Record<string, number>;
  /** The costliest of them, in a captured frame; and the line that added its object. */
  event?: NonEmpty<Id>;
  source?: Source;
}
