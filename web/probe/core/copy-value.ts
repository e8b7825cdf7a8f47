// Copies a value as WebIDL reads it.
import schema from 'generated:webgpu';
import type { Shape } from '../../../api/schema';
import { interfaceOf } from '../../gpu/bare';

const members = new Map(Object.entries(schema.dictionaries).map(([name, each]) => [name, Object.entries(each)]));
/** Goes up whenever a copy uses up an iterator, which the browser then cannot read. */
export let iteratorsUsedUp = 0;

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
    if (!Array.isArray(value) && !ArrayBuffer.isView(value)) iteratorsUsedUp++;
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
