// Line profiles, and edits that were measured.
import type { AdapterDetails, Basis, Estimate, RatioRange, Source } from './figures';
import type { Count, Id, Maybe, NonEmpty, Raw } from './forms';
import type { DifferingResource, GpuEvent } from './frame';

/** Modelled nanoseconds of the whole GPU. */
export interface Cost {
  total: number;
  active: number;
  waiting: number;
  arithmetic: number;
  transcendental: number;
  texture: number;
  memory: number;
  atomicAndBarrier: number;
  idleLanes: number;
}

export interface Runs {
  executions: Count;
  waves?: Count;
  activeLanes?: number;
}

export interface Costed {
  percent: number;
  percentWithCalls?: NonEmpty<number>;
  ms?: number;
  cost: Cost;
}

export interface LineProfile extends Runs, Costed {
  line: Id;
  function: string;
  /** Over all executions. */
  operations: Record<string, number>;
  waitsOn?: NonEmpty<{ line: Id; text: string }[]>;
  /** Where it was written, or the node that generated it was made. Absent where that could not be found. */
  source?: Source;
  /** What an engine generated it for, such as "shadows". */
  feature?: NonEmpty<string>;
  /** In GLSL, the number that a #line before it gives it. */
  renumbered?: number;
}

export interface StatementProfile extends Runs {
  line: Id;
  column: Id;
  kind: string;
  taken?: Runs;
}

export interface BlockProfile extends Runs, Costed {
  firstLine: Id;
  lastLine: Id;
  operations: Record<string, number>;
}

export interface FunctionProfile extends Costed {
  name: string;
  line: Id;
  calls: Count;
  /** In a call stack: the caller's index. */
  caller?: Id;
}

/** A costly statement, without which the shader was timed. */
export interface Region {
  firstLine: Id;
  lastLine: Id;
  modelledPercent: number;
  measuredPercent?: Estimate;
  unmeasured?: NonEmpty<string>;
}

export interface CountedStage {
  invocations: Count;
  /** Which invocations the counts cover. */
  counting: string;
  exact: boolean;
  sameOutputs?: boolean;
  waveSize?: NonEmpty<number>;
  ms?: Estimate;
  unmeasured?: NonEmpty<string>;
  cost: Cost;
  hotLines: Id[];
  lines: LineProfile[];
  statements: StatementProfile[];
  blocks: BlockProfile[];
  functions: FunctionProfile[];
  stacks: FunctionProfile[];
  mergedStacks?: NonEmpty<boolean>;
  regions: Region[];
  /** The text that the line numbers refer to. */
  source: string;
}

export type StageProfile = {
  stage: string;
  entryPoint: string;
  label: string;
  sourceHash: string;
  /** Why nothing was counted. */
  skipped?: NonEmpty<string>;
} & Maybe<CountedStage>;

export interface ShaderProfile {
  event: GpuEvent;
  adapter: AdapterDetails;
  basis: Record<string, Basis>;
  /** The whole event's. */
  ms?: Estimate;
  calibration: { origin: 'measured' | 'cached' | 'noisy' | 'typical'; weights: Record<string, number> };
  warnings: string[];
  stages: StageProfile[];
}

export interface OutputDifference extends DifferingResource {
  largest?: number;
  mean?: number;
}

/** An edit held against the original. The ratio is of the event's time. */
export type EditEffect = Maybe<RatioRange> & {
  significant: boolean;
  identical: boolean;
  unrepeatable?: NonEmpty<boolean>;
  oldMs?: Estimate;
  newMs?: Estimate;
  /** The stages. */
  replaced: string[];
  differences: OutputDifference[];
};

export type Profiled = Maybe<EditEffect> & ShaderProfile;

export interface Extracted {
  stage: string;
  file: string;
}

/** It is saved beside the capture. */
export type RevisionResult = EditEffect & { warnings: string[]; profile: ShaderProfile };

export interface Revision {
  number: Id;
  source: string;
  result?: NonEmpty<Raw<RevisionResult>>;
}

export interface Revisions {
  folder: string;
  draft?: string;
  revisions: Revision[];
}

/** It has a number, or else the reason why it could not be saved. */
export interface Measurement {
  number?: NonEmpty<Id>;
  unsaved?: NonEmpty<string>;
  source: string;
  result: RevisionResult;
}
