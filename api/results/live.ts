// What the live probe saw of a running page.
import type { FrameStats, GpuTiming } from '../../web/probe/live/results';
import type { Adapter, Basis, Conditions, Estimate } from './figures';
import type { Count, NonEmpty, Raw } from './forms';
import type { Page } from './page';

export interface WatchFigure extends Estimate {
  kind: Basis;
}

export interface WatchRun {
  api: 'webgpu' | 'webgl2' | 'webgl';
  url: string;
  frames: Raw<FrameStats>[];
  /** Of the last frame. */
  timing: Raw<GpuTiming | null>;
  problems: string[];
  browser: string;
  adapter?: Adapter;
  /** By the frames' own field names. */
  summary: Record<string, WatchFigure>;
  page?: Page;
  conditions?: Conditions;
}

/** B over A. */
export interface RunRatio {
  ratio?: number;
  low?: number;
  high?: number;
  significant?: boolean;
}

export interface ComparedMetric extends RunRatio {
  kind: Basis;
  a?: Estimate;
  b?: Estimate;
}

export interface SavedRun {
  file: string;
  api: string;
  frames: Count;
  adapter?: NonEmpty<string>;
}

/** Its own ratio is that of CPU plus GPU time. */
export interface WatchComparison extends RunRatio {
  kind: 'watch';
  a: SavedRun;
  b: SavedRun;
  metrics: Record<string, ComparedMetric>;
  notes: string[];
}

export interface Migration {
  compatible: boolean;
  /** The gravest first. */
  issues: { severity: 'error' | 'warning' | 'info'; feature: string; message: string; suggestion: string }[];
  notes: string[];
  api: string;
}
