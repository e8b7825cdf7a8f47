// What the overlay's panels are made of.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Probe } from '../probe/live/api';
import type { WebGLWatcher } from '../probe/live/webgl/watcher';
import { formatBytes, formatMs } from '../viewer/format';
import type { Recent } from './recent';

export type OverlayProbe = Probe & { readonly webgl: WebGLWatcher };

export interface PanelProps {
  probe: OverlayProbe;
  recent: Recent;
}

const ABSENT = '–';
const PAGE_SIZE = 40;

export const ms = (value?: number): string => (value === undefined ? ABSENT : formatMs(value));
export const count = (value?: number): string => value?.toLocaleString('en-US') ?? ABSENT;

/** Such as "1 pass" or "2 passes". */
export function counted(value: number | undefined, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : /(s|ch)$/.test(noun) ? 'es' : 's'}`;
}

export const bytes = (value?: number): string => (value === undefined ? ABSENT : formatBytes(value));

export function Table({ head, rows }: { head?: string[]; rows: ComponentChildren[][] }): JSX.Element {
  return (
    <table>
      {head && (
        <tr>
          {head.map((title) => (
            <th>{title}</th>
          ))}
        </tr>
      )}
      {rows.map((cells) => (
        <tr>
          {cells.map((cell) => (
            <td>{cell}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

/** Names and values. */
export function Facts({ facts }: { facts: [string, ComponentChildren][] }): JSX.Element {
  return <dl>{facts.flatMap(([name, value]) => (value === undefined ? [] : [<dt>{name}</dt>, <dd>{value}</dd>]))}</dl>;
}

interface FoldProps {
  title: string;
  aside?: string;
  open?: boolean;
  /** Called only while it is open. */
  body: () => ComponentChildren;
}

export function Fold({ title, aside, open = false, body }: FoldProps): JSX.Element {
  const [shown, setShown] = useState(open);
  return (
    <div class="fold">
      <button class="summary" aria-expanded={shown} onClick={() => setShown(!shown)}>
        <span>{title}</span>
        <span class="dim">{aside}</span>
      </button>
      {shown && <div class="body">{body()}</div>}
    </div>
  );
}

interface ListProps<Item> {
  items: Item[];
  empty: string;
  nameOf: (item: Item) => string;
  show: (item: Item, index: number) => JSX.Element;
}

/** A page may have thousands of objects, so a long list gets a filter and shows its start. */
export function List<Item>({ items, empty, nameOf, show }: ListProps<Item>): JSX.Element {
  const [filter, setFilter] = useState('');
  const [limit, setLimit] = useState(PAGE_SIZE);
  const matches = items.filter((item) => nameOf(item).toLowerCase().includes(filter.toLowerCase()));
  if (items.length === 0) return <p class="dim">{empty}</p>;
  return (
    <div>
      {(items.length > 10 || filter) && (
        <input
          placeholder="Filter by label"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={(event) => event.stopPropagation()}
        />
      )}
      {matches.slice(0, limit).map(show)}
      {matches.length > limit && (
        <button onClick={() => setLimit(limit + PAGE_SIZE)}>Show more ({count(matches.length - limit)} left)</button>
      )}
    </div>
  );
}
