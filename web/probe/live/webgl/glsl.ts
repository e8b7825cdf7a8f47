// Finds the GLSL features that matter for a move to WGSL, in the code that the preprocessor leaves.
import { evaluate, withoutComments } from '../integer-expression';

export const POINT_SIZE = 'glsl:gl_PointSize';

const BUILT_IN_NAMES = `PointCoord FragCoord FragDepth FragData FragColor FrontFacing VertexID InstanceID DrawID
  ClipDistance CullDistance ViewID DepthRange`.split(/\s+/);
const BUILT_INS = new RegExp(`\\b(gl_(?:${BUILT_IN_NAMES.join('|')}))`, 'g');
const FUNCTIONS = /\b(mod|inverse|isnan|isinf|dFdy|texture\w*Proj)(?:Lod|Grad|Offset|EXT)*\s*\(/g;

const patterns: Record<string, RegExp> = {
  'glsl:sampler': /\buniform\b[^;]*\b[iu]?sampler\w+/,
  'glsl:uniform': /\buniform\s+(?:(?:low|medium|high)p\s+)?(?:float|u?int|bool|[biu]?vec\d|mat\d)/,
  'glsl:swizzle-assignment': /\.(?:[xyzw]{2,4}|[rgba]{2,4})\s*[-+*/]?=(?!=)/,
  'glsl:flat': /\bflat\b/,
  // A size of 1 is all that WebGPU has, so it carries over.
  [POINT_SIZE]: /\bgl_PointSize\s*(?:[-+*/]=|=(?!\s*1(?:\.0*)?\s*;))/,
};

function holds(condition: string, macros: Map<string, string>): boolean {
  const known = condition.replace(/\bdefined\s*(?:\(\s*(\w+)\s*\)|(\w+))/g, (_, inner?: string, plain?: string) =>
    macros.has(inner ?? plain ?? '') ? '1' : '0',
  );
  return evaluate(known, (name) => macros.get(name) ?? '0')[0] !== 0;
}

/** Engines keep every feature in their shaders, behind #if. This drops comments, directives and branches not taken. */
function activeCode(source: string): string {
  const version = /#\s*version\s+(\d+)/.exec(source)?.[1] ?? '100';
  const macros = new Map(Object.entries({ GL_ES: '1', GL_FRAGMENT_PRECISION_HIGH: '1', __VERSION__: version }));
  const branches: { active: boolean; taken: boolean }[] = [];
  const code: string[] = [];
  for (const line of withoutComments(source.replace(/\\\r?\n/g, '')).split('\n')) {
    const [, directive, rest = ''] = /^\s*#\s*(\w+)\s*(.*)/.exec(line) ?? [];
    if (directive?.startsWith('if')) branches.push({ active: false, taken: branches.at(-1)?.active === false });
    const branch = branches.at(-1);
    const [, name = '', value = ''] = /^(\w+)(.*)/.exec(rest) ?? [];
    if (directive === 'endif') {
      branches.pop();
    } else if (branch && directive && /^(if|el)/.test(directive)) {
      const test = { ifdef: `defined ${name}`, ifndef: `!defined ${name}`, else: '1' }[directive] ?? rest;
      branch.active = !branch.taken && holds(test, macros);
      branch.taken ||= branch.active;
    } else if (branch?.active !== false) {
      if (directive === 'define') macros.set(name, value);
      else if (directive === 'undef') macros.delete(name);
      else if (!directive) code.push(line);
    }
  }
  const text = code.join('\n');
  const words = new Set(text.match(/\w+/g));
  return [text, ...[...macros].flatMap(([name, value]) => (words.has(name) ? [value] : []))].join('\n');
}

export function glslFeatures(source: string): string[] {
  const code = activeCode(source);
  const names = [...code.matchAll(BUILT_INS), ...code.matchAll(FUNCTIONS)].map(([, name = '']) => name);
  return [
    'glsl:language',
    ...new Set(names.map((name) => `glsl:${name.replace(/^texture.*/, 'textureProj')}`)),
    ...Object.keys(patterns).filter((feature) => patterns[feature]?.test(code)),
  ];
}
