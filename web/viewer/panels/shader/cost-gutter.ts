// Each line's cost, executions and active lanes, in the editor's margin. They stay with their lines through edits.
import {
  type Extension,
  MapMode,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from '@codemirror/state';
import { gutter, GutterMarker } from '@codemirror/view';
import type { LineProfile } from '../../../../api/results';
import { formatCount, formatShare } from '../../format';
import { type LineCosts, partsOf } from '../../shader-data';

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

class CostMarker extends GutterMarker {
  constructor(
    private readonly line: LineProfile,
    private readonly costs: LineCosts,
    private readonly highest: number,
  ) {
    super();
  }

  override toDOM(): Node {
    const { cost, percent, percentWithCalls, executions, activeLanes } = this.line;
    const parts = partsOf(cost).map((part) => {
      const piece = element('i', `cost-${part}`);
      piece.style.width = `${(100 * cost[part]) / this.highest}%`;
      return piece;
    });
    const row = element(
      'div',
      'line-cost',
      element('span', '', this.costs.amount(percent)),
      element('span', 'cost-bar', ...parts),
      element('span', 'muted', formatCount(executions)),
      element(
        'span',
        activeLanes !== undefined && activeLanes < 0.5 ? 'few-lanes' : 'muted',
        formatShare(activeLanes, 0),
      ),
    );
    row.dataset.line = String(this.line.line);
    if (percentWithCalls) row.title = `${this.costs.amount(percentWithCalls)} with what it calls`;
    return row;
  }
}

function markersOf(costs: LineCosts | undefined, text: Text): RangeSet<GutterMarker> {
  if (!costs) return RangeSet.of([]);
  const lines = costs.stage.lines.filter(({ line }) => line <= text.lines);
  const highest = lines.reduce((most, { cost }) => Math.max(most, cost.total), Number.MIN_VALUE);
  return RangeSet.of(
    lines.map((each) => new CostMarker(each, costs, highest).range(text.line(each.line).from)),
    true,
  );
}

/** What is typed in front of a line pushes its marker along, and a line that is deleted loses it. */
function followLines(old: RangeSet<GutterMarker>, { changes, newDoc }: Transaction): RangeSet<GutterMarker> {
  const byLine = new Map<number, GutterMarker>();
  for (const cursor = old.iter(); cursor.value; cursor.next()) {
    const start = changes.mapPos(cursor.from, 1, MapMode.TrackAfter);
    if (start !== null) byLine.set(newDoc.lineAt(start).from, cursor.value);
  }
  return RangeSet.of([...byLine].map(([start, marker]) => marker.range(start)));
}

export const showCosts = StateEffect.define<LineCosts | undefined>();

const markers = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.of([]),
  update(old, transaction) {
    const { effects, docChanged, state } = transaction;
    const shown = effects.find((effect) => effect.is(showCosts));
    if (shown) return markersOf(shown.value, state.doc);
    return docChanged ? followLines(old, transaction) : old;
  },
});

export const costGutter: Extension = [
  markers,
  gutter({ class: 'cost-gutter', markers: ({ state }) => state.field(markers) }),
];
