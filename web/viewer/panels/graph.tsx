// The frame graph: passes and copies in order, with arcs for the resources that go between them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GraphNode } from '../../../api/results';
import { Awaited, useAnswer } from '../asking';
import { formatCount } from '../format';
import { routeToTexture } from '../links';
import { shareOfFrame } from '../model';
import type { PanelProps } from '../panel';
import { Bar, Card, Empty, Time } from '../parts';
import './graph.css';

const rowHeight = 46;
const arcsWidth = 110;
const rowsAtOnce = 300;
const titles = { 'query resolve': 'Queries are resolved', mapping: 'The page maps', event: '' };

function Arcs({ nodes, chosen }: { nodes: GraphNode[]; chosen: number }): JSX.Element {
  const yOf = (index: number): number => (index + 0.5) * rowHeight;
  return (
    <svg width={arcsWidth} height={nodes.length * rowHeight} aria-hidden="true">
      {nodes.flatMap(({ after }, index) =>
        after.map(({ node, resource }) => {
          const reach = arcsWidth * (1 - 1.3 * (1 - 0.75 ** (index - node)));
          const path = `M${arcsWidth} ${yOf(node) + 5}C${reach} ${yOf(node) + 5} ${reach} ${yOf(index) - 5} ${arcsWidth} ${yOf(index) - 5}m-5 -4l5 4l-5 4`;
          return (
            <path key={`${index} ${resource}`} d={path} class={index === chosen || node === chosen ? 'chosen' : ''} />
          );
        }),
      )}
    </svg>
  );
}

function NodeRow({ node, model, selected, select, navigate }: PanelProps & { node: GraphNode }): JSX.Element {
  const own = model.byId.get(node.event ?? 0);
  const chips = (title: string, ids: number[], unread: number[]): JSX.Element => (
    <span class="clip">
      {ids.length > 0 && <small>{title}</small>}
      {ids.map((id) => (
        <button
          key={id}
          class={unread.includes(id) ? 'chip unread' : 'chip'}
          onClick={() =>
            navigate(
              model.textures.has(id)
                ? { ...routeToTexture({ resource: id }), event: node.event }
                : { panel: 'buffers', buffer: id, event: node.event },
            )
          }
        >
          {(model.textures.get(id) ?? model.buffers.get(id))?.name ?? `#${id}`}
          {unread.includes(id) && ': nothing reads it'}
        </button>
      ))}
    </span>
  );
  // What a pass made comes before the uploads, of which there can be hundreds.
  const made = node.after.map(({ resource }) => resource);
  return (
    <li aria-current={own !== undefined && own === selected}>
      <button class="clip" disabled={!own} onClick={() => select(own)}>
        <span class={`dot ${own?.event.kind ?? 'copy'}`} />
        {own?.event.name ?? titles[node.kind]}
      </button>
      {chips('reads', [...new Set([...made, ...node.reads])].slice(0, 12), [])}
      <span class="time">
        {own && <Bar kind={own.event.kind} share={shareOfFrame(model, own)} />}
        {own && <Time event={own.event} />}
      </span>
      {chips('writes', node.writes, node.unread)}
    </li>
  );
}

export function Graph(props: PanelProps): JSX.Element {
  const [most, setMost] = useState(rowsAtOnce);
  const asked = useAnswer(props.source, 'graph', {});
  if (!asked.value) return <Awaited asked={asked} what="The frame graph" />;
  const all = asked.value.nodes;
  const nodes = all.slice(0, most);
  if (all.length === 0) return <Empty title="No passes">The capture gives the GPU no work.</Empty>;
  const idle = all.filter(({ writes, unread }) => writes.length > 0 && unread.length === writes.length).length;
  return (
    <Card
      title="Frame graph"
      class="fill"
      tools={<span class="muted">Passes and copies of which nothing is read: {formatCount(idle)}</span>}
    >
      <div class="scroller">
        <div class="graph">
          <Arcs
            nodes={nodes}
            chosen={nodes.findIndex(({ event }) => event !== undefined && event === props.selected?.event.id)}
          />
          <ol>
            {nodes.map((node, index) => (
              <NodeRow key={index} {...props} node={node} />
            ))}
          </ol>
        </div>
        {all.length > most && (
          <button class="link" onClick={() => setMost(most + rowsAtOnce)}>
            Show more of the {formatCount(all.length)}
          </button>
        )}
      </div>
    </Card>
  );
}
