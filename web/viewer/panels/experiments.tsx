// The table of draws by experiments.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { AnalysedEvent, Analysis, Cell } from '../../../api/results';
import { formatChange, formatCount, formatShare } from '../format';
import { type EventNode, matcher, type Model } from '../model';
import type { PanelProps } from '../panel';
import { Card, Search, Time } from '../parts';
import { CellDetails, type Hover } from './cell-details';

const rowsAtOnce = 200;

type OnHover = (hover: Hover | undefined) => void;

interface Row {
  node: EventNode;
  analysed: AnalysedEvent;
}

const isMeasured = (cell: Cell): boolean => cell.samples !== undefined;

/** Draws, dispatches and the passes that an experiment changed, costliest first. */
function rowsOf(model: Model, analysis: Analysis): Row[] {
  return analysis.events
    .filter(({ bound, variants = {} }) => bound ?? Object.values(variants).some(isMeasured))
    .map((analysed) => ({ node: model.byId.get(analysed.id)!, analysed }))
    .sort((a, b) => (b.node.event.ms?.median ?? 0) - (a.node.event.ms?.median ?? 0));
}

function CellView({
  title,
  cell,
  onHover,
  linked,
}: {
  title: string;
  cell: Cell;
  onHover: OnHover;
  linked?: boolean;
}): JSX.Element {
  const element = useRef<HTMLTableCellElement>(null);
  useLayoutEffect(
    () => void (linked && element.current?.scrollIntoView({ block: 'center', inline: 'nearest' })),
    [linked],
  );
  const show = ({ currentTarget }: JSX.TargetedEvent<HTMLElement>): void =>
    onHover({ title, cell, place: currentTarget.getBoundingClientRect() });
  const hide = (): void => onHover(undefined);
  const tone = cell.significant ? (cell.ratio < 1 ? 'faster' : 'slower') : 'muted';
  return (
    <td
      ref={element}
      class={`cell ${tone}${linked ? ' linked' : ''}`}
      tabIndex={isMeasured(cell) ? 0 : -1}
      onMouseEnter={show}
      onFocus={show}
      onMouseLeave={hide}
      onBlur={hide}
    >
      {cell.samples ? formatChange(cell.ratio) : '·'}
    </td>
  );
}

function EventRow({
  node,
  analysed,
  selected,
  select,
  route,
  onHover,
}: PanelProps & Row & { onHover: OnHover }): JSX.Element {
  const { event } = node;
  return (
    <tr class={analysed.hot ? 'hot' : ''} aria-current={node === selected} onClick={() => select(node)}>
      <th class="clip" title={event.name}>
        <span class={`dot ${event.kind}`} title={event.kind} />
        {event.name}
        <small>{event.id}</small>
      </th>
      <td>
        <Time event={event} />
      </td>
      <td class="bound">{analysed.bound}</td>
      {Object.entries(analysed.variants ?? {}).map(([name, cell]) => (
        <CellView
          key={name}
          title={`${event.name}: ${name}`}
          cell={cell}
          onHover={onHover}
          linked={node === selected && name === route.experiment}
        />
      ))}
    </tr>
  );
}

function Head({
  analysis,
  onHover,
  route,
  navigate,
}: PanelProps & { analysis: Analysis; onHover: OnHover }): JSX.Element {
  const experiments = Object.entries(analysis.experiments);
  return (
    <thead>
      <tr>
        <th>Event</th>
        <th>Time</th>
        <th>Bound</th>
        {experiments.map(([name]) => (
          <th key={name} class="upright">
            <button
              class="link"
              title="Show its picture"
              aria-pressed={name === route.experiment}
              onClick={() => navigate({ experiment: name })}
            >
              <span>{name}</span>
            </button>
          </th>
        ))}
      </tr>
      <tr>
        <th colSpan={3}>All that it changes</th>
        {experiments.map(([name, cell]) => (
          <CellView
            key={name}
            title={name}
            cell={cell}
            onHover={onHover}
            linked={route.event === undefined && name === route.experiment}
          />
        ))}
      </tr>
      <tr>
        <th colSpan={3}>Pixels that change visibly</th>
        {experiments.map(([name, { picture }]) => (
          <td key={name} class="muted">
            {formatShare(picture?.visible, 0)}
          </td>
        ))}
      </tr>
    </thead>
  );
}

export function Experiments(props: PanelProps & { analysis: Analysis; children: ComponentChildren }): JSX.Element {
  const { model, analysis } = props;
  const [query, setQuery] = useState('');
  const [most, setMost] = useState(rowsAtOnce);
  const [hover, setHover] = useState<Hover>();
  const all = useMemo(() => rowsOf(model, analysis), [model, analysis]);
  const table = useMemo(() => {
    const matches = matcher(query);
    const rows = all.filter(({ node: { event }, analysed }) =>
      matches(event.id, [event.name, event.detail, analysed.bound]),
    );
    return {
      count: rows.length,
      body: rows.slice(0, most).map((row) => <EventRow key={row.analysed.id} {...props} {...row} onHover={setHover} />),
    };
  }, [all, query, most, props]);
  const tools = (
    <>
      <span class="muted clip">Change in time; coloured where significant</span>
      <Search label="Search draws" onQuery={setQuery} />
      {props.children}
    </>
  );
  return (
    <Card title="Draws by experiments" class="fill experiments" tools={tools}>
      <div class="scroller">
        <table>
          <Head {...props} onHover={setHover} />
          <tbody>{table.body}</tbody>
        </table>
        {table.count > most && (
          <button class="link" onClick={() => setMost(most + rowsAtOnce)}>
            Show more of the {formatCount(table.count)}
          </button>
        )}
      </div>
      {hover && <CellDetails {...hover} />}
    </Card>
  );
}

/** What was counted for an event, and what limits it, for the details pane. */
export function analysisFacts({ report }: Model, id: number): Record<string, string | undefined> {
  const { bound, counters } = report.analysis?.events.find((event) => event.id === id) ?? {};
  const count = (value: number | undefined): string | undefined =>
    value === undefined ? undefined : formatCount(value);
  return {
    Bound: bound,
    Vertices: count(counters?.vertices),
    Primitives: count(counters?.primitives),
    Fragments: count(counters?.fragments),
    'Samples passed': count(counters?.samplesPassed),
    Overdraw: counters?.overdraw?.toFixed(2),
  };
}
