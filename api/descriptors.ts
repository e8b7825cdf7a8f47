// The C++ classes for the dictionaries that stored calls take. src/webgpu/model/descriptors.hpp says how they are used.
import type { Argument, FieldType, IDLTypeDescription, OperationMemberType } from 'webidl2';
import { capitalised } from './operations';
import { readIdl } from './read-idl';
import { ownTypes, storedIdl } from './table';

const all = readIdl(storedIdl);
const cppName = (name: string): string => name.replace(/^GPU|Descriptor/g, '');

interface CppType {
  name: string;
  /** Makes one from a Value, which `$` stands for. `fallback` stands for what an absent one gives. */
  read: string;
  /** What it is set from, and what it is changed in place through. */
  given: string;
  edit?: string;
}

const scalar = (name: string, read: string): CppType => ({ name, read: `$.${read}`, given: `Given<${name}>` });
const wrapper = (name: string, given: string, edit?: string): CppType => ({ name, read: `${name}($)`, given, edit });

const scalars: Record<string, CppType> = {
  boolean: scalar('bool', 'flag(fallback)'),
  'unsigned short': scalar('uint32_t', 'u32(fallback)'),
  'unsigned long': scalar('uint32_t', 'u32(fallback)'),
  'unsigned long long': scalar('uint64_t', 'u64(fallback)'),
  long: scalar('double', 'number(fallback)'),
  float: scalar('double', 'number(fallback)'),
  DOMString: scalar('std::string_view', 'text(fallback)'),
  USVString: scalar('std::string_view', 'text(fallback)'),
};
const anyValue: CppType = { name: 'const Value&', read: '$', given: 'Value' };
const isInterface = ({ idlType }: IDLTypeDescription): boolean => all('interface').some(({ name }) => name === idlType);

/** In the order of their first use, so each comes after those that it holds. */
const classes = new Map<string, { base: string; own: FieldType[]; members: FieldType[] }>();

function addClass(name: string): FieldType[] {
  const parts = all('dictionary').filter((dictionary) => dictionary.name === name);
  const base = parts[0]?.inheritance;
  const own = parts.flatMap(({ members }) => members);
  const members = [...(base ? addClass(base) : []), ...own];
  for (const member of own) cppType(member.idlType);
  classes.set(cppName(name), { base: base ? cppName(base) : 'Dictionary', own, members });
  return members;
}

function cppType(type: IDLTypeDescription): CppType {
  if (typeof type.idlType !== 'string') {
    const inner = type.idlType as [IDLTypeDescription, ...IDLTypeDescription[]];
    if (type.generic === 'record') return { name: 'const Dict&', read: '$.members()', given: 'Given<Dict>' };
    const { name } = inner.map(cppType)[0] as CppType;
    if (!type.union) return wrapper(`List<${name}>`, `GivenList<${name}>`, `EditList<${name}>`);
    return inner.every(isInterface) ? scalar('ObjectId', 'object()') : anyValue;
  }
  const name = type.idlType;
  const isDictionary = (wanted: string): boolean => all('dictionary').some((each) => each.name === wanted);
  if (ownTypes[name]) return { ...scalar(ownTypes[name], ''), read: `${ownTypes[name]}::from($)` };
  const alias = all('typedef').find((typedef) => typedef.name === name);
  if (alias) return cppType(alias.idlType);
  if (all('enum').some((each) => each.name === name))
    return { ...scalar(cppName(name), 'text(fallback)'), given: cppName(name) };
  if (isDictionary(`${name}Descriptor`)) return wrapper(`Id<${cppName(name)}>`, 'Given<ObjectId>');
  if (!isDictionary(name)) return scalars[name] ?? anyValue;
  addClass(name);
  return wrapper(cppName(name), `${cppName(name)}::New`, `${cppName(name)}::Edit`);
}

/** A member with no default in the IDL takes one from its caller. */
function getter({ name, idlType, default: preset }: FieldType | Argument, value: string): string {
  const type = cppType(idlType);
  const literal =
    preset && 'value' in preset && (preset.type === 'string' ? `"${preset.value}"` : String(preset.value));
  const isChoice = type.given === type.name;
  const parameter = !preset && type.read.includes('fallback') ? `${type.name} fallback = {}` : '';
  const fallback = literal || (isChoice ? 'fallback.text()' : 'fallback');
  return `${type.name} ${name}(${parameter}) const { return ${type.read.replace('fallback', fallback).replace('$', value)}; }`;
}

