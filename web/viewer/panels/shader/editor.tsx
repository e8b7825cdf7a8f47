// The shader's source in CodeMirror.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LineCosts } from '../../shader-data';
import { costGutter, showCosts } from './cost-gutter';
import { markProblems, problemMarks } from './problem-marks';
import { shaderLanguage } from './shader-language';

export interface EditorProps {
  /** With only \n for a line break. */
  text: string;
  costs: LineCosts | undefined;
  /** Whether the costs are those of an earlier text. */
  stale: boolean;
  readOnly: boolean;
  problemLines: number[];
  /** Each new object moves the cursor there. */
  goTo: { line: number } | undefined;
  onEdit: (text: string) => void;
  onLine: (line: number) => void;
  onMeasure: () => void;
}

const access = new Compartment();

/** Left to itself, Chrome gives what is typed over a selection an inline style, which the content policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.readOnly || view.state.selection.main.empty) return;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

function stateFor(props: { current: EditorProps }): EditorState {
  const measure = (): boolean => {
    props.current.onMeasure();
    return true;
  };
  return EditorState.create({
    doc: props.current.text,
    extensions: [
      EditorView.cspNonce.of(document.querySelector('style')?.nonce ?? ''),
      EditorView.contentAttributes.of({ 'aria-label': 'Shader source' }),
      EditorState.tabSize.of(2),
      EditorView.lineWrapping,
      access.of([]),
      costGutter,
      problemMarks,
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      bracketMatching(),
      history(),
      typeOverSelection,
      shaderLanguage,
      keymap.of([
        { key: 'Mod-Enter', run: measure },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) props.current.onEdit(state.doc.toString());
        if (docChanged || selectionSet) props.current.onLine(state.doc.lineAt(state.selection.main.head).number);
      }),
    ],
  });
}

function moveCursor(view: EditorView, line: number): void {
  const { from } = view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
}

export function Editor(props: EditorProps): JSX.Element {
  const { text, costs, readOnly, goTo } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    editor.current = new EditorView({ parent: parent.current!, state: stateFor(latest) });
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    const view = editor.current!;
    if (view.state.doc.toString() !== text) {
      const line = view.state.doc.lineAt(view.state.selection.main.head).number;
      view.setState(stateFor(latest));
      view.dispatch({ effects: showCosts.of(costs) });
      moveCursor(view, line);
    }
    view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(readOnly)) });
  }, [text, readOnly]);
  // Stale costs are the ones that are shown already, which have moved with their lines.
  useLayoutEffect(
    () => void (props.stale || editor.current!.dispatch({ effects: showCosts.of(costs) })),
    [costs, props.stale],
  );
  useLayoutEffect(
    () => editor.current!.dispatch({ effects: markProblems.of(props.problemLines) }),
    [text, props.problemLines.join()],
  );
  useLayoutEffect(() => goTo && moveCursor(editor.current!, goTo.line), [goTo]);
  return (
    <div class={props.stale ? 'editor stale' : 'editor'}>
      <div class="line-cost head">
        <span>Cost</span>
        <span />
        <span>Executions</span>
        <span title="The share of a wave's lanes that are active">Lanes</span>
        <span>{props.stale && 'These costs are from before the edit'}</span>
      </div>
      <div ref={parent} />
    </div>
  );
}
