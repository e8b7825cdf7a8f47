// What the shader panels share.
import type { Cost, CountedStage, StageProfile } from '../../api/results';

export const costParts = {
  arithmetic: 'arithmetic',
  transcendental: 'transcendental',
  texture: 'texture',
  memory: 'memory',
  atomicAndBarrier: 'atomics and barriers',
  idleLanes: 'idle lanes',
} as const;

export type CostPart = keyof typeof costParts;

/** The parts that it has any of. */
export const partsOf = (cost: Cost): CostPart[] =>
  (Object.keys(costParts) as CostPart[]).filter((part) => cost[part] > 0);

export type ProfiledStage = StageProfile & CountedStage;

export interface LineCosts {
  stage: ProfiledStage;
  /** A share of the shader, in the chosen metric. */
  amount: (percent: number) => string;
}

/** Makes each of WGSL's line breaks, by which a profile numbers its lines, a \n. */
export const withPlainLines = (source: string): string => source.replace(/\r\n|[\v\f\r\u0085\u2028\u2029]/g, '\n');
