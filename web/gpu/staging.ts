// The buffers that hold what has been read until it is fetched.
import { bare, errorOf, submitCommands } from './bare';
import { PIECE_BYTES } from './regions';

export interface Staging {
  buffer: GPUBuffer;
  used: number;
  unfetched: number;
  /** The one that the same read fills after it. */
  next?: Staging;
  mapped?: Promise<ArrayBuffer>;
  /** The reused buffer that is mapped for it, unless it is small. */
  window?: GPUBuffer;
}

/**
 * A buffer that can be mapped takes its size again in memory shared between the browser's processes, and fresh memory
 * costs more than a copy. So from this size on, contents wait in plain buffers and pass through a few reused windows.
 */
export const LARGE_BYTES = 1 << 20;

export class Stagings {
  private readonly live = new Set<Staging>();
  private readonly freeWindows: GPUBuffer[] = [];

  constructor(private readonly device: GPUDevice) {}

  /** A `brief` one is about to be fetched, and so is a window itself. */
  add(size: number, kind: 'small' | 'large' | 'brief'): Staging {
    const usage = GPUBufferUsage.COPY_DST | (kind === 'large' ? GPUBufferUsage.COPY_SRC : GPUBufferUsage.MAP_READ);
    const window = kind === 'brief' ? this.takeWindow(size) : undefined;
    const staging = {
      buffer: window ?? bare(this.device).createBuffer({ size, usage }),
      used: 0,
      unfetched: 0,
      window,
    };
    this.live.add(staging);
    return staging;
  }

  map(staging: Staging): Promise<ArrayBuffer> {
    const mapped = (staging.mapped ??= this.mapNow(staging));
    // Reads are mostly taken in order, so the GPU's process maps the next while this one is used.
    const { next } = staging;
    if (next && this.live.has(next)) (next.mapped ??= this.mapNow(next)).catch(() => undefined);
    return mapped;
  }

  remove(staging: Staging): void {
    this.live.delete(staging);
    if (staging.buffer !== staging.window) bare(staging.buffer).destroy();
    if (!staging.window) return;
    bare(staging.window).unmap();
    this.freeWindows.push(staging.window);
  }

  clear(): void {
    for (const staging of this.live) this.remove(staging);
    for (const window of this.freeWindows.splice(0)) bare(window).destroy();
  }

  private async mapNow(staging: Staging): Promise<ArrayBuffer> {
    const { buffer } = staging;
    const size = Math.ceil(staging.used / 4) * 4;
    const failure =
      buffer.usage & GPUBufferUsage.MAP_READ ? undefined : errorOf(this.device, () => this.fillWindow(staging));
    const mappable = bare(staging.window ?? buffer);
    const [message] = await Promise.all([failure, mappable.mapAsync(GPUMapMode.READ, 0, size)]);
    if (message !== undefined) throw new Error(message);
    return mappable.getMappedRange(0, size);
  }

  private takeWindow(bytes: number): GPUBuffer {
    const fitting = this.freeWindows.findIndex(({ size }) => size >= bytes);
    const [free] = fitting < 0 ? [] : this.freeWindows.splice(fitting, 1);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    return free ?? bare(this.device).createBuffer({ size: Math.max(bytes, PIECE_BYTES), usage });
  }

  private fillWindow(staging: Staging): void {
    const { buffer } = staging;
    const window = (staging.window = this.takeWindow(buffer.size));
    submitCommands(this.device, (encoder) => encoder.copyBufferToBuffer(buffer, 0, window, 0, buffer.size));
  }
}
