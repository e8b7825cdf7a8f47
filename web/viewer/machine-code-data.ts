// Machine code, as src/report/isa writes it.
import type { Finding } from './analysis';

export interface Instruction {
  text: string;
  unit: string;
  label?: string;
  /** Indices of instructions. */
  waitsOn?: number[];
  line?: number;
  possibleLines?: number[];
}

export const figureNames = {
  vgprs: 'Vector registers',
  sgprs: 'Scalar registers',
  registers: 'Registers',
  spills: 'Spills',
  scratchBytes: 'Scratch bytes',
  instructionCount: 'Instructions',
  cycles: 'Cycles, modelled',
} as const;

export interface Executable extends Partial<Record<keyof typeof figureNames, number>> {
  stage: string;
  name: string;
  sourceHash: string;
  waveSize: number;
  occupancy?: { waves: number; slots: number };
  mix?: Record<string, number>;
  unmatchedPercent?: number;
  instructions: Instruction[];
}

export interface MachineCode {
  event: { id: number };
  device: string;
  driver: string;
  arch?: string;
  estimate: boolean;
  warnings: string[];
  findings: Finding[];
  stages: Executable[];
}

export interface Chips {
  /** `arch` is empty for this machine's own. */
  chips: { arch: string; name: string }[];
}
