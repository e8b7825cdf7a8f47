// Marks the lines on which an edit has errors.
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

export const markProblems = StateEffect.define<number[]>();
const mark = Decoration.line({ class: 'problem-line' });

export const problemMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(markProblems))?.value;
    if (!lines) return marks.map(changes);
    return Decoration.set(
      lines.map((line) => mark.range(newDoc.line(Math.min(Math.max(line, 1), newDoc.lines)).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
