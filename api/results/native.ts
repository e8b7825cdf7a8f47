// Machine code, vendors' tools, and what works on this machine.
import type { AdapterDetails, Basis } from './figures';
import type { Count, Id, NonEmpty } from './forms';
import type { GpuEvent } from './frame';
import type { Finding } from './timing';

export interface Instruction {
  text: string;
  unit: string;
  label?: NonEmpty<string>;
  /** Indices of instructions. */
  waitsOn?: NonEmpty<Id[]>;
  line?: Id;
  lineExecutions?: Count;
  possibleLines?: NonEmpty<Id[]>;
}

/** Those that the driver gives, under our names. */
export interface Figures {
  vgprs?: Count;
  sgprs?: Count;
  registers?: Count;
  spills?: Count;
  spilledVgprs?: Count;
  spilledSgprs?: Count;
  scratchBytes?: Count;
  sharedBytes?: Count;
  codeBytes?: Count;
  instructionCount?: Count;
  cycles?: Count;
  cyclesPerWave?: Count;
}

export type Executable = { stage: string; name: string; sourceHash: string; waveSize: Id } & Figures & {
    occupancy?: { waves: Id; slots: Id; percent: number };
    /** How many instructions each unit has. */
    mix?: NonEmpty<Record<string, Count>>;
    unmatchedPercent?: number;
    /** All that the driver gives, under its own names. */
    statistics?: NonEmpty<Record<string, number>>;
    disassembly?: NonEmpty<string>;
    /** Absent with --brief. */
    instructions?: Instruction[];
  };

export interface MachineCode {
  event: GpuEvent;
  device: string;
  driver: string;
  estimate: boolean;
  spirvFor: string;
  basis: Record<string, Basis>;
  warnings: string[];
  findings: Finding[];
  stages: Executable[];
  arch?: NonEmpty<string>;
  /** With --replace, the figures before the edit. */
  original?: Executable[];
}

export interface Chips {
  /** `arch` is empty for this machine's own. */
  chips: { arch: string; name: string }[];
}

export interface Bridged {
  tool: string;
  frames: Count;
  files: string[];
}

/** What `bridge --print` gives. */
export interface BridgeLaunch {
  environment: Record<string, string>;
  command: string[];
  then: string[];
  folder: string;
}

export type Health = 'ok' | 'limited' | 'failed';

export interface DoctorCheck {
  name: string;
  status: Health;
  detail: string;
  advice?: NonEmpty<string>;
}

export interface Doctor {
  version: string;
  browser?: { version: string; path?: NonEmpty<string> };
  adapter?: AdapterDetails;
  ok: boolean;
  checks: DoctorCheck[];
}
