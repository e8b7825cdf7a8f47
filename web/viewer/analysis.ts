// What the experiments found, as src/report/analysis.cpp and findings.cpp write it.
import type { Estimate } from './data';

export interface Finding {
  kind: string;
  event?: number;
  text: string;
  details: string[];
  basis: string;
  experiment?: string;
  savedMs?: Estimate;
  /** Whether that is a ceiling, and not what a fix was measured to save. */
  atMost?: boolean;
}

export interface Samples {
  count: number;
  min: number;
  median: number;
  mean: number;
  max: number;
  values?: number[];
}

export interface MeasuredCell {
  ratio: number;
  low: number;
  high: number;
  significant: boolean;
  changed?: string;
  savedMs?: Estimate;
  samples: { baseline: Samples; variant: Samples };
}

export type Cell = MeasuredCell | { skipped: string };

export interface PictureChange {
  identical: boolean;
  /** The fraction of pixels that change visibly. */
  visible: number;
  /** What else differs, such as what the page reads back. */
  alsoChanges?: string[];
}

export interface AnalysedEvent {
  id: number;
  hot?: boolean;
  bound?: string;
  counters?: Partial<Record<'vertices' | 'primitives' | 'fragments' | 'samplesPassed' | 'overdraw', number>>;
  variants?: Record<string, Cell>;
}

export interface Analysis {
  notes: string[];
  experiments: Record<string, Cell & { picture?: PictureChange }>;
  events: AnalysedEvent[];
}
