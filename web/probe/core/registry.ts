// What every probe keeps of a page's WebGPU devices and resources.
import type { Resource } from '../../gpu/regions';
import type { Hooks } from './hooks';
import { Tracked } from './tracked';

export interface ResourceState {
  device: GPUDevice;
  /** As the page asked for it, without the flags that we add. */
  usage: number;
  destroyed?: boolean;
}

/** Whether flags may be added to a descriptor's usage. One with no valid usage must still fail. */
export const isUsage = (usage: number): boolean => usage >= 1 && usage < 1 << 16;

/** A buffer's usage with what reading it back needs. MAP_READ allows no more. */
export const readableBufferUsage = (usage: number): number =>
  usage & GPUBufferUsage.MAP_READ ? usage : usage | GPUBufferUsage.COPY_SRC;

/** Lists the buffers, textures and query sets that it is given, until they are destroyed or collected. */
export class Registry<Details = unknown> extends Tracked<Resource, ResourceState & Details> {
  /** Of each queue or canvas context that it is told of. */
  readonly devices = new WeakMap<GPUQueue | GPUCanvasContext, GPUDevice>();
  readonly destroyedDevices = new WeakSet<GPUDevice>();

  followDestruction(hooks: Hooks): void {
    hooks.after('GPUDevice', 'destroy', (device: GPUDevice) => this.destroyedDevices.add(device));
    hooks.after('GPUBuffer GPUTexture GPUQuerySet', 'destroy', (resource: Resource) => {
      const state = this.get(resource);
      if (state) state.destroyed = true;
      this.retire(resource);
    });
  }

  /** Makes resources of these interfaces show the usage that the page asked for. */
  hideAddedUsage(hooks: Hooks, owners: string): void {
    const stateOf = this.get.bind(this);
    hooks.wrapGetter(owners, 'usage', (inner) => {
      return function (this: object): unknown {
        return stateOf(this)?.usage ?? inner.call(this);
      };
    });
  }
}
