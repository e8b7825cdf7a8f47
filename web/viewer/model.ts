// The report's events as a tree, built once and shared by every panel.
import type { BufferResource, TimedEvent, Measured, Report, Resources, TextureResource } from '../../api/results';

export interface EventNode {
  event: TimedEvent;
  parent: EventNode | undefined;
  children: EventNode[];
  depth: number;
}

export interface Span {
  node: EventNode;
  startMs: number;
  endMs: number;
  row: number;
}

export interface Model {
  report: Report;
  /** In execution order. */
  nodes: EventNode[];
  byId: Map<number, EventNode>;
  spans: Span[];
  buffers: Map<number, BufferResource>;
  textures: Map<number, TextureResource>;
  canvas: number | undefined;
}

const keyedById = <Item extends { id: number }>(items: Item[] = []): Map<number, Item> =>
  new Map(items.map((item) => [item.id, item]));

export function buildModel({ report, spans: spanRows }: Measured, resources: Resources | undefined): Model {
  const byId = new Map<number, EventNode>();
  const nodes = report.timing.events.map((event) => {
    const parent = event.parent === undefined ? undefined : byId.get(event.parent);
    const node: EventNode = { event, parent, children: [], depth: parent ? parent.depth + 1 : 0 };
    parent?.children.push(node);
    byId.set(event.id, node);
    return node;
  });

  const laneHeights: number[] = [];
  for (const [, , , lane, depth] of spanRows) laneHeights[lane] = Math.max(laneHeights[lane] ?? 0, depth + 1);
  const firstRows = [0];
  for (const height of laneHeights) firstRows.push(firstRows.at(-1)! + height);
  const spans = spanRows.map(([index, startNs, endNs, lane, depth]) => ({
    node: nodes[index]!,
    startMs: startNs / 1e6,
    endMs: endNs / 1e6,
    row: firstRows[lane]! + depth,
  }));
  const { buffers, textures, canvas } = resources ?? {};
  return { report, nodes, byId, spans, buffers: keyedById(buffers), textures: keyedById(textures), canvas };
}

export const isWebGl = ({ report }: Model): boolean => report.info.api === 'webgl';

export const isWork = ({ event }: EventNode): boolean => event.kind === 'draw' || event.kind === 'dispatch';

/** Outermost first. */
export function ancestorsOf(node: EventNode | undefined): EventNode[] {
  const ancestors: EventNode[] = [];
  for (let parent = node?.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors.reverse();
}

/** The measured ones, costliest first. */
export function costliest(nodes: EventNode[], count: number): EventNode[] {
  return nodes
    .filter(({ event }) => event.ms)
    .sort((a, b) => b.event.ms!.median - a.event.ms!.median)
    .slice(0, count);
}

/** The event's time over the frame's, where both were measured. They come from different replays, so it is capped. */
export function shareOfFrame(model: Model, { event }: EventNode): number | undefined {
  const frameMs = model.report.timing.frame.ms?.median;
  return event.ms && frameMs ? Math.min(1, event.ms.median / frameMs) : undefined;
}

export function unfoldedRows(nodes: EventNode[], folded: ReadonlySet<EventNode>): EventNode[] {
  const hidden = new Set<EventNode>();
  return nodes.filter((node) => {
    if (!node.parent || !(folded.has(node.parent) || hidden.has(node.parent))) return true;
    hidden.add(node);
    return false;
  });
}

/** Says whether a thing's texts hold every word of the query, or the query is its id, as in `#17`. */
export function matcher(query: string): (id: number, texts: (string | undefined)[]) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (id, texts) => {
    const text = texts.join(' ').toLowerCase();
    return query === `#${id}` || words.every((word) => text.includes(word));
  };
}

/** What a query found in an event, among what its row does not show. */
export function reasonsToMatch(
  { event: { id, kind, name, call, detail, pipeline } }: EventNode,
  query: string,
): string[] {
  if (!query || !matcher(query)(id, [kind, name, call, detail, pipeline])) return [];
  const words = query
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => !`${name} ${detail}`.toLowerCase().includes(word));
  return Object.entries({ kind, call, pipeline })
    .filter(([, text]) => words.some((word) => text?.toLowerCase().includes(word)))
    .map(([field, text]) => `${field}: ${text}`);
}

/** The events that match, with their ancestors to say where they are. */
export function searchRows(nodes: EventNode[], query: string): EventNode[] {
  const matches = matcher(query);
  const kept = new Set<EventNode>();
  for (const node of nodes) {
    const { id, kind, name, call, detail, pipeline } = node.event;
    if (!matches(id, [kind, name, call, detail, pipeline])) continue;
    for (let step: EventNode | undefined = node; step && !kept.has(step); step = step.parent) kept.add(step);
  }
  return nodes.filter((node) => kept.has(node));
}
