// Copies a call's arguments, since the page may change or reuse them as soon as the call returns.
import schema from 'generated:webgpu';
import type { MethodSchema, Shape } from '../../../api/schema';
import type { Triple } from '../../gpu/regions';
import { copyValue, iteratorsUsedUp } from '../core/copy-value';
import { PageException } from '../core/hooks';

export const methodNamed = (wanted: string): MethodSchema =>
  schema.methods.find(({ name }) => name === wanted) as MethodSchema;

/** A view of the bytes of a buffer or typed array. */
export function bytesOf(data: unknown): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data as ArrayBuffer);
}

/** The part of `data` that is in use. `start` and `length` count elements; bytes where there are none. */
export function usedBytes(data: unknown, start: unknown, length: unknown): Uint8Array {
  if (start === undefined && length === undefined) return bytesOf(data);
  const unit = (data as { BYTES_PER_ELEMENT?: number }).BYTES_PER_ELEMENT ?? 1;
  const from = Math.trunc(Number(start ?? 0)) * unit;
  return bytesOf(data).subarray(from, length === undefined ? undefined : from + Math.trunc(Number(length)) * unit);
}

function copySliced(method: MethodSchema, index: number, args: unknown[]): unknown[] | undefined {
  const offsets = method.name === 'setBindGroup';
  // Dynamic offsets are sliced only in the overload that has all five arguments.
  if (offsets && args.length < 5) return undefined;
  const bytes = usedBytes(args[index], args[index + 1], args[index + 2]).slice();
  return [...args.slice(0, index), offsets ? Array.from(new Uint32Array(bytes.buffer)) : bytes];
}

/** Where copying uses up an iterator in `args`, it puts the copy there for the browser to read. */
export function copyArguments(method: MethodSchema, args: unknown[]): unknown[] {
  const usedUpBefore = iteratorsUsedUp;
  try {
    const sliced = method.slicedArgument === undefined ? undefined : copySliced(method, method.slicedArgument, args);
    const copy =
      sliced ?? args.slice(0, method.shapes.length).map((arg, i) => copyValue(method.shapes[i] as Shape, arg));
    if (iteratorsUsedUp > usedUpBefore) args.splice(0, Infinity, ...copy);
    return copy;
  } catch (cause) {
    throw iteratorsUsedUp > usedUpBefore ? new PageException(method.name, { cause }) : cause;
  }
}

/** How many leading arguments hold nothing that the page could change later, and so need no copy. */
export function unchangingArguments({ shapes, slicedArgument }: MethodSchema): number {
  const changing = shapes.findIndex((shape, index) => typeof shape === 'object' || index === slicedArgument);
  return changing < 0 ? Infinity : changing;
}

/** A copied GPUExtent3D as three numbers. */
export function extentOf(value: unknown): Triple {
  const { width, height, depthOrArrayLayers } = value as GPUExtent3DDict;
  const [x, y = 1, z = 1] = Array.isArray(value) ? (value as number[]) : [width, height, depthOrArrayLayers];
  return [Math.trunc(x ?? 0), Math.trunc(y), Math.trunc(z)];
}

/** A copied GPUOrigin3D as three numbers. */
export function originOf(value: unknown): Triple {
  const origin = (value ?? {}) as GPUOrigin3DDict;
  const [x = 0, y = 0, z = 0] = Array.isArray(value) ? (value as number[]) : [origin.x, origin.y, origin.z];
  return [Math.trunc(x), Math.trunc(y), Math.trunc(z)];
}
