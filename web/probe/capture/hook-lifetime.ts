// Follows mapping and destruction.
import type { Resource } from '../../gpu/regions';
import type { Hooks } from '../core/hooks';
import type { Controller } from './controller';
import { resources } from './objects';
import { isUsable } from './snapshots';
import { Unwatched } from './unwatched';

function hookMapping(hooks: Hooks, controller: Controller): void {
  hooks.after('GPUBuffer', 'getMappedRange', (buffer: GPUBuffer, [offset], range: ArrayBuffer) => {
    const state = resources.get(buffer);
    if (state && state.usage & GPUBufferUsage.MAP_WRITE) state.mappedRanges ??= [];
    state?.mappedRanges?.push([Math.trunc(Number(offset ?? 0)), range]);
  });
  hooks.around('GPUBuffer', 'unmap', (buffer: GPUBuffer) => {
    const state = resources.get(buffer);
    if (!state) return undefined;
    const { recording } = controller;
    // Unmapping detaches the ranges.
    const written = recording && state.mappedRanges?.map(([at, range]) => [at, new Uint8Array(range).slice()]);
    return () => {
      state.mappedRanges = undefined;
      if (state.plain) Unwatched.set(buffer, !state.destroyed);
      if (!recording || !written || !isUsable(buffer)) return;
      // A mapped buffer cannot be copied, so its earlier contents are taken with these writes already in them.
      recording.uploading(buffer);
      for (const args of written) recording.steps.push({ call: { name: 'writeMapped', self: buffer, args } });
    };
  });
}

export function hookLifetime(hooks: Hooks, controller: Controller): void {
  hookMapping(hooks, controller);
  resources.followDestruction(hooks);
  hooks.around('GPUBuffer GPUTexture GPUQuerySet', 'destroy', (resource: Resource) => {
    controller.recording?.destroying(resource);
    controller.held?.snapshots.deferred.changing(resource);
    Unwatched.set(resource, false);
  });
  hooks.wrap('GPUDevice', 'destroy', (inner) => {
    return function (this: GPUDevice): void {
      controller.whenIdle(() => void inner.call(this));
    };
  });
}
