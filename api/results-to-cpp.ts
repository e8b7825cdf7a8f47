// The C++ form of the results: plain structs, and the functions that write each as JSON.
import type { Declaration, Field, ResultType } from './result-types';

const scalars: Record<string, string> = {
  number: 'double',
  string: 'std::string',
  boolean: 'bool',
  Count: 'uint64_t',
  Id: 'uint32_t',
  Numbers: 'Numbers',
  Scalars: 'Scalars',
  Raw: 'Raw',
};
const reserved = new Set(['default']);
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export function cppOf(declarations: Declaration[]): { header: string; source: string } {
  const [types, writers, done] = [[] as string[], [] as string[], new Set<string>()];

  /** A type with no name of its own is called `hint`, after the struct and member that hold it. */
  function nameOf(type: ResultType, hint: string): string {
    if (type.kind === 'words') return 'std::string';
    if (type.kind === 'object') return declare({ name: hint, type });
    if (type.kind !== 'named') throw new Error(`${hint} is a ${type.kind}, which C++ cannot hold: use Maybe or Raw`);
    if (type.name in scalars) return scalars[type.name]!;
    const inner = type.of.map((each) => nameOf(each, hint)).at(-1);
    if (type.name === 'Array') return `std::vector<${inner}>`;
    if (type.name === 'Record') return `ByName<${inner}>`;
    if (type.name === 'Maybe') return `std::optional<${inner}>`;
    if (type.name === 'NonEmpty') return inner!;
    const declaration = declarations.find(({ name }) => name === type.name);
    if (!declaration) throw new Error(`${hint} has the type ${type.name}, which api/results does not declare`);
    return declare(declaration);
  }

  /** The member's declaration, and the statement that writes it. */
  function memberOf(part: Field | ResultType, owner: string): [string, string] {
    if ('kind' in part) {
      const type = nameOf(part, owner);
      const name = type.replace(/^.*<|>$/g, '').replace(/^./, (first) => first.toLowerCase());
      return [`${type} ${name};`, `write(json, result.${name});`];
    }
    const name = reserved.has(part.name) ? `${part.name}Value` : part.name;
    const type = nameOf(part.type, owner + capitalised(part.name).replace(/(?<=[^s])s$/, ''));
    const sparse = part.type.kind === 'named' && part.type.name === 'NonEmpty';
    const held = part.optional && !sparse ? `std::optional<${type}>` : type;
    const put = `write(member(json, "${part.name}"), result.${name});`;
    return [`${held} ${name}{};`, part.optional ? `if (isPresent(result.${name})) ${put}` : put];
  }

  function declare({ name, type }: Declaration): string {
    if (done.has(name)) return name;
    done.add(name);
    if (type.kind === 'words') {
      types.push(
        `enum class ${name} { ${type.words.map(capitalised).join(', ')} };`,
        `std::string_view nameOf(${name} value);`,
      );
      const words = `std::array{${type.words.map((word) => `"${word}"`).join(', ')}}`;
      writers.push(`std::string_view nameOf(${name} value) { return ${words}[static_cast<size_t>(value)]; }`);
    } else if (type.kind === 'object') {
      const members = type.parts.map((part) => memberOf(part, name));
      const signature = `void write(Json& json, const ${name}& result)`;
      types.push(`struct ${name} {\n${members.map(([held]) => `  ${held}\n`).join('')}};`, `${signature};`);
      writers.push(`${signature} {\n  beginObject(json);\n${members.map(([, put]) => `  ${put}\n`).join('')}}`);
    } else {
      types.push(`using ${name} = ${nameOf(type, name)};`);
    }
    return name;
  }

  declarations.forEach(declare);
  const inNamespace = (lines: string[]): string => `namespace framescope::results {\n${lines.join('\n')}\n}\n`;
  return { header: `#pragma once\n#include "results/forms.hpp"\n${inNamespace(types)}`, source: inNamespace(writers) };
}
