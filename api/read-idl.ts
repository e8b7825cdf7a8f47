// Joins the WebGPU IDL and api/table.ts into one schema.
import { readFileSync } from 'node:fs';
import { parse, type IDLRootType, type IDLTypeDescription, type OperationMemberType } from 'webidl2';
import { describeFormat } from './formats';
import type { ApiSchema, MethodSchema, Shape } from './schema';
import { extraIdl, roleOf, slicedArguments } from './table';

/** Gives a function that lists the definitions of one kind. */
export function readIdl(more = '') {
  const definitions = parse(readFileSync('node_modules/@webref/idl/webgpu.idl', 'utf8') + extraIdl + more);
  return <Type extends IDLRootType['type']>(type: Type) =>
    definitions.filter((definition) => definition.type === type) as Extract<IDLRootType, { type: Type }>[];
}

const all = readIdl();

function unionOf(shapes: Shape[]): Shape {
  const members = shapes.flatMap((shape) => (typeof shape === 'object' && 'union' in shape ? shape.union : [shape]));
  const distinct = [...new Map(members.map((shape) => [JSON.stringify(shape), shape])).values()];
  return distinct.length === 1 ? (distinct[0] as Shape) : { union: distinct };
}

function shapeOf(type: IDLTypeDescription): Shape {
  if (typeof type.idlType !== 'string') {
    const inner = (type.idlType as IDLTypeDescription[]).map(shapeOf);
    if (type.union) return unionOf(inner);
    return type.generic === 'record' ? { record: inner[1] as Shape } : { sequence: inner[0] as Shape };
  }
  const name = type.idlType;
  const alias = all('typedef').find((typedef) => typedef.name === name);
  if (alias) return shapeOf(alias.idlType);
  if (all('dictionary').some((dictionary) => dictionary.name === name)) return { dictionary: name };
  if (/String$|^PredefinedColorSpace$/.test(name) || all('enum').some((each) => each.name === name)) return 'string';
  if (/long|short|float|double/.test(name)) return 'number';
  return name === 'boolean' ? 'boolean' : 'other';
}

function membersOf(name: string): Record<string, Shape> {
  const members: Record<string, Shape> = {};
  for (const dictionary of all('dictionary').filter((each) => each.name === name)) {
    if (dictionary.inheritance) Object.assign(members, membersOf(dictionary.inheritance));
    for (const member of dictionary.members) members[member.name] = shapeOf(member.idlType);
  }
  return members;
}

function operationsOf(owner: string): OperationMemberType[] {
  const parts = [owner, ...all('includes').flatMap(({ target, includes }) => (target === owner ? [includes] : []))];
  return [...all('interface'), ...all('interface mixin')]
    .filter(({ name }) => parts.includes(name))
    .flatMap(
      ({ members }) =>
        (members as { type: string }[]).filter(({ type }) => type === 'operation') as OperationMemberType[],
    );
}

function describeMethod(owner: string, name: string, overloads: OperationMemberType[]): MethodSchema {
  const role = roleOf(owner, name);
  if (!role) throw new Error(`${owner}.${name} has no role: give it one in api/table.ts`);
  const shapes: Shape[][] = [];
  for (const overload of overloads) {
    overload.arguments.forEach((argument, index) => (shapes[index] ??= []).push(shapeOf(argument.idlType)));
  }
  const result = overloads[0]?.idlType?.idlType;
  const returned = typeof result === 'string' ? result : (result?.[0]?.idlType as string);
  const returns = all('interface').some((each) => each.name === returned) ? returned : undefined;
  return { owner, name, role, returns, shapes: shapes.map(unionOf), slicedArgument: slicedArguments[name] };
}

export function readSchema(): ApiSchema {
  const methods = [...new Set(all('interface').map(({ name }) => name))].flatMap((owner) => {
    const operations = operationsOf(owner);
    return [...new Set(operations.map(({ name }) => name ?? ''))].map((name) =>
      describeMethod(
        owner,
        name,
        operations.filter((operation) => operation.name === name),
      ),
    );
  });
  const formatNames = all('enum').find(({ name }) => name === 'GPUTextureFormat')?.values ?? [];
  return {
    methods,
    dictionaries: Object.fromEntries(all('dictionary').map(({ name }) => [name, membersOf(name)])),
    formats: Object.fromEntries(formatNames.map(({ value }) => [value, describeFormat(value)])),
  };
}
