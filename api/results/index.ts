// Each result is defined once, in this folder. The viewer imports the types, and api/generate-results.ts makes the C++
// structs and the JSON Schema from them. This file says who gives which, and has no C++ form.
import type * as comparisons from './comparisons';
import type { DriverCounters } from './counters';
import type * as debugging from './debugging';
import type { PictureChange } from './figures';
import type * as frame from './frame';
import type * as live from './live';
import type * as native from './native';
import type { Optimized } from './optimized';
import type { PageReport } from './page';
import type * as reflection from './reflection';
import type * as report from './report';
import type * as resources from './resources';
import type * as shaders from './shaders';
import type { EventState } from './state';
import type * as timing from './timing';

export type * from './counters';
export type * from './debugging';
export type * from './figures';
export type * from './forms';
export type * from './frame';
export type * from './native';
export type * from './optimized';
export type * from './page';
export type * from './reflection';
export type * from './report';
export type * from './resources';
export type * from './shaders';
export type * from './state';
export type * from './timing';

/** What each command prints with --json. */
export interface Commands {
  analyze: timing.Analysed;
  bridge: native.Bridged | native.BridgeLaunch;
  buffer: resources.BufferListing;
  capture: frame.Captured;
  check: comparisons.Checked;
  compare: comparisons.Comparison | live.WatchComparison;
  counters: DriverCounters;
  debug: debugging.ShaderTrace | debugging.ShownExpression;
  doctor: native.Doctor;
  events: { complete: boolean; events: frame.ListedEvent[] };
  info: frame.Info;
  isa: native.MachineCode;
  mesh: debugging.DrawnMesh;
  migrate: live.Migration;
  optimize: Optimized;
  profile: report.Report | PageReport;
  replay: frame.Replayed;
  shader: shaders.Profiled | shaders.Extracted;
  texture: resources.TextureListing;
  time: timing.Timed;
  view: report.Served;
  watch: live.WatchRun;
  wgsl: reflection.Reflected;
}

/** Where an event goes on the timeline; see src/report/timeline.hpp. */
export type SpanRow = [eventIndex: number, startNs: number, endNs: number, lane: number, depth: number];

export interface Measured {
  report: report.Report;
  spans: SpanRow[];
}

/** What each route of `view` answers in JSON. */
export interface Routes {
  report: Measured;
  timing: Measured;
  analysis: Measured;
  'analysis-under-way': report.AnalysisRun;
  variant: PictureChange;
  cancel: object;
  resources: resources.Resources;
  uses: resources.ResourceUses;
  state: EventState;
  texture: resources.TextureSummary;
  texel: resources.Texel;
  history: resources.PixelHistory;
  buffer: resources.BufferHead;
  'buffer-rows': resources.BufferRows;
  'buffer-find': resources.FoundRow;
  sources: resources.Sources;
  profile: shaders.ShaderProfile;
  revisions: shaders.Revisions;
  check: reflection.Diagnostics;
  draft: object;
  measure: shaders.Measurement;
  counters: DriverCounters;
  optimize: Optimized;
  mesh: debugging.DrawnMesh;
  'hidden-draws': debugging.HiddenDraws;
  trace: debugging.ShaderTrace;
  expression: debugging.ShownExpression;
  graph: debugging.FrameGraph;
  revised: PictureChange;
  chips: native.Chips;
  isa: native.MachineCode;
}
