// Which of three.js's nodes made each line of a generated shader, and for which feature of the material.
import { hiddenField } from '../core/hidden';
import { type HeldStack, holdStackAbove, isProbes, levelsIn } from '../core/stacks';
import type { Engines, GeneratedLine } from './engines';

interface ShaderNode {
  constructor: { type?: string };
}

interface Builder {
  chaining: ShaderNode[];
  shaderStage: string;
  buildStage: string;
  vertexShader?: string;
  fragmentShader?: string;
  computeShader?: string;
}

/** By stage and then by a line's text: the nodes behind it. */
type Lines = Map<string, Map<string, ShaderNode[]>>;

/** The page's own call is a few levels up from a node's constructor. */
const NODE_DEPTH = 12;
const MOST_NODES_OF_LINE = 40;
const MOST_SHADERS = 1000;

const FEATURES: [RegExp, string][] = [
  [/Shadow/, 'shadows'],
  [/Environment|PMREM/, 'the environment map'],
  [/NormalMap|BumpMap/, 'the normal map'],
  [/Skinning/, 'skinning'],
  [/Morph/, 'morph targets'],
  [/Clipping/, 'clipping planes'],
  [/ViewportTexture|ViewportShared/, 'transmission'],
  [/ToneMapping/, 'tone mapping'],
  [/ColorSpace/, 'colour space conversion'],
  [/Light/, 'lighting'],
];

const births = hiddenField<{ stack: HeldStack; feature: string }>();

const ownFeature = (node: ShaderNode): string =>
  FEATURES.find(([pattern]) => pattern.test(node.constructor.type ?? ''))?.[1] ?? '';

/** That of the innermost node which has one, or which was made for one. */
function featureOf(innermostFirst: ShaderNode[]): string {
  for (const node of innermostFirst) {
    const feature = ownFeature(node) || births.get(node)?.feature;
    if (feature) return feature;
  }
  return '';
}

/** Below a hook of ours is the page's call to render, which made no node. */
function stackOf(node: ShaderNode): string {
  const levels = levelsIn(births.get(node)?.stack ?? {});
  const end = levels.findIndex(isProbes);
  return JSON.stringify(end < 0 ? levels : levels.slice(0, end));
}

const textOf = (line: string): string => line.trim().replace(/;$/, '');

function linesOf(code: string, nodesByText?: Map<string, ShaderNode[]>): GeneratedLine[] {
  const texts = nodesByText ? code.split('\n').map(textOf) : [];
  return texts.flatMap((text, index) => {
    const nodes = nodesByText?.get(text);
    // Nothing tells equal lines apart.
    if (!nodes || texts.indexOf(text) !== texts.lastIndexOf(text)) return [];
    return [{ line: index + 1, feature: featureOf(nodes), stacks: [...new Set(nodes.map(stackOf))] }];
  });
}

/** Gives what to call with each backend. */
export function watchThreeNodes(engines: Engines): (backend: object) => void {
  const written = hiddenField<Lines>();
  const byShader = new Map<string, Map<string, ShaderNode[]> | undefined>();
  let building: Builder | undefined;
  /** The nodes whose code has gone into the line that is being written. */
  let inLine: ShaderNode[] = [];

  const wrote = (builder: Builder, [code]: [string]): void => {
    const text = textOf(code);
    if (!text || text.includes('\n')) return;
    const lines = written.get(builder) ?? new Map<string, Map<string, ShaderNode[]>>();
    const ofStage = lines.get(builder.shaderStage) ?? new Map<string, ShaderNode[]>();
    written.set(builder, lines.set(builder.shaderStage, ofStage));
    if (!ofStage.has(text))
      ofStage.set(text, [...builder.chaining.toReversed(), ...inLine].slice(0, MOST_NODES_OF_LINE));
    inLine = [];
  };
  const built = (builder: Builder): void => {
    for (const stage of ['vertex', 'fragment', 'compute'] as const) {
      const code = builder[`${stage}Shader`];
      if (code && byShader.size < MOST_SHADERS) byShader.set(code, written.get(builder)?.get(stage));
    }
  };
  const follow = (builder: Builder): void => {
    engines.before(builder, 'addChain', (self: Builder, [node]: [ShaderNode]) => {
      building = self;
      if (self.buildStage !== 'generate') inLine = [];
      else if (inLine.length < MOST_NODES_OF_LINE) inLine.push(node);
    });
    for (const name of ['addLineFlowCode', 'addFlowCode']) engines.before(builder, name, wrote);
    engines.before(builder, 'buildUpdateNodes', built);
  };

  // Nodes are made before there is any scene or renderer to reach their class through.
  engines.onMember('_cacheKeyVersion', (node: ShaderNode, _, hook) => {
    const feature = building ? featureOf(building.chaining.toReversed()) : '';
    births.set(node, { stack: holdStackAbove(hook, NODE_DEPTH), feature });
  });
  engines.generatedLines = (code) => engines.hooks.guard.run(() => linesOf(code, byShader.get(code))) ?? [];
  return (backend) => {
    const owner = Object.getPrototypeOf(backend) as object;
    engines.hooks.after(owner, 'createNodeBuilder', (_, __, builder: Builder) => follow(builder));
    engines.before(backend, 'compute', (_, [, node]: [unknown, ShaderNode]) =>
      engines.placeAt(node, () => stackOf(node)),
    );
  };
}
