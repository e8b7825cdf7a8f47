// Copies of resources' contents, taken on the GPU at one point of the queue.
import { bare, errorOf, interfaceOf, submitCommands } from '../../gpu/bare';
import { Readback, type PendingBytes } from '../../gpu/readback';
import { regionsOf, type Region, type Resource } from '../../gpu/regions';
import { Deferred, type Snapshot } from './deferred';
import { resources } from './objects';
import { uploadedBlocks } from './uploaded-blocks';

export const TRANSIENT_ATTACHMENT = 0x20;

/** Whether the queue can use the resource now. */
export function isUsable(resource: Resource): boolean {
  const state = resources.get(resource);
  if (!state || state.destroyed) return false;
  if (!('mapState' in resource)) return true;
  return resource.mapState === 'unmapped' && state.validSize !== undefined;
}

/** A readback buffer feeds nothing on the GPU, and a transient attachment holds nothing between passes. */
export function holdsContents(resource: Resource): boolean {
  const usage = resources.get(resource)?.usage ?? 0;
  return !(usage & ('mapState' in resource ? GPUBufferUsage.MAP_READ : TRANSIENT_ATTACHMENT));
}

export class Snapshots {
  readonly deferred = new Deferred();
  private readonly readbacks = new Map<GPUDevice, Readback>();
  private readonly shadows = new Map<GPUTexture, GPUTexture>();

  readback(device: GPUDevice): Readback {
    const readback = this.readbacks.get(device) ?? new Readback(device);
    this.readbacks.set(device, readback);
    return readback;
  }

  get largeBytes(): number {
    return [...this.readbacks.values()].reduce((total, { largeBytes }) => total + largeBytes, this.deferred.bytes);
  }

  /** `lazily` leaves large resources where they are for as long as they do not change. */
  take(wanted: readonly Resource[], into: Map<Resource, Snapshot>, when: 'now' | 'lazily'): void {
    // Buffers are many and known to be valid, so they share a submit. A bad texture must not spoil the others' copies.
    const batches = new Map<object, { readback: Readback; parts: [Resource, Region][]; snapshots: Snapshot[] }>();
    for (const resource of wanted) {
      const uploaded = uploadedBlocks(resource);
      if (uploaded) {
        into.set(resource, uploaded);
        continue;
      }
      const [device, regions] = [deviceOf(resource), regionsOf(resource)];
      const readback = this.readback(device);
      const deferred = when === 'lazily' ? this.deferred.add(resource, regions, readback) : undefined;
      const snapshot = deferred ?? [];
      into.set(resource, snapshot);
      if (deferred) continue;
      const key = interfaceOf(resource) === 'GPUBuffer' ? device : resource;
      const batch = batches.get(key) ?? { readback, parts: [], snapshots: [] };
      batches.set(key, batch);
      for (const region of regions) {
        batch.parts.push([this.shadows.get(resource as GPUTexture) ?? resource, region]);
        batch.snapshots.push(snapshot);
      }
    }
    for (const { readback, parts, snapshots } of batches.values()) {
      const pending = readback.read(parts);
      parts.forEach(([, region], i) => snapshots[i]?.push({ region, bytes: pending[i] as PendingBytes }));
    }
  }

  /** Keeps what a canvas texture holds now, since it will have expired by the time that the frame is known to be over. */
  keepCanvas(texture: GPUTexture): void {
    const device = deviceOf(texture);
    const size = [texture.width, texture.height];
    void errorOf(device, () => {
      const usage = GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
      const shadow = this.shadows.get(texture) ?? bare(device).createTexture({ size, format: texture.format, usage });
      this.shadows.set(texture, shadow);
      submitCommands(device, (encoder) => encoder.copyTextureToTexture({ texture }, { texture: shadow }, size));
    });
  }

  release(): void {
    for (const readback of this.readbacks.values()) readback.release();
    for (const shadow of this.shadows.values()) bare(shadow).destroy();
  }
}

function deviceOf(resource: Resource): GPUDevice {
  return resources.get(resource)?.device as GPUDevice;
}
