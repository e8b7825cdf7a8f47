// What limits a running page, and the timeline that shows it.
import type { Adapter, Source, SubjectTime } from './figures';
import type { Count, NonEmpty } from './forms';
import type { Finding } from './timing';

export interface Hitch {
  /** Counted from the page's first. */
  frame: Count;
  ms: number;
  cause: 'compile' | 'upload' | 'blocking' | 'garbage' | 'script' | 'gpu' | 'unclear';
  /** What happened in it, in words. */
  text: string;
  /** The call that set it off, or the function that ran. */
  source?: Source;
}

/** The means of the frames that are no hitch. All of it is measured, and what could not be is absent. */
export interface UsualFrame {
  scriptMs: number;
  blockedMs: number;
  garbageMs?: number;
  /** The browser's own work on the page's thread, such as style, layout and painting. */
  browserMs?: number;
  /** Of the processor, in the browser's GPU process. */
  callsMs?: number;
  gpuMs?: number;
  /** In place of `gpuMs`, where a WebGL timer may also have counted the GPU's waiting for script. */
  gpuAtMostMs?: number;
  /** What framescope's probe took, which the other figures leave out. */
  ownMs?: number;
  submits: number;
  uploads: number;
  uploadBytes: number;
  objectsMade: number;
  roundTrips: number;
}

export interface Page {
  limit: 'none' | 'script' | 'blocking' | 'calls' | 'gpu';
  /** The same in one sentence. */
  text: string;
  /** What is counted as a frame. A page that presents none repeats a unit of work, such as a token. */
  unit: 'frame' | 'unit';
  frames: Count;
  seconds: number;
  /** These two are absent if the page finished fewer than two frames. */
  intervalMs?: { median: number; p95: number; p99: number; max: number };
  usual?: UsualFrame;
  hitches: Hitch[];
  /** A sentence for each thing that could not be measured. */
  unknown: string[];
}

export interface TimelineSlice {
  /** From the start of the watch. */
  startMs: number;
  ms: number;
  depth: Count;
  /** An index into the timeline's `names`. */
  name: Count;
}

export interface TimelineName {
  name: string;
  kind: 'frame' | 'hitch' | 'user' | 'library' | 'browser' | 'blocked' | 'garbage' | 'gpu' | 'compile';
  source?: Source;
}

export interface PageTimeline {
  frames: { frame: Count; startMs: number; ms: number }[];
  lanes: { name: string; slices: TimelineSlice[] }[];
  names: TimelineName[];
}

/** What `profile` gives where it has no captured frame, as for a WebGL page. */
export interface PageReport {
  version: string;
  url: string;
  api: string;
  adapter?: Adapter;
  page: Page;
  findings: Finding[];
  /** Of an engine that framescope knows, the costliest first. */
  objects?: NonEmpty<SubjectTime[]>;
  materials?: NonEmpty<SubjectTime[]>;
  /** It is absent from `profile --json`. */
  timeline?: PageTimeline;
  report?: NonEmpty<string>;
}
