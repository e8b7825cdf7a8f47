// What the C++ program tells the viewer of the frame as a whole.

import type { MachineCode } from './machine-code-data';
import type { ShaderProfile } from './shader-data';
import type { Analysis, Finding } from './analysis';

/** A median with its 95% interval. */
export interface Estimate {
  median: number;
  low: number;
  high: number;
}

export interface Adapter {
  name: string;
  software: boolean;
}

export type EventKind = 'pass' | 'group' | 'draw' | 'dispatch' | 'copy';

export interface GpuEvent {
  id: number;
  parent?: number;
  frame: number;
  kind: EventKind;
  name: string;
  call?: string;
  detail?: string;
  pipeline?: string;
  ms?: Estimate;
  /** Why `ms` is absent. */
  unmeasured?: string;
  startMs?: number;
  /** How many times it was run between two timestamps, because once is too short for the clock. */
  repeated?: number;
  /** So short that its time may belong to the work around it. */
  rough?: boolean;
}

export interface Resource {
  id: number;
  kind: 'buffer' | 'texture';
  label?: string;
  bytes: number;
  description: string;
  used: boolean;
}

export interface Info {
  api: string;
  url: string;
  browser: string;
  adapter: Adapter;
  firstFrame: number;
  frames: number;
  complete: boolean;
  counts: Record<
    'passes' | 'draws' | 'dispatches' | 'copies' | 'submits' | 'uploads' | 'uploadBytes' | 'calls',
    number
  >;
  memory: Record<'bufferBytes' | 'textureBytes' | 'totalBytes', number>;
  resources: Resource[];
  notes?: string[];
}

export type TimingMethod = 'inside-passes' | 'split-passes' | 'wall-clock';

/** Until `view` has timed the frame, it has only the events. */
export interface Timing {
  adapter?: Adapter;
  basis?: string;
  method?: TimingMethod;
  repeats?: number;
  notes?: string[];
  frame: { ms?: Estimate; wallClockMs?: Estimate };
  /** Flat, in execution order, so a parent comes before its children. */
  events: GpuEvent[];
}

export interface Report {
  version: string;
  /** The capture's name, under `view`. */
  file?: string;
  /** A data URL; absent when the page has no canvas. */
  picture?: string;
  /** Says why the measuring was cut short. */
  partial?: string;
  verified?: { identical: boolean };
  info: Info;
  timing: Timing;
  machineCode?: MachineCode[];
  shaders?: ShaderProfile[];
  findings?: Finding[];
  analysis?: Analysis;
}

/** Where an event goes on the timeline; see src/report/timeline.hpp. */
export type SpanRow = [eventIndex: number, startNs: number, endNs: number, lane: number, depth: number];
