// Joins the IDL of WebGL 1, WebGL 2 and their extensions with api/webgl/table.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { parse, type IDLInterfaceMemberType, type IDLTypeDescription } from 'webidl2';
import { formatsOf } from './formats';
import type { Kind, Method, WebGlSchema } from './schema';
import { extraIdl, roleOf } from './table';

const FOLDER = 'node_modules/@webref/idl';
const files = readdirSync(FOLDER).filter((name) => /^(webgl[12]\.|(ANGLE|EXT|KHR|OES|OVR|WEBGL)_)/.test(name));

const members = parse(files.map((name) => readFileSync(`${FOLDER}/${name}`, 'utf8')).join('') + extraIdl).flatMap(
  (definition) => {
    if (definition.type !== 'interface' && definition.type !== 'interface mixin') return [];
    const extension = definition.name.startsWith('WebGL') ? '' : definition.name;
    return (definition.members as IDLInterfaceMemberType[]).map((member) => ({ extension, member }));
  },
);

/** Core constants come first. */
export const constants: Record<string, number> = Object.fromEntries(
  members
    .toSorted((a, b) => Number(a.extension !== '') - Number(b.extension !== ''))
    .flatMap(({ member }) =>
      member.type === 'const' ? [[member.name, Number((member.value as { value: string }).value)]] : [],
    ),
);

const namesIn = ({ idlType }: IDLTypeDescription): string =>
  typeof idlType === 'string' ? idlType : (idlType as IDLTypeDescription[]).map(namesIn).join(' ');

function kindOf(type: IDLTypeDescription): Kind {
  const names = namesIn(type);
  if (names === 'Float32List') return 'floats';
  if (names.startsWith('Int32')) return 'ints';
  if (names.startsWith('Uint32') || (type.generic === 'sequence' && names === 'GLenum')) return 'uints';
  if (names === 'WebGLUniformLocation') return 'location';
  if (names.startsWith('WebGL')) return 'object';
  if (names === 'GLboolean') return 'boolean';
  return /^GL|long$/.test(names) ? 'number' : 'other';
}

export function readWebGlSchema(): WebGlSchema {
  const methods = new Map<string, Method>();
  for (const { extension, member } of members) {
    if (member.type !== 'operation' || !member.name) continue;
    const { name } = member;
    const role = roleOf(name);
    if (!role) throw new Error(`WebGL's ${name} has no role: give it one in api/webgl/table.ts`);
    const kinds = member.arguments.map(({ idlType }) => kindOf(idlType));
    const argumentNames = member.arguments.map((each) => each.name + (each.idlType.idlType === 'GLenum' ? ':' : ''));
    if (kinds.length >= (methods.get(name)?.kinds.length ?? 0))
      methods.set(name, { name, stored: name, extension, role, kinds, argumentNames: argumentNames.join(' ') });
  }
  for (const method of methods.values()) {
    const core = method.name.replace(/(ANGLE|OES|WEBGL)$/, '');
    if (methods.has(core)) method.stored = core;
  }
  return { methods: [...methods.values()], formats: formatsOf(constants) };
}