function setters({ name, idlType }: FieldType): string[] {
  const [type, Name] = [cppType(idlType), capitalised(name)];
  return [
    `void set${Name}(const ${type.given}& given) { set("${name}", given); }`,
    classes.has(type.name) ? `void set${Name}(${type.name} given) { set("${name}", given); }` : '',
    type.edit ? `${type.edit} edit${Name}() { return ${type.edit}(editValue().at("${name}")); }` : '',
    `void erase${Name}() { editValue().erase("${name}"); }`,
  ];
}

const struct = (head: string, lines: string[]): string =>
  `struct ${head} {\n  ${lines.filter(Boolean).join('\n  ')}\n};\n`;

function constants(): string[] {
  const words = (name: string): string[] => name.toLowerCase().split('_');
  return all('namespace').map(({ name, members }) => {
    const flags = (members as unknown as { name: string; value: { value: string } }[]).map(
      (flag) => `k${words(flag.name).map(capitalised).join('')} = ${flag.value.value}`,
    );
    const space = cppName(name).replace(/\B[A-Z]/g, '_$&');
    return `namespace ${space.toLowerCase()} { constexpr uint32_t ${flags.join(', ')}; }\n`;
  });
}

/** `stored` names the methods whose calls a flat stream holds. */
export function descriptorClasses(stored: string[]): { flags: string; views: string; edits: string } {
  const methods = [...all('interface'), ...all('interface mixin')]
    .flatMap(({ members }) => members as OperationMemberType[])
    .filter(({ type, name }) => type === 'operation' && stored.includes(name ?? ''))
    .filter((method) => method.arguments.map(({ idlType }) => cppType(idlType)).some(({ name }) => classes.has(name)));
  for (const { name } of all('dictionary').filter((each) => storedIdl.includes(each.name))) addClass(name);
  const opTaking = (name: string): string => {
    const taker = methods.find(
      ({ arguments: [first, second] }) => first && !second && cppType(first.idlType).name === name,
    );
    return taker ? `static constexpr Op kOp = Op::${taker.name};` : '';
  };
  const views = [
    ...all('enum').map(({ name, values }) => {
      const list = `inline constexpr const char* k${cppName(name)}Names[] = {${values.map(({ value }) => `"${value}"`).join(', ')}};`;
      return `${list}\nusing ${cppName(name)} = Choice<k${cppName(name)}Names>;\n`;
    }),
    ...all('dictionary').map(({ name }) => `struct ${cppName(name)};\n`),
    ...[...classes].map(([name, { base, own }]) =>
      struct(`${name} : ${base}`, [
        `using ${base}::${base}; struct New; struct Edit; using Copy = CopyOf<${name}>;`,
        opTaking(name) || (opTaking(base) && `private: using ${base}::kOp; public:`),
        opTaking(name) && `explicit ${name}(const Call& call) : ${name}(call.arg(0)) {}`,
        ...own.map((member) => getter(member, `value()["${member.name}"]`)),
        ...own.map((member) => `bool has${capitalised(member.name)}() const { return value().has("${member.name}"); }`),
      ]),
    ),
    ...methods
      .filter((method) => method.arguments.length > 1)
      .map(({ name, arguments: list }) =>
        struct(capitalised(name ?? ''), [
          'const Call& call;',
          ...list.map((each, index) => getter(each, `call.arg(${index})`)),
        ]),
      ),
  ];
  const edits = [...classes].flatMap(([name, { members }]) => [
    struct(`${name}::New`, [
      opTaking(name),
      ...members.map((member) => `${cppType(member.idlType).given} ${member.name};`),
      `operator Value() const { return givenMembers({${members.map((each) => `{"${each.name}", ${each.name}}`).join(', ')}}); }`,
    ]),
    struct(`${name}::Edit : Editable<${name}>`, ['using Editable::Editable;', ...members.flatMap(setters)]),
  ]);
  return { flags: constants().join(''), views: views.join(''), edits: edits.join('') };
}
