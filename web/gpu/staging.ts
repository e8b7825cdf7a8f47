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
  /** What is mapped in its place, if it is large. */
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

  add(size: number, large: boolean): Staging {
    const usage = GPUBufferUsage.COPY_DST | (large ? GPUBufferUsage.COPY_SRC : GPUBufferUsage.MAP_READ);
    const staging = { buffer: bare(this.device).createBuffer({ size, usage }), used: 0, unfetched: 0 };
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
    bare(staging.buffer).destroy();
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
    const { size } = buffer;
    const failure =
      buffer.usage & GPUBufferUsage.MAP_READ ? undefined : errorOf(this.device, () => this.fillWindow(staging));
    const mappable = bare(staging.window ?? buffer);
    const [message] = await Promise.all([failure, mappable.mapAsync(GPUMapMode.READ, 0, size)]);
    if (message !== undefined) throw new Error(message);
    return mappable.getMappedRange(0, size);
  }

  private fillWindow(staging: Staging): void {
    const { buffer } = staging;
    const fitting = this.freeWindows.findIndex(({ size }) => size >= buffer.size);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const [free] = fitting < 0 ? [] : this.freeWindows.splice(fitting, 1);
    const window = free ?? bare(this.device).createBuffer({ size: Math.max(buffer.size, PIECE_BYTES), usage });
    staging.window = window;
    submitCommands(this.device, (encoder) => encoder.copyBufferToBuffer(buffer, 0, window, 0, buffer.size));
  }
}
