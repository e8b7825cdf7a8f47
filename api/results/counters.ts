// What a GPU's driver counts for itself.
import type { Basis } from './figures';
import type { Count, NonEmpty } from './forms';
import type { GpuEvent } from './frame';

export interface DriverCounter {
  /** As the driver or Vulkan has it. */
  name: string;
  unit: string;
  source: 'pipeline-statistics' | 'performance-query';
  category?: NonEmpty<string>;
  description?: NonEmpty<string>;
}

export interface CountedPass {
  event: GpuEvent;
  /** By the counter's name. One is absent where the driver gave no value for the pass as a whole. */
  values: Record<string, number>;
  /** What framescope counts by rewriting the pass's draws. `fragments` are those rasterised, before any test. */
  ours?: { vertices: Count; primitives: Count; fragments?: Count; samplesPassed?: Count };
}

export interface DriverCounters {
  basis: Basis;
  /** Empty where no driver could be asked. */
  driver: string;
  /** How many times the frame was replayed to take them all. */
  replays: Count;
  counters: DriverCounter[];
  passes: CountedPass[];
  /** What this driver or system does not give, each with the reason and the way to get it. */
  missing: string[];
}
