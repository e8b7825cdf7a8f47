// Reads the declarations of results into the few shapes that C++ and JSON Schema are made from.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

export interface Field {
  name: string;
  type: ResultType;
  optional: boolean;
  comment?: string;
}

export type ResultType =
  /** A keyword, a declaration, or one of api/results/forms.ts, with its arguments. */
  | { kind: 'named'; name: string; of: ResultType[] }
  | { kind: 'words'; words: string[] }
  | { kind: 'union' | 'tuple'; of: ResultType[] }
  /** A named part has its members spread among the others. */
  | { kind: 'object'; parts: (Field | ResultType)[] };

export interface Declaration {
  name: string;
  type: ResultType;
  comment?: string;
}

const named = (name: string, ...of: ResultType[]): ResultType => ({ kind: 'named', name, of });

function commentOf(node: ts.Node): string | undefined {
  return ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc)?.comment);
}

function fieldsOf(members: readonly ts.TypeElement[]): Field[] {
  return members.filter(ts.isPropertySignature).map((member) => ({
    name: (member.name as ts.Identifier).text,
    type: typeOf(member.type!),
    optional: member.questionToken !== undefined,
    comment: commentOf(member),
  }));
}

function typeOf(node: ts.TypeNode): ResultType {
  if (ts.isParenthesizedTypeNode(node) || ts.isNamedTupleMember(node)) return typeOf(node.type);
  if (ts.isArrayTypeNode(node)) return named('Array', typeOf(node.elementType));
  if (ts.isTupleTypeNode(node)) return { kind: 'tuple', of: node.elements.map(typeOf) };
  if (ts.isTypeLiteralNode(node)) return { kind: 'object', parts: fieldsOf(node.members) };
  if (ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal))
    return { kind: 'words', words: [node.literal.text] };
  if (ts.isIntersectionTypeNode(node)) {
    return {
      kind: 'object',
      parts: node.types.map(typeOf).flatMap((part) => (part.kind === 'object' ? part.parts : part)),
    };
  }
  if (ts.isUnionTypeNode(node)) {
    const of = node.types.map(typeOf);
    const words = of.flatMap((each) => (each.kind === 'words' ? each.words : []));
    return words.length === of.length ? { kind: 'words', words } : { kind: 'union', of };
  }
  if (!ts.isTypeReferenceNode(node)) return named(node.getText());
  const name = ts.isQualifiedName(node.typeName) ? node.typeName.right : node.typeName;
  return named(name.text, ...(node.typeArguments ?? []).map(typeOf));
}

export function readDeclarations(path: string): Declaration[] {
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  return file.statements.flatMap((node): Declaration[] => {
    if (ts.isTypeAliasDeclaration(node))
      return [{ name: node.name.text, type: typeOf(node.type), comment: commentOf(node) }];
    if (!ts.isInterfaceDeclaration(node)) return [];
    const bases = (node.heritageClauses?.[0]?.types ?? []).map(typeOf);
    const type: ResultType = { kind: 'object', parts: [...bases, ...fieldsOf(node.members)] };
    return [{ name: node.name.text, type, comment: commentOf(node) }];
  });
}
