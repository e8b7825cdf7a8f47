// Copies parts of resources aside, at this point of the queue, to be fetched later. Shared by the probe and the player.
import { bare, errorOf, interfaceOf, submitCommands } from './bare';
import { loadSamples } from './load-samples';
import { needsShader, PIECE_BYTES, rowsOf } from './regions';
import type { BufferRegion, Region, Resource, TextureRegion } from './regions';
import { LARGE_BYTES, Stagings, type Staging } from './staging';

/** Lends the bytes to `use`, once. Rejects with the reason if they could not be read. */
export type PendingBytes = <T>(use: (bytes: Uint8Array) => T | Promise<T>) => Promise<T>;

interface Slot {
  staging: Staging;
  offset: number;
  rowBytes: number;
  stride: number;
  rows: number;
}

const aligned = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

export class Readback {
  /** Of the large parts read so far. */
  largeBytes = 0;
  private readonly stagings: Stagings;
  private soon = false;
  private current?: Staging;
  private scratch: GPUBuffer[] = [];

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
    this.soon = soon;
    if (soon) this.current = undefined;
    const slots: Slot[] = [];
    const error = errorOf(this.device, () => {
      submitCommands(this.device, (encoder) => {
        for (const [resource, region] of parts) slots.push(this.encode(encoder, resource, region));
      });
      for (const buffer of this.scratch.splice(0)) bare(buffer).destroy();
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

  private encode(encoder: GPUCommandEncoder, resource: Resource, region: Region): Slot {
    if ('mipLevel' in region) return this.encodeTexture(encoder, resource as GPUTexture, region);
    if (interfaceOf(resource) === 'GPUBuffer') return this.encodeBuffer(encoder, resource as GPUBuffer, region);
    const resolved = this.scratchBuffer(region.size, GPUBufferUsage.QUERY_RESOLVE);
    encoder.resolveQuerySet(resource as GPUQuerySet, region.offset / 8, region.size / 8, resolved, 0);
    return this.encodeBuffer(encoder, resolved, { offset: 0, size: region.size });
  }

  private encodeBuffer(encoder: GPUCommandEncoder, buffer: GPUBuffer, { offset, size }: BufferRegion): Slot {
    const slot = this.reserve(size, size, 1, 4);
    encoder.copyBufferToBuffer(buffer, offset, slot.staging.buffer, slot.offset, size);
    return slot;
  }

  private encodeTexture(encoder: GPUCommandEncoder, texture: GPUTexture, region: TextureRegion): Slot {
    const { mipLevel, aspect, origin, size } = region;
    const rows = rowsOf(texture, aspect, size);
    if (needsShader(texture, aspect)) {
      const loaded = this.scratchBuffer(rows.bytes * rows.count, GPUBufferUsage.STORAGE);
      loadSamples(this.device, encoder, texture, region, loaded);
      return this.encodeBuffer(encoder, loaded, { offset: 0, size: loaded.size });
    }
    const slot = this.reserve(rows.bytes, aligned(rows.bytes, 256), rows.count, 512);
    const destination = { buffer: slot.staging.buffer, offset: slot.offset, bytesPerRow: slot.stride };
    if (texture.format.startsWith('depth') || texture.format === 'stencil8') {
      this.copyDepthOrStencil(encoder, texture, region, slot);
    } else {
      encoder.copyTextureToBuffer({ texture, mipLevel, aspect, origin }, destination, size);
    }
    return slot;
  }

  /** Such a copy must cover the whole layer, so the layer goes to a buffer and the wanted rows are taken from there. */
  private copyDepthOrStencil(encoder: GPUCommandEncoder, texture: GPUTexture, region: TextureRegion, slot: Slot): void {
    const { mipLevel, aspect, origin } = region;
    const size = [texture.width, texture.height].map((length) => Math.max(1, length >> mipLevel));
    const layer = this.scratchBuffer(slot.stride * (size[1] ?? 1), GPUBufferUsage.COPY_DST);
    const source = { texture, mipLevel, aspect, origin: [0, 0, origin[2]] };
    encoder.copyTextureToBuffer(source, { buffer: layer, bytesPerRow: slot.stride }, size);
    encoder.copyBufferToBuffer(
      layer,
      origin[1] * slot.stride,
      slot.staging.buffer,
      slot.offset,
      slot.rows * slot.stride,
    );
  }

  private scratchBuffer(size: number, usage: number): GPUBuffer {
    const buffer = bare(this.device).createBuffer({ size, usage: usage | GPUBufferUsage.COPY_SRC });
    this.scratch.push(buffer);
    return buffer;
  }

  private reserve(rowBytes: number, stride: number, rows: number, alignment: number): Slot {
    const bytes = stride * rows;
    let staging = this.current;
    if (!staging || staging.mapped || aligned(staging.used, alignment) + bytes > staging.buffer.size) {
      // Sharing is for small reads: a large one would leave most of a shared buffer empty.
      const shared = bytes < this.stagingBytes / 4;
      const kind = this.soon ? 'brief' : bytes >= LARGE_BYTES ? 'large' : 'small';
      staging = this.stagings.add(shared ? this.stagingBytes : bytes, kind);
      if (kind === 'large') this.largeBytes += bytes;
      if (shared) this.current = staging;
    }
    const offset = aligned(staging.used, alignment);
    staging.used = offset + bytes;
    staging.unfetched++;
    return { staging, offset, rowBytes, stride, rows };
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
