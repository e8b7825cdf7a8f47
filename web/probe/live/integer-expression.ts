// Evaluates the integer expressions that GLSL's #if and WGSL's @workgroup_size have in common.

type Operation = (left: number, right: number) => number | boolean;

/** From the loosest to the tightest. */
const operators: Record<string, Operation | undefined>[] = [
  { '||': (a, b) => Boolean(a || b) },
  { '&&': (a, b) => Boolean(a && b) },
  { '|': (a, b) => a | b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '<<': (a, b) => a << b, '>>': (a, b) => a >> b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];
const functions = new Map<string, (...values: number[]) => number>(
  Object.entries({ min: Math.min, max: Math.max, u32: Math.trunc, i32: Math.trunc }),
);
const DEEPEST = 16;

export const withoutComments = (source: string): string => source.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ');

class Parser {
  private readonly tokens: string[];

  constructor(
    text: string,
    private readonly valueOf: (name: string) => number,
  ) {
    this.tokens = text.match(/\w+|[<>=!]=|&&|\|\||<<|>>|\S/g) ?? [];
  }

  /** Expressions between commas, up to `end`. */
  list(end?: string): number[] {
    const values = [this.binary(0)];
    while (this.take(',') && this.tokens[0] !== end) values.push(this.binary(0));
    return this.tokens.shift() === end ? values : [NaN];
  }

  private take(token: string): boolean {
    return this.tokens[0] === token && Boolean(this.tokens.shift());
  }

  private binary(level: number): number {
    if (level === operators.length) return this.operand();
    let value = this.binary(level + 1);
    for (let apply; (apply = operators[level]?.[this.tokens[0] ?? '']);) {
      this.tokens.shift();
      const right = this.binary(level + 1);
      value = Number.isNaN(value + right) ? NaN : Number(apply(value, right));
    }
    return value;
  }

  private operand(): number {
    const token = this.tokens.shift() ?? '';
    if (token === '!') return Number(this.operand() === 0);
    if (token === '-') return -this.operand();
    if (token === '(') return this.list(')')[0] ?? NaN;
    if (/^\d/.test(token)) return Number(token.replace(/[iu]$/i, ''));
    return this.take('(') ? (functions.get(token)?.(...this.list(')')) ?? NaN) : this.valueOf(token);
  }
}

/** The values of a list of expressions, with NaN for whatever is not understood. `define` gives a name's expression. */
export function evaluate(text: string, define: (name: string) => string | undefined, depth = 0): number[] {
  const valueOf = (name: string): number => {
    const definition = depth < DEEPEST ? define(name) : undefined;
    return definition === undefined ? NaN : (evaluate(definition, define, depth + 1)[0] ?? NaN);
  };
  return new Parser(text, valueOf).list();
}
