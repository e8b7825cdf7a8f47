// A shader profile, as src/report/shader/profile_json.cpp writes it.
import type { Estimate } from './data';

export const costParts = {
  arithmetic: 'arithmetic',
  transcendental: 'transcendental',
  texture: 'texture',
  memory: 'memory',
  atomicAndBarrier: 'atomics and barriers',
  idleLanes: 'idle lanes',
} as const;

export type CostPart = keyof typeof costParts;
export type Cost = Record<CostPart | 'total' | 'active' | 'waiting', number>;

/** The parts that it has any of. */
export const partsOf = (cost: Cost): CostPart[] =>
  (Object.keys(costParts) as CostPart[]).filter((part) => cost[part] > 0);

export interface Costed {
  line: number;
  cost: Cost;
  percent: number;
  percentWithCalls?: number;
}

export interface LineProfile extends Costed {
  function: string;
  executions: number;
  activeLanes?: number;
  /** Over all executions. */
  operations: Record<string, number>;
  waitsOn?: { line: number; text: string }[];
}

export interface FunctionProfile extends Costed {
  name: string;
  calls: number;
  /** In a call stack: the caller's index. */
  caller?: number;
}

export interface CountedStage {
  stage: string;
  entryPoint: string;
  sourceHash: string;
  /** The text that the line numbers refer to. */
  source: string;
  invocations: number;
  counting: string;
  ms?: Estimate;
  unmeasured?: string;
  cost: Cost;
  hotLines: number[];
  lines: LineProfile[];
  functions: FunctionProfile[];
  stacks: FunctionProfile[];
}

export interface LineCosts {
  stage: CountedStage;
  /** A share of the shader, in the chosen metric. */
  amount: (percent: number) => string;
}

export type StageProfile = CountedStage | { stage: string; skipped: string };

export interface ShaderProfile {
  event: { id: number; name: string };
  /** The whole event's. */
  ms?: Estimate;
  stages: StageProfile[];
}

/** An edit held against the baseline. The ratio is the event's time, new over old. */
export interface RevisionResult {
  ratio?: number;
  low?: number;
  high?: number;
  significant: boolean;
  identical: boolean;
  oldMs?: Estimate;
  newMs?: Estimate;
  differences: { name: string; differing: number; total: number; largest?: number }[];
  warnings: string[];
  profile: ShaderProfile;
}

export interface Revision {
  number: number;
  source: string;
  result?: RevisionResult;
}

export interface Revisions {
  folder: string;
  draft?: string;
  revisions: Revision[];
}

/** It has a number, or else the reason why it could not be saved. */
export interface Measurement {
  number?: number;
  unsaved?: string;
  source: string;
  result: RevisionResult;
}

/** Makes each of WGSL's line breaks, by which a profile numbers its lines, a \n. */
export const withPlainLines = (source: string): string => source.replace(/\r\n|[\v\f\r\u0085\u2028\u2029]/g, '\n');
