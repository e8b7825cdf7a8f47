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

export type StageProfile = CountedStage | { stage: string; skipped: string };

export interface ShaderProfile {
  event: { id: number; name: string };
  stages: StageProfile[];
}
