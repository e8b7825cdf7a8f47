// The JSON Schema of the results. It allows members that it does not know, since later releases add some.
import type { Declaration, ResultType } from './result-types';

type Schema = Record<string, unknown>;

const whole = { type: 'integer', minimum: 0 };
const scalars: Record<string, Schema> = {
  ...Object.fromEntries(['number', 'string', 'boolean', 'null', 'object'].map((type) => [type, { type }])),
  Count: whole,
  Id: whole,
  Numbers: { type: 'array', items: { anyOf: [{ type: 'number' }, { type: 'string' }] } },
  Scalars: { anyOf: [{ type: 'number' }, { type: 'string' }, { type: 'array' }] },
};

/** With what `roots` need of the declarations. Where two have one name, the first counts. */
export function schemaOf(declarations: Declaration[], roots: string[]): Schema {
  const definitions: Record<string, Schema> = {};

  function refer(name: string): Schema {
    const declaration = declarations.find((each) => each.name === name);
    if (!declaration) throw new Error(`api/results uses the type ${name}, but does not declare it`);
    definitions[name] ??= { description: declaration.comment, ...convert(declaration.type) };
    return { $ref: `#/$defs/${name}` };
  }

  /** The members that an object always has. */
  function requiredIn(type: ResultType): string[] {
    if (type.kind === 'named' && type.name !== 'Maybe')
      return requiredIn(declarations.find(({ name }) => name === type.name)!.type);
    if (type.kind !== 'object') return [];
    return type.parts.flatMap((part) => ('kind' in part ? requiredIn(part) : part.optional ? [] : [part.name]));
  }

  function convert(type: ResultType): Schema {
    if (type.kind === 'words') return { enum: type.words };
    if (type.kind === 'object') {
      const fields = type.parts.flatMap((part) => ('kind' in part ? [] : [part]));
      const spread = type.parts.flatMap((part) => ('kind' in part ? [convert(part)] : []));
      return {
        type: 'object',
        allOf: spread.length > 0 ? spread : undefined,
        properties: Object.fromEntries(
          fields.map((field) => [field.name, { description: field.comment, ...convert(field.type) }]),
        ),
        required: fields.filter(({ optional }) => !optional).map(({ name }) => name),
      };
    }
    const of = type.of.map(convert);
    if (type.kind === 'tuple') return { type: 'array', prefixItems: of, minItems: of.length, items: false };
    if (type.kind !== 'named') return { anyOf: of };
    if (type.name === 'Array') return { type: 'array', items: of[0] };
    if (type.name === 'Record') return { type: 'object', additionalProperties: of[1] };
    if (type.name === 'NonEmpty' || type.name === 'Raw') return of[0]!;
    if (type.name !== 'Maybe') return scalars[type.name] ?? refer(type.name);
    return { if: { anyOf: requiredIn(type.of[0]!).map((name) => ({ required: [name] })) }, then: of[0] };
  }

  roots.forEach(refer);
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'What framescope prints. The output of COMMAND --json is #/$defs/Commands/properties/COMMAND.',
    $defs: definitions,
  };
}
