// What the probe remembers about the page's objects. Nothing here outlives the object that it describes.
import type { MethodSchema } from '../../../api/schema';
import type { Resource } from '../../gpu/regions';
import { hiddenField } from '../core/hidden';
import { Registry } from '../core/registry';
import type { CommandLog } from './command-log';
import type { Origin } from './origins';

export interface Call {
  name: string;
  /** Absent for a step of ours, and where the arguments are no longer as the IDL has them. */
  method?: MethodSchema;
  self: object | undefined;
  args: unknown[];
  result?: object;
  /** On a finish call: all that its encoder recorded before it. */
  commands?: CommandLog;
  origin?: Origin;
}

/** The call that made each object. Its arguments keep the object's parts alive for as long as the object is. */
export const creations = hiddenField<Call>();

interface ResourceDetails {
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
export const resources = new Registry<ResourceDetails>();

export const liveResources = (): Resource[] => resources.list().map(([resource]) => resource);

export function nameOf(object: object, kind: string): string {
  const { label } = object as GPUObjectBase;
  return label ? `${kind} '${label}'` : `an unlabelled ${kind}`;
}
