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

/** A place in the page's own code, after source maps. Lines and columns count from 1. */
export interface Source {
  url: string;
  line: Id;
  column: Id;
  function: string;
  /** Of that line. */
  text?: NonEmpty<string>;
}
