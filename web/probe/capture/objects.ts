// What the probe remembers about the page's objects. Nothing here outlives the object that it describes.
import type { MethodSchema } from '../../../api/schema';
import type { Resource } from '../../gpu/regions';
import { hiddenField } from '../hidden';
import { Tracked } from '../tracked';
import type { CommandLog } from './command-log';
import { Unwatched } from './unwatched';

export interface Call {
  name: string;
  /** Absent for a step of ours, and where the arguments are no longer as the IDL has them. */
  method?: MethodSchema;
  self: object | undefined;
  args: unknown[];
  result?: object;
  /** On a finish call: all that its encoder recorded before it. */
  commands?: CommandLog;
  /** From stacks.ts. */
  stack?: string;
}

/** The call that made each object. Its arguments keep the object's parts alive for as long as the object is. */
export const creations = hiddenField<Call>();

export interface ResourceState {
  device: GPUDevice;
  /** As the page asked for it, without the flags that we add. */
  usage: number;
  destroyed: boolean;
  /** Of a buffer whose creation was valid, as far as its descriptor shows. */
  validSize?: number;
  /** Whether it is a buffer that is Unwatched while it can be used. */
  plain?: boolean;
  /** Whether it is a canvas's texture, which expires with its frame. */
  canvas?: boolean;
  /** The ranges handed out while the buffer is mapped for writing, by offset. */
  mappedRanges?: [number, ArrayBuffer][];
}

/** Lists every buffer, texture and query set that is neither destroyed nor collected, but no canvas's texture. */
export const resources = new Tracked<Resource, ResourceState>();
export const queueDevices = new WeakMap<GPUQueue, GPUDevice>();

export const liveResources = (): Resource[] => resources.list().map(([resource]) => resource);

export function markDestroyed(resource: Resource): void {
  const state = resources.get(resource);
  if (!state) return;
  state.destroyed = true;
  resources.retire(resource);
  Unwatched.set(resource, false);
}

export function markUnmapped(buffer: GPUBuffer): void {
  const state = resources.get(buffer);
  if (!state) return;
  state.mappedRanges = undefined;
  if (state.plain) Unwatched.set(buffer, !state.destroyed);
}

export function nameOf(object: object, kind: string): string {
  const { label } = object as GPUObjectBase;
  return label ? `${kind} '${label}'` : `an unlabelled ${kind}`;
}
