import type { FrameStats } from '../probe/live/results';

export type Family = 'webgl' | 'webgpu';
export const KEPT_FRAMES = 120;

export const familyOf = ({ api }: FrameStats): Family => (api === 'webgpu' ? api : 'webgl');

export function median(frames: FrameStats[], field: keyof FrameStats): number | undefined {
  // The time of a frame whose GPU time was discarded is only its CPU's.
  const timed = field === 'frameTimeMs' ? frames.filter(({ gpuTimeMs }) => gpuTimeMs !== undefined) : [];
  const values = (timed.length > 0 ? timed : frames)
    .map((frame) => frame[field])
    .filter((value) => typeof value === 'number');
  return values.sort((a, b) => a - b)[values.length >> 1];
}

/** The latest frames of each API. */
export class Recent {
  readonly frames: Record<Family, FrameStats[]> = { webgl: [], webgpu: [] };
  private latest: Family = 'webgpu';

  private lastAddedAt = 0;

  /** Whether the page has stopped drawing: no frame has come for a second, nor for three times its usual gap. */
  get isIdle(): boolean {
    const [before, last] = [this.current.at(-2), this.current.at(-1)];
    const gap = before && last ? last.timestamp - before.timestamp : 0;
    return last !== undefined && performance.now() - this.lastAddedAt > Math.max(1000, 3 * gap);
  }

  get current(): FrameStats[] {
    return this.frames[this.latest];
  }

  add(stats: FrameStats): void {
    [this.latest, this.lastAddedAt] = [familyOf(stats), performance.now()];
    if (this.current.push(stats) > KEPT_FRAMES) this.current.shift();
  }
}
