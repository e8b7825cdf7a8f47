// Finds a compute entry point's workgroup size. wgsl_reflect takes no expression there, and guesses 1 when unsure.
import { evaluate } from '../integer-expression';
import type { Triple } from '../results';
import { definitionsIn, type Shader } from './shader';

interface Details {
  entryPoint?: string;
  /** Undefined if its expression is beyond integer arithmetic. */
  workgroupSize?: Triple;
}

/** The size's own parentheses close before the function's next attribute, or before its keyword. */
const ENTRY = /@workgroup_size\s*\(([^@;]*?)\)\s*(?:@[^;]*?)?\bfn\s+(\w+)/g;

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
    const text = this.shader.moduleScope();
    const entries = [...text.matchAll(ENTRY)];
    const [, size = '', entryPoint = this.entryPoint] =
      entries.find(([, , name]) => name === (this.entryPoint ?? name)) ?? [];
    const [x = NaN, y = 1, z = 1] = evaluate(size, definitionsIn(text, this.constants));
    return { entryPoint, workgroupSize: [x, y, z].every((length) => length >= 1) ? [x, y, z] : undefined };
  }
}
