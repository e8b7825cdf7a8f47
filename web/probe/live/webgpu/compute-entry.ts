// Finds a compute entry point's workgroup size. wgsl_reflect takes no expression there, and guesses 1 when unsure.
import { evaluate, withoutComments } from '../integer-expression';
import type { Triple } from '../results';
import type { Shader } from './reflect';

interface Details {
  entryPoint?: string;
  /** Undefined if its expression is beyond integer arithmetic. */
  workgroupSize?: Triple;
}

const DEFINITION = /(?:@id\s*\(\s*(\d+)\w?\s*\)\s*)?\b(const|override)\s+(\w+)\s*(?::[^=;]+)?(?:=([^;]+))?;/g;
/** The size's own parentheses close before the function's next attribute, or before its keyword. */
const ENTRY = /@workgroup_size\s*\(([^@;]*?)\)\s*(?:@[^;]*?)?\bfn\s+(\w+)/g;

/** With each body, and so each local constant, turned into a semicolon. */
function moduleScope(source: string): string {
  let depth = 0;
  return withoutComments(source).replace(/[{}]|[^{}]+/g, (piece) => {
    if (piece === '{' || piece === '}') return (depth += piece === '{' ? 1 : -1) === 0 ? ';' : '';
    return depth === 0 ? piece : '';
  });
}

export class ComputeEntry {
  private found?: Details;

  constructor(
    readonly shader: Shader,
    private readonly entryPoint?: string,
    private readonly constants: Record<string, number> = {},
  ) {}

  get details(): Details {
    return (this.found ??= this.find());
  }

  private find(): Details {
    const text = moduleScope(this.shader.source);
    const definitions = new Map<string, string | undefined>();
    for (const [, id, kind, name = '', initial] of text.matchAll(DEFINITION)) {
      definitions.set(name, (kind === 'override' ? this.constants[id ?? name]?.toString() : undefined) ?? initial);
    }
    const entries = [...text.matchAll(ENTRY)];
    const [, size = '', entryPoint = this.entryPoint] =
      entries.find(([, , name]) => name === (this.entryPoint ?? name)) ?? [];
    const [x = NaN, y = 1, z = 1] = evaluate(size, (name) => definitions.get(name));
    return { entryPoint, workgroupSize: [x, y, z].every((length) => length >= 1) ? [x, y, z] : undefined };
  }
}
