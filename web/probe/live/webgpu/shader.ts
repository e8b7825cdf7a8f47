// What can be told of a shader at once, from its declarations. The parser that lays out its types is loaded on demand.
import { evaluate, withoutComments } from '../integer-expression';
import { hashText } from './descriptors';

const DEFINITION = /(?:@id\s*\(\s*(\d+)\w?\s*\)\s*)?\b(const|override)\s+(\w+)\s*(?::[^=;]+)?(?:=([^;]+))?;/g;
const VARIABLE = /\bvar\b\s*(?:<[^>]*>)?\s*(\p{XID_Continue}+)/u;

export class Shader {
  readonly hash: number;
  private names?: Map<string, string>;

  constructor(readonly source: string) {
    this.hash = hashText(source);
  }

  /** With each body, and so each local constant, turned into a semicolon. */
  moduleScope(): string {
    let depth = 0;
    return withoutComments(this.source).replace(/[{}]|[^{}]+/g, (piece) => {
      if (piece === '{' || piece === '}') return (depth += piece === '{' ? 1 : -1) === 0 ? ';' : '';
      return depth === 0 ? piece : '';
    });
  }

  /** The variable that is bound there. */
  nameAt(group: number, binding: number): string | undefined {
    return (this.names ??= this.findNames()).get(`${group} ${binding}`);
  }

  private findNames(): Map<string, string> {
    const scope = this.moduleScope();
    const define = definitionsIn(scope);
    const names = new Map<string, string>();
    for (const declaration of scope.split(';')) {
      const variable = VARIABLE.exec(declaration);
      if (!variable?.[1]) continue;
      const attributes = declaration.slice(0, variable.index).split('@');
      const place = ['group', 'binding'].map((name) => {
        const attribute = attributes.find((each) => each.trimStart().startsWith(name)) ?? '';
        return evaluate(attribute.replace(name, ''), define)[0];
      });
      names.set(place.join(' '), variable[1]);
    }
    return names;
  }
}

/** Gives the expression of each constant and override. */
export function definitionsIn(
  scope: string,
  constants: Record<string, number> = {},
): (name: string) => string | undefined {
  const definitions = new Map<string, string | undefined>();
  for (const [, id, kind, name = '', initial] of scope.matchAll(DEFINITION)) {
    definitions.set(name, (kind === 'override' ? constants[id ?? name]?.toString() : undefined) ?? initial);
  }
  return (name) => definitions.get(name);
}
