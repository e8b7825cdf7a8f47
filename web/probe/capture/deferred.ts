// Large resources that the captured frames only read. Copying them aside would double a scene's memory on the GPU, so
// they are read piece by piece as the capture is saved, unless the page is about to change one first.
import type { PendingBytes, Readback } from '../../gpu/readback';
import { bytesIn, PIECE_BYTES, type Region, type Resource } from '../../gpu/regions';
import { LARGE_BYTES } from '../../gpu/staging';
import { creations, resources } from './objects';
import { visitCommands } from './resource-use';

export type Snapshot = { region: Region; bytes: PendingBytes }[];

export class Deferred {
  /** Of all that was ever deferred. */
  bytes = 0;
  /** For each resource, what copies the rest of it aside. */
  private readonly waiting = new Map<unknown, () => void>();

  /** Nothing if the resource is small, or could change in a way that no hook sees coming. */
  add(resource: Resource, regions: Region[], readback: Readback): Snapshot | undefined {
    const state = resources.get(resource);
    const sizes = regions.map((region) => bytesIn(resource, region));
    const total = sizes.reduce((sum, size) => sum + size, 0);
    const mappable = 'mapState' in resource && (state?.usage ?? 0) & GPUBufferUsage.MAP_WRITE;
    if (total < LARGE_BYTES || mappable || state?.canvas) return undefined;
    this.bytes += total;

    const pending: PendingBytes[] = [];
    /** Read, and not yet fetched. */
    let ahead = 0;
    const readMore = (mostBytes: number): void => {
      let end = pending.length;
      for (const limit = ahead + mostBytes; end < regions.length && ahead < limit; end++) ahead += sizes[end] ?? 0;
      const parts = regions.slice(pending.length, end).map((region) => [resource, region] as const);
      for (const piece of readback.read(parts, mostBytes < Infinity)) pending.push(piece);
      if (end === regions.length) this.waiting.delete(resource);
    };
    this.waiting.set(resource, () => readMore(Infinity));
    return regions.map((region, index) => ({
      region,
      bytes: (use) => {
        while (this.waiting.has(resource) && ahead <= 2 * PIECE_BYTES) readMore(PIECE_BYTES);
        ahead -= sizes[index] ?? 0;
        return (pending[index] as PendingBytes)(use);
      },
    }));
  }

  /** Call just before the page changes the resource, or destroys it. */
  changing(resource: unknown): void {
    this.waiting.get(resource)?.();
  }

  /** Call just before work that was not recorded, and so may change anything. */
  allChanging(): void {
    for (const copyAside of this.waiting.values()) copyAside();
  }

  /** Call just before a submit that comes after the captured frames. */
  submitting(buffers: GPUCommandBuffer[]): void {
    if (this.waiting.size === 0) return;
    const walked = new Set();
    for (const buffer of buffers) {
      const commands = creations.get(buffer)?.commands;
      if (!commands) return this.allChanging();
      visitCommands(commands, walked, (resource, access) => access !== 'read' && this.changing(resource));
    }
  }
}
