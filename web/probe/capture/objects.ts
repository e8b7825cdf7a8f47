// What the probe remembers about the page's objects. Nothing here outlives the object that it describes.
import type { MethodSchema } from '../../../api/schema';
import type { Resource } from '../../gpu/regions';
import type { CommandLog } from './command-log';
import { hiddenField } from './hidden';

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
  reference?: WeakRef<Resource>;
  /** Whether it is a canvas's texture, which expires with its frame. */
  canvas?: boolean;
  /** The ranges handed out while the buffer is mapped for writing, by offset. */
  mappedRanges?: [number, ArrayBuffer][];
}

export const resources = hiddenField<ResourceState>();
export const queueDevices = new WeakMap<GPUQueue, GPUDevice>();

const alive = new Set<WeakRef<Resource>>();
const forgotten = new FinalizationRegistry<WeakRef<Resource>>((reference) => alive.delete(reference));

export function addResource(resource: Resource, state: ResourceState): void {
  resources.set(resource, state);
  if (state.canvas) return;
  const reference = new WeakRef(resource);
  state.reference = reference;
  alive.add(reference);
  forgotten.register(resource, reference, reference);
}

export function markDestroyed(resource: Resource): void {
  const state = resources.get(resource);
  if (!state) return;
  state.destroyed = true;
  if (state.reference && alive.delete(state.reference)) forgotten.unregister(state.reference);
}

/** Every buffer, texture and query set that is neither destroyed nor collected. */
export function liveResources(): Resource[] {
  return [...alive].flatMap((reference) => reference.deref() ?? []);
}

export function nameOf(object: object, kind: string): string {
  const { label } = object as GPUObjectBase;
  return label ? `${kind} '${label}'` : `an unlabelled ${kind}`;
}
