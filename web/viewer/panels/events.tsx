import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Refused, useAnswer } from '../asking';
import { formatCount, formatShare } from '../format';
import { usePageKeys } from '../keys';
import {
  ancestorsOf,
  type EventNode,
  reasonsToMatch,
  searchRows,
  shareOfFrame,
  unfoldedRows,
  type Model,
} from '../model';
import type { PanelProps } from '../panel';
import { Bar, Card, Empty, Search, Time, Toggle } from '../parts';
import { Timeline } from '../timeline';
import { VirtualList } from '../virtual-list';

const pageRows = 15;
/** The user's choice, which lasts from panel to panel. */
let marksHidden: boolean | undefined;

/** Testing the draws takes replays, and other questions wait for them. So only a light frame is tested unasked. */
const isLight = ({ nodes, report }: Model): boolean =>
  nodes.length <= 80 && (report.timing.frame.ms?.median ?? Infinity) < 250;

interface TreeProps extends PanelProps {
  rows: EventNode[];
  query: string;
  hidden: ReadonlySet<number>;
  /** Undefined for a row that cannot fold. */
  isOpen: (node: EventNode) => boolean | undefined;
  toggle: (node: EventNode) => void;
}

function Row({
  node,
  model,
  selected,
  select,
  isOpen,
  toggle,
  query,
  hidden,
}: TreeProps & { node: EventNode }): JSX.Element {
  const { event } = node;
  const open = isOpen(node);
  const share = shareOfFrame(model, node);
  const onFold = (mouse: MouseEvent): void => {
    if (open === undefined) return;
    mouse.stopPropagation();
    toggle(node);
  };
  return (
    <div
      class="row"
      role="treeitem"
      id={`event-${event.id}`}
      aria-level={node.depth + 1}
      aria-expanded={open}
      aria-selected={node === selected}
      onClick={() => select(node)}
    >
      <span class="number muted">{event.id}</span>
      <span class="clip" title={event.name} style={{ '--depth': node.depth }}>
        <span class="fold" onClick={onFold} />
        <span class={`dot ${event.kind}`} title={event.kind} />
        {event.name}
        {hidden.has(event.id) && <small class="unseen">changes no pixel</small>}
        {reasonsToMatch(node, query).map((reason) => (
          <small key={reason}>
            <mark>{reason}</mark>
          </small>
        ))}
        <small>{event.detail}</small>
      </span>
      <Bar kind={event.kind} share={share} />
      <Time event={event} />
      <span class="number muted">{formatShare(share)}</span>
    </div>
  );
}

function Tree(props: TreeProps): JSX.Element {
  const { rows, selected, select, isOpen, toggle } = props;
  const index = selected ? rows.indexOf(selected) : -1;
  const goTo = (row: number): void => select(rows[Math.min(Math.max(row, 0), rows.length - 1)]);
  const keys: Record<string, () => void> = {
    ArrowDown: () => goTo(index + 1),
    ArrowUp: () => goTo(index - 1),
    PageDown: () => goTo(index + pageRows),
    PageUp: () => goTo(index - pageRows),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    ArrowRight: () => (selected && isOpen(selected) === false ? toggle(selected) : goTo(index + 1)),
    ArrowLeft: () => (selected && isOpen(selected) ? toggle(selected) : select(selected?.parent ?? selected)),
  };
  usePageKeys((key) => {
    const act = keys[key.key];
    if (!act) return;
    key.preventDefault();
    act();
  });
  return (
    <VirtualList
      rows={rows}
      reveal={index}
      renderRow={(node) => <Row key={node.event.id} {...props} node={node} />}
      attributes={{
        role: 'tree',
        'aria-label': 'Events',
        'aria-activedescendant': selected && `event-${selected.event.id}`,
      }}
    />
  );
}

/** `compact` is for the narrow tree beside other panels. */
export function EventTree(props: PanelProps & { compact?: boolean }): JSX.Element {
  const {
    model: { nodes },
    selected,
    compact,
  } = props;
  const [query, setQuery] = useState('');
  const [chosen, setMarks] = useState(marksHidden);
  const marks = chosen ?? (props.source.live && !compact && isLight(props.model));
  const unseen = useAnswer(props.source, 'hidden-draws', marks ? {} : undefined);
  const hidden = useMemo(() => new Set(unseen.value?.events), [unseen.value]);
  const [folded, setFolded] = useState<ReadonlySet<EventNode>>(new Set());
  const foldedIds = useMemo(() => new Set([...folded].map(({ event }) => event.id)), [folded]);
  const rows = useMemo(() => (query ? searchRows(nodes, query) : unfoldedRows(nodes, folded)), [nodes, query, folded]);
  const unfold = (opened: EventNode[]): void =>
    setFolded(new Set([...folded].filter((node) => !opened.includes(node))));
  useLayoutEffect(() => {
    const ancestors = ancestorsOf(selected);
    if (ancestors.some((node) => folded.has(node))) unfold(ancestors);
  }, [selected]);
  // The times come with new nodes.
  useLayoutEffect(() => setFolded(new Set(nodes.filter((node) => foldedIds.has(node.event.id)))), [nodes]);

  const foldAll = (): void =>
    setFolded(new Set(folded.size > 0 ? [] : nodes.filter(({ children }) => children.length > 0)));
  const search = <Search label="Search events" onQuery={setQuery} />;
  const tools = (
    <>
      <span class="muted">
        {formatCount(rows.length)} of {formatCount(nodes.length)}
      </span>
      {props.source.live && (
        <Toggle
          label={unseen.busy ? 'Testing the draws…' : 'Mark unseen draws'}
          on={marks}
          set={(on) => setMarks((marksHidden = on))}
        />
      )}
      <button class="tool" disabled={query !== ''} onClick={foldAll}>
        {folded.size > 0 ? 'Expand all' : 'Collapse all'}
      </button>
      {search}
    </>
  );
  return (
    <Card title={compact ? 'Events' : 'Event tree'} class="fill events" tools={compact ? search : tools}>
      <Refused asked={unseen} />
      <div class="row head">
        <span class="number">Id</span>
        <span>Event</span>
        <span />
        <span class="number">GPU time</span>
        <span class="number">Share</span>
      </div>
      {rows.length > 0 ? (
        <Tree
          {...props}
          rows={rows}
          query={query}
          hidden={hidden}
          isOpen={(node) => (query || node.children.length === 0 ? undefined : !folded.has(node))}
          toggle={(node) => (folded.has(node) ? unfold([node]) : setFolded(new Set(folded).add(node)))}
        />
      ) : (
        <Empty title={query ? 'No event matches' : 'No events'}>
          {query ? 'Search by name, kind, call, pipeline or #id.' : 'The capture gives the GPU no work.'}
        </Empty>
      )}
    </Card>
  );
}

export function Events(props: PanelProps): JSX.Element {
  return (
    <>
      <Timeline {...props} />
      <EventTree {...props} />
    </>
  );
}
