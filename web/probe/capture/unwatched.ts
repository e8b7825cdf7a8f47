import { Existing } from '../core/hidden';

/**
 * Marks the objects through which the GPU writes nothing, and whose contents a recording copies as it starts, if they
 * have any: small buffers that are no storage, while they are neither mapped nor destroyed; samplers; and bind groups of
 * those. A class of its own, for the hot path.
 */
export class Unwatched extends Existing {
  #marked = true;

  static set(object: object, marked: boolean): void {
    if (#marked in object) object.#marked = marked;
    else if (marked) new Unwatched(object);
  }

  static has(object: unknown): boolean {
    return typeof object === 'object' && object !== null && #marked in object && object.#marked;
  }
}
