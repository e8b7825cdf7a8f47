// Just enough of the lexical grammars of WGSL and GLSL to colour them. One set of words serves both.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';

const keywords = new Set(
  `alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let
  loop override requires return struct switch true var while attribute do highp in inout layout lowp mediump out precision
  uniform varying`.split(/\s+/),
);
const typeName =
  /^(bool|[fiu]32|f16|vec[234][fhiu]?|mat[234]x[234][fh]?|array|atomic|ptr|sampler(_comparison)?|texture_\w+|void|float|u?int|[biu]vec[234]|mat[234]|[iu]?sampler[23C]\w+)$/;
const number = /^(0[xX][\da-fA-F.]+([pP][+-]?\d+)?|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)[fhiu]?/;

/** Block comments nest. */
interface LexerState {
  commentDepth: number;
}

function token(stream: StringStream, state: LexerState): string | null {
  if (stream.match('/*')) state.commentDepth++;
  else if (state.commentDepth > 0 && stream.match('*/')) state.commentDepth--;
  else if (state.commentDepth > 0) stream.next();
  else if (stream.match('//')) stream.skipToEnd();
  else return codeToken(stream);
  return 'comment';
}

function codeToken(stream: StringStream): string | null {
  if (stream.match(number)) return 'number';
  if (stream.match(/^[@#]\w+/)) return 'meta';
  if (!stream.match(/^[\p{XID_Start}_]\p{XID_Continue}*/u)) {
    stream.next();
    return null;
  }
  if (keywords.has(stream.current())) return 'keyword';
  if (typeName.test(stream.current())) return 'typeName';
  return stream.match(/^\s*\(/, false) ? 'labelName' : null;
}

export const shaderLanguage = [
  StreamLanguage.define<LexerState>({
    startState: () => ({ commentDepth: 0 }),
    token,
    languageData: { commentTokens: { line: '//' } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: 'wgsl-comment' },
      { tag: tags.number, class: 'wgsl-number' },
      { tag: tags.meta, class: 'wgsl-attribute' },
      { tag: tags.keyword, class: 'wgsl-keyword' },
      { tag: tags.typeName, class: 'wgsl-type' },
      { tag: tags.labelName, class: 'wgsl-call' },
    ]),
  ),
];
