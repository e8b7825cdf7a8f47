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

  get current(): FrameStats[] {
    return this.frames[this.latest];
  }

  add(stats: FrameStats): void {
    this.latest = familyOf(stats);
    if (this.current.push(stats) > KEPT_FRAMES) this.current.shift();
  }
}
