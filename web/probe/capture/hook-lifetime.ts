// Follows mapping and destruction.
import type { Resource } from '../../gpu/regions';
import { hookAfter, hookMethod } from '../hooks';
import type { Controller } from './controller';
import { markDestroyed, markUnmapped, resources } from './objects';
import { isUsable } from './snapshots';

function hookMapping(controller: Controller): void {
  hookAfter('GPUBuffer', 'getMappedRange', (buffer: GPUBuffer, [offset], range: ArrayBuffer) => {
    const state = resources.get(buffer);
    if (state && state.usage & GPUBufferUsage.MAP_WRITE) state.mappedRanges ??= [];
    state?.mappedRanges?.push([Math.trunc(Number(offset ?? 0)), range]);
  });
  hookMethod('GPUBuffer', 'unmap', (inner) => {
    return function (this: GPUBuffer): void {
      const state = resources.get(this);
      const { recording } = controller;
      // Unmapping detaches the ranges.
      const written = recording && state?.mappedRanges?.map(([at, range]) => [at, new Uint8Array(range).slice()]);
      inner.call(this);
      markUnmapped(this);
      if (!recording || !written || !isUsable(this)) return;
      // A mapped buffer cannot be copied, so its earlier contents are taken with these writes already in them.
      recording.uploading(this);
      for (const args of written) recording.steps.push({ call: { name: 'writeMapped', self: this, args } });
    };
  });
}

export function hookLifetime(controller: Controller): void {
  hookMapping(controller);
  for (const owner of ['GPUBuffer', 'GPUTexture', 'GPUQuerySet']) {
    hookMethod(owner, 'destroy', (inner) => {
      return function (this: Resource): void {
        controller.recording?.destroying(this);
        controller.held?.snapshots.deferred.changing(this);
        inner.call(this);
        markDestroyed(this);
      };
    });
  }
  hookMethod('GPUDevice', 'destroy', (inner) => {
    return function (this: GPUDevice): void {
      controller.whenIdle(() => {
        inner.call(this);
        controller.deviceDestroyed(this);
      });
    };
  });
}
