// One frame's work on one API, from its first call until its GPU times have come.
import { Counts } from './counts';
import type { GpuTiming, GraphicsApi, PassTiming, Triple } from './results';
import type { RegionRun } from './timing-regions';

export interface Dispatch {
  /** Undefined for a pipeline older than the probe. */
  pipelineId?: number;
  /** Undefined if indirect. */
  workgroups?: Triple;
}

export interface PassRecord {
  label: string;
  type: 'render' | 'compute';
  counts: Counts;
  regions: readonly RegionRun[];
  dispatches?: Dispatch[];
  /** Passes of one submit share this. Between submits the GPU may be waiting for the page. */
  submit?: number;
  /** On the GPU's clock. WebGL has only durations. */
  start?: number;
  duration?: number;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** For each submit, first start to last end; then the time that any of those covers. */
function elapsed(passes: PassRecord[]): number {
  const spans = new Map<number | undefined, [number, number]>();
  let total = 0;
  for (const { submit, start, duration = 0 } of passes) {
    if (start === undefined) {
      total += duration;
      continue;
    }
    const [first, last] = spans.get(submit) ?? [Infinity, -Infinity];
    spans.set(submit, [Math.min(first, start), Math.max(last, start + duration)]);
  }
  let covered = -Infinity;
  for (const [first, last] of [...spans.values()].sort((a, b) => a[0] - b[0])) {
    total += Math.max(0, last - Math.max(first, covered));
    covered = Math.max(covered, last);
  }
  return total;
}

function describePass({ label, type, counts, duration = 0 }: PassRecord): PassTiming {
  const { drawCalls, triangles } = counts;
  return { label, name: label, type, duration, durationMs: duration, drawCalls, triangles };
}

export class FrameRecord {
  readonly counts = new Counts();
  readonly passes: PassRecord[] = [];
  /** How many passes still wait for the GPU. */
  waiting = 0;
  supported = false;
  disjoint = false;
  /** Set if the frame as a whole has no time. */
  untimed?: string;

  constructor(readonly api: GraphicsApi) {}

  addPass(pass: PassRecord): void {
    pass.label ||= `${pass.type} pass ${this.passes.length + 1}`;
    this.passes.push(pass);
    this.counts.add(pass.counts);
  }

  discardTimes(reason: string): void {
    this.disjoint = true;
    this.untimed = reason;
  }

  get timedPasses(): PassRecord[] {
    return this.untimed === undefined ? this.passes.filter(({ duration }) => duration !== undefined) : [];
  }

  get gpuTimeMs(): number | undefined {
    const timed = this.timedPasses;
    // The clock counts nanoseconds: further digits are only rounding.
    return timed.length > 0 ? Math.round(elapsed(timed) * 1e6) / 1e6 : undefined;
  }

  timing(): GpuTiming {
    const { supported, disjoint, gpuTimeMs } = this;
    const passes = this.timedPasses.map(describePass);
    if (gpuTimeMs === undefined)
      return { supported, disjoint, passes, reason: this.untimed ?? 'the frame ran no pass' };
    const total = (type: string): number => sum(passes.map((pass) => (pass.type === type ? pass.duration : 0)));
    const times = { totalGpuTime: gpuTimeMs, renderPassTime: total('render'), computePassTime: total('compute') };
    return { supported, disjoint, passes, gpuTimeMs, ...times };
  }
}
