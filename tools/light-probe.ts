// What keeps the live probe small in an app's bundle, beyond what the app's own minifier can do.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import type { ApiSchema } from '../api/schema';
import { filesUnder } from './files';

const COPIED = ['RenderPipeline', 'ComputePipeline', 'PipelineLayout', 'BindGroupLayout', 'Sampler'];

/** The module `generated:webgpu`, with only what the live probe reads of it. */
export function liveSchemaModule({ dictionaries, formats }: ApiSchema): string {
  const kept = COPIED.map((name) => `GPU${name}Descriptor`);
  // Those that the probe does not name go by their number.
  const numberOf = (name: string): number => (kept.includes(name) ? kept.indexOf(name) : kept.push(name) - 1);
  const entries = [];
  for (const [index, name] of kept.entries()) {
    const members = JSON.stringify(dictionaries[name])
      .replace(/\{"dictionary":"(\w+)"\}/g, (_, inner: string) => `of(${numberOf(inner)})`)
      .replace(/"(number|string|boolean|other)"/g, '$1');
    entries.push(`${index < COPIED.length ? name : index}: ${members}`);
  }
  const blocks: Record<string, string[]> = {};
  for (const [name, { blockWidth, blockHeight, blockBytes }] of Object.entries(formats))
    if (!name.endsWith('-srgb')) (blocks[[blockWidth, blockHeight, blockBytes].join(' ')] ??= []).push(name);
  const rows = Object.entries(blocks).map(([block, names]) => `${block} ${names.join(' ')}`);
  return `const [number, string, boolean, other] = ['number', 'string', 'boolean', 'other'];
    const of = (number) => ({ dictionary: '' + number });
    export default {
      methods: Object.getOwnPropertyNames(globalThis).filter((owner) => owner.startsWith('GPU')).flatMap((owner) =>
        Object.entries(Object.getOwnPropertyDescriptors(globalThis[owner]?.prototype ?? {}))
          .flatMap(([name, { value }]) => (typeof value === 'function' ? { owner, name } : []))),
      dictionaries: { ${entries.join(', ')} },
      formats: Object.fromEntries('${rows.join()}'.split(',').flatMap((row) => {
        const [width, height, bytes, ...names] = row.split(' ');
        const block = { blockWidth: +width, blockHeight: +height, blockBytes: +bytes };
        return names.flatMap((name) => [[name, block], [name + '-srgb', block]]);
      })),
    };`;
}

/**
 * The members of our classes that may have shorter names. A name is left alone if it is also that of any type's member,
 * an object's key or a string, in our code or the platform's, since something outside may then know it.
 */
export function internalNames(sources: string[]): RegExp {
  const [members, known] = [new Set<string>(), new Set<string>()];
  const platform = [...filesUnder('node_modules/typescript/lib'), ...filesUnder('node_modules/@webgpu/types/dist')];
  const declarations = platform.filter((path) => /(lib\.(dom|es\w+)[\w.]*|index)\.d\.ts$/.test(path));
  for (const path of declarations)
    for (const [, name = ''] of readFileSync(path, 'utf8').matchAll(/^\s*(?:readonly )?(\w+)[?(:<]/gm)) known.add(name);
  const visit = (node: ts.Node): void => {
    const { name } = node as { name?: ts.Node };
    const isMember = ts.isClassLike(node.parent ?? node) || (ts.isParameter(node) && node.modifiers !== undefined);
    const isKey = ts.isTypeElement(node) || ts.isObjectLiteralElement(node) || ts.isJsxAttribute(node);
    if (name && ts.isIdentifier(name) && (isMember || isKey)) (isMember ? members : known).add(name.text);
    if (ts.isStringLiteralLike(node) && !ts.isLiteralTypeNode(node.parent)) known.add(node.text);
    ts.forEachChild(node, visit);
  };
  for (const path of [...sources, 'web/probe/live/api.ts', 'web/probe/live/results.ts']) {
    if (/^web\//.test(path)) visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true));
  }
  return new RegExp(`^(${[...members].filter((name) => !known.has(name)).join('|')})$`);
}
