// Copies a call's arguments as WebIDL reads them, since the page may change or reuse them as soon as the call returns.
import schema from 'generated:webgpu';
import type { MethodSchema, Shape } from '../../../api/schema';
import { interfaceOf } from '../../gpu/bare';
import type { Triple } from '../../gpu/regions';

export interface CopiedArguments {
  copy: unknown[];
  /** What to hand to the browser: the page's own, unless copying used up an iterator in them. */
  forBrowser: unknown[];
}

const members = new Map(Object.entries(schema.dictionaries).map(([name, each]) => [name, Object.entries(each)]));
let usedUpIterator = false;

function isIterable(value: object): value is Iterable<unknown> {
  return typeof (value as Partial<Iterable<unknown>>)[Symbol.iterator] === 'function';
}

function chooseFromUnion(options: Shape[], value: unknown): Shape {
  const having = (key: string): Shape | undefined => options.find((shape) => typeof shape === 'object' && key in shape);
  if (typeof value !== 'object' || value === null) {
    return options.find((shape) => shape !== 'other' && typeof shape === 'string') ?? 'other';
  }
  if (interfaceOf(value).startsWith('GPU')) return 'other';
  return (isIterable(value) ? having('sequence') : undefined) ?? having('dictionary') ?? 'other';
}

export function copyValue(shape: Shape, value: unknown): unknown {
  if (value === undefined || shape === 'other') return value;
  if (shape === 'boolean') return Boolean(value);
  if (shape === 'number') return Number(value);
  // eslint-disable-next-line @typescript-eslint/no-base-to-string -- this is how WebIDL converts
  if (shape === 'string') return value === null ? null : String(value);
  if ('union' in shape) return copyValue(chooseFromUnion(shape.union, value), value);
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return value;
  if ('sequence' in shape) {
    if (!isIterable(value)) return value;
    usedUpIterator ||= !Array.isArray(value) && !ArrayBuffer.isView(value);
    return Array.from(value, (element) => copyValue(shape.sequence, element));
  }
  if ('record' in shape) {
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copyValue(shape.record, each)]));
  }
  const copy: Record<string, unknown> = {};
  for (const [name, memberShape] of members.get(shape.dictionary) ?? []) {
    const member = (value as Record<string, unknown>)[name];
    const nullDictionary = member === null && typeof memberShape === 'object' && 'dictionary' in memberShape;
    if (member !== undefined) copy[name] = nullDictionary ? {} : copyValue(memberShape, member);
  }
  return copy;
}

/** A view of the bytes of a buffer or typed array. */
export function bytesOf(data: unknown): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data as ArrayBuffer);
}

/** Small copies share a buffer, since making one for each takes longer than the browser's own work on them. */
const shared = { bytes: new Uint8Array(1 << 14), used: 0 };

function copyOf(bytes: Uint8Array): Uint8Array {
  if (bytes.length > shared.bytes.length / 16) return bytes.slice();
  if (shared.used + bytes.length > shared.bytes.length)
    Object.assign(shared, { bytes: new Uint8Array(1 << 14), used: 0 });
  const start = shared.used;
  shared.bytes.set(bytes, start);
  return shared.bytes.subarray(start, (shared.used += bytes.length));
}

/** A copy of the part of `data` that is in use. `start` and `length` count elements; bytes where there are none. */
export function usedBytes(data: unknown, start: unknown, length: unknown): Uint8Array {
  if (start === undefined && length === undefined) return copyOf(bytesOf(data));
  const unit = (data as { BYTES_PER_ELEMENT?: number }).BYTES_PER_ELEMENT ?? 1;
  const from = Math.trunc(Number(start ?? 0)) * unit;
  return copyOf(
    bytesOf(data).subarray(from, length === undefined ? undefined : from + Math.trunc(Number(length)) * unit),
  );
}

function copySliced(method: MethodSchema, index: number, args: unknown[]): unknown[] | undefined {
  const offsets = method.name === 'setBindGroup';
  // Dynamic offsets are sliced only in the overload that has all five arguments.
  if (offsets && args.length < 5) return undefined;
  const bytes = usedBytes(args[index], args[index + 1], args[index + 2]);
  return [...args.slice(0, index), offsets ? Array.from(new Uint32Array(bytes.slice().buffer)) : bytes];
}

export function copyArguments(method: MethodSchema, args: unknown[]): CopiedArguments {
  usedUpIterator = false;
  const sliced = method.slicedArgument === undefined ? undefined : copySliced(method, method.slicedArgument, args);
  const copy = sliced ?? args.slice(0, method.shapes.length).map((arg, i) => copyValue(method.shapes[i] as Shape, arg));
  return { copy, forBrowser: usedUpIterator ? copy : args };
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
