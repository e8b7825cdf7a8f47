import type { Figures } from '../../api/results';

export const figureNames = {
  vgprs: 'Vector registers',
  sgprs: 'Scalar registers',
  registers: 'Registers',
  spills: 'Spills',
  scratchBytes: 'Scratch bytes',
  instructionCount: 'Instructions',
  cycles: 'Cycles, modelled',
} as const satisfies Partial<Record<keyof Figures, string>>;
