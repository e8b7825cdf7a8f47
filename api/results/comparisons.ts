// Two captures side by side, and a capture against a budget.
import type { Adapter, Basis, Estimate, Noise, PictureChange, RatioRange } from './figures';
import type { Count, Id, Maybe, NonEmpty } from './forms';
import type { GpuEvent } from './frame';
import type { Finding } from './timing';

/** B over A. */
export type ComparedTime = Maybe<RatioRange> & {
  significant?: boolean;
  p?: number;
  unmeasured?: NonEmpty<string>;
  msA?: Estimate;
  msB?: Estimate;
};

export type ComparedEvent = GpuEvent & {
  status: 'added' | 'removed' | 'matched';
  idA?: NonEmpty<Id>;
  idB?: NonEmpty<Id>;
} & ComparedTime;

export interface ComparedCount {
  a: Count;
  b: Count;
}

export type Comparison = ComparedTime & {
  identical: boolean;
  picture?: PictureChange;
  adapter: Adapter;
  basis: Basis;
  method: 'timestamps' | 'wall-clock';
  settled: boolean;
  noise?: Noise;
  notes: string[];
  counts: Record<string, ComparedCount>;
  memory: Record<string, ComparedCount>;
  events: ComparedEvent[];
  /** Namesakes of which some number were replaced by another number. */
  replaced: { idsA: Id[]; idsB: Id[] }[];
};

export interface BudgetCheck {
  key: string;
  limit: number;
  value: number;
  passed: boolean;
  basis: Basis;
  /** Of the pass or debug group. */
  name?: NonEmpty<string>;
  low?: number;
  high?: number;
}

export interface Checked {
  passed: boolean;
  checks: BudgetCheck[];
  adapter?: Adapter;
  /** Of a page: why it is over its limits. */
  findings?: NonEmpty<Finding[]>;
}
