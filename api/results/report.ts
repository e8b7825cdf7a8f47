// All that is known of a frame, and what `view` says of itself.
import type { SubjectTime } from './figures';
import type { Count, Id, NonEmpty } from './forms';
import type { Info, Verification } from './frame';
import type { MachineCode } from './native';
import type { Page, PageTimeline } from './page';
import type { ShaderProfile } from './shaders';
import type { Analysis, Finding, PipelineTime, Timing } from './timing';

export interface Report {
  version: string;
  /** The capture's name, under `view`. */
  file?: NonEmpty<string>;
  /** These two are there if `profile` watched the running page. The timeline is absent from `profile --json`. */
  page?: Page;
  timeline?: PageTimeline;
  info: Info;
  /** A data URL. It is absent where the page has no canvas, and from `profile --json`. */
  picture?: NonEmpty<string>;
  verified?: Verification;
  timing: Timing;
  /** The costliest first. */
  pipelines: PipelineTime[];
  /** Of an engine that framescope knows, the costliest first. */
  objects?: NonEmpty<SubjectTime[]>;
  materials?: NonEmpty<SubjectTime[]>;
  shaders: ShaderProfile[];
  findings: Finding[];
  /** Says why the measuring was cut short. */
  partial?: NonEmpty<string>;
  analysis?: Analysis;
  machineCode?: MachineCode[];
  /** The HTML file that `profile` wrote. */
  report?: NonEmpty<string>;
}

export interface Served {
  url: string;
  port: Id;
  token: string;
}

/** A slow answer on its way. With `waiting`, the rest is about the job that runs before it. */
export interface JobProgress {
  job: Count;
  waiting: boolean;
  running: Count;
  title: string;
  stage: string;
  detail: string;
}

export interface Failure {
  error: string;
  cancelled: boolean;
}

/** Empty where none is under way. */
export interface AnalysisRun {
  run?: NonEmpty<Count>;
  seconds?: NonEmpty<number>;
}
