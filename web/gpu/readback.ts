// Copies parts of resources aside, at this point of the queue, to be fetched later.
import { bare, errorOf, submitCommands } from './bare';
import { aligned, ReadEncoder, type Layout, type Place } from './read-encoder';
import { PIECE_BYTES, type Region, type Resource } from './regions';
import { LARGE_BYTES, Stagings, type Staging } from './staging';

/** Lends the bytes to `use`, once. Rejects with the reason if they could not be read. */
export type PendingBytes = <T>(use: (bytes: Uint8Array) => T | Promise<T>) => Promise<T>;

interface Slot extends Layout {
  staging: Staging;
  offset: number;
}

export class Readback {
  /** Of the large parts read so far. */
  largeBytes = 0;
  private readonly stagings: Stagings;
  private current?: Staging;

  /** `stagingBytes` is how much small reads share one buffer. */
  constructor(
    private readonly device: GPUDevice,
    private readonly stagingBytes = PIECE_BYTES,
  ) {
    this.stagings = new Stagings(device);
  }

  /**
   * Reads regions, each within one layer, in one submit: they succeed or fail together. Those that are fetched `soon`
   * need no memory of their own.
   */
  read(parts: readonly (readonly [Resource, Region])[], soon = false): PendingBytes[] {
    if (soon) this.current = undefined;
    const slots: Slot[] = [];
    const reserve = (layout: Layout): Place => {
      const slot = this.reserve(layout, soon);
      slots.push(slot);
      return { buffer: slot.staging.buffer, offset: slot.offset };
    };
    const error = errorOf(this.device, () => {
      const { scratch } = submitCommands(this.device, (encoder) => {
        const reader = new ReadEncoder(this.device, encoder, reserve);
        for (const [resource, region] of parts) reader.read(resource, region);
        return reader;
      });
      for (const resource of scratch) bare(resource).destroy();
    });
    slots.forEach(({ staging }, index) => {
      const next = slots[index + 1]?.staging;
      if (next !== staging) staging.next ??= next;
      if (soon) this.stagings.map(staging).catch(() => undefined);
    });
    return parts.map((_, index) => async (use) => {
      const message = await error;
      if (message !== undefined) throw new Error(message);
      return this.lend(slots[index] as Slot, use);
    });
  }

  /** Frees what was never fetched. */
  release(): void {
    this.stagings.clear();
    this.current = undefined;
  }

  private reserve(layout: Layout, soon: boolean): Slot {
    const { stride, rows, alignment } = layout;
    const bytes = stride * rows;
    let staging = this.current;
    if (!staging || staging.mapped || aligned(staging.used, alignment) + bytes > staging.buffer.size) {
      // Sharing is for small reads: a large one would leave most of a shared buffer empty.
      const shared = bytes < this.stagingBytes / 4;
      const kind = soon ? 'brief' : bytes >= LARGE_BYTES ? 'large' : 'small';
      staging = this.stagings.add(shared ? this.stagingBytes : bytes, kind);
      if (kind === 'large') this.largeBytes += bytes;
      if (shared) this.current = staging;
    }
    const offset = aligned(staging.used, alignment);
    staging.used = offset + bytes;
    staging.unfetched++;
    return { ...layout, staging, offset };
  }

  private async lend<T>(slot: Slot, use: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
    const { staging, offset, rowBytes, stride, rows } = slot;
    let bytes = new Uint8Array(await this.stagings.map(staging), offset, stride * (rows - 1) + rowBytes);
    if (stride > rowBytes) {
      const padded = bytes;
      bytes = new Uint8Array(rowBytes * rows);
      for (let row = 0; row < rows; row++)
        bytes.set(padded.subarray(row * stride, row * stride + rowBytes), row * rowBytes);
    }
    const result = await use(bytes);
    if (--staging.unfetched === 0) this.stagings.remove(staging);
    return result;
  }
}
