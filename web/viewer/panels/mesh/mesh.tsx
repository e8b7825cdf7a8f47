// The selected draw's vertices before and after the vertex shader, and why it shows nothing.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { DrawnMesh } from '../../../../api/results';
import { Awaited, NeedsView, useAnswer } from '../../asking';
import { formatCount, formatNumbers } from '../../format';
import type { EventNode } from '../../model';
import type { PanelProps } from '../../panel';
import { Card, Empty, NumberField, Prose, useSize } from '../../parts';
import { useDarkTheme } from '../../theme';
import { type Orbit, paintWireframe, type Wireframe, wireframeAfter, wireframeBefore } from './mesh-paint';
import './mesh.css';

const rowsAtOnce = 100;

function Orbiter({
  name,
  wireframe,
  picked,
}: {
  name: string;
  wireframe: Wireframe;
  picked: number | undefined;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(canvas);
  const [orbit, setOrbit] = useState<Orbit>({ yaw: -0.6, pitch: 0.35, zoom: 1 });
  const dark = useDarkTheme();
  useLayoutEffect(
    () => paintWireframe(canvas.current!, wireframe, orbit, picked),
    [wireframe, orbit, picked, width, height, dark],
  );
  const drag = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons) setOrbit({ ...orbit, yaw: orbit.yaw + movementX / 100, pitch: orbit.pitch + movementY / 100 });
  };
  const zoom = (wheel: WheelEvent): void => {
    wheel.preventDefault();
    setOrbit({ ...orbit, zoom: orbit.zoom * 2 ** (-wheel.deltaY / 400) });
  };
  return (
    <figure>
      <canvas
        ref={canvas}
        aria-label={name}
        width={width * devicePixelRatio}
        height={height * devicePixelRatio}
        onPointerMove={drag}
        onWheel={zoom}
      />
      <figcaption class="muted">{name}</figcaption>
    </figure>
  );
}

function VertexTable({
  mesh,
  picked,
  pick,
}: {
  mesh: DrawnMesh;
  picked: number | undefined;
  pick: (vertex: number) => void;
}): JSX.Element {
  const columns = [false, true].flatMap((side) => mesh.attributes.filter(({ output }) => output === side));
  return (
    <div class="scroller">
      <table aria-label="Vertices">
        <thead>
          <tr>
            <td>Vertex</td>
            <td>Instance</td>
            <td>Index</td>
            {columns.map(({ name, output }, column) => (
              <td key={column}>
                <small>{output ? 'out' : 'in'}</small> {name}
              </td>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns[0]?.values.map((_, row) => {
            const vertex = mesh.first + row;
            const isRestart = mesh.indices[vertex] === -1;
            return (
              <tr key={vertex} aria-current={vertex === picked} onClick={() => pick(vertex)}>
                <td>{vertex % mesh.vertices}</td>
                <td>{Math.floor(vertex / mesh.vertices)}</td>
                <td>{isRestart ? 'restart' : mesh.indices[vertex]}</td>
                {columns.map(({ values }, column) => (
                  <td key={column}>{isRestart || <code>{formatNumbers(values[row]!, 4)}</code>}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function DrawMesh({ source, navigate, node }: PanelProps & { node: EventNode }): JSX.Element {
  const [first, setFirst] = useState(0);
  const [picked, pick] = useState<number>();
  const event = node.event.id;
  const asked = useAnswer(source, 'mesh', { event, first, count: rowsAtOnce });
  const mesh = asked.latest;
  const views = useMemo(() => mesh && [wireframeBefore(mesh), wireframeAfter(mesh)], [mesh]);
  if (!mesh || !views) return <Awaited asked={asked} what="A mesh" />;
  const debug = (): void =>
    navigate({
      panel: 'debug',
      event,
      stage: 'vertex',
      x: (picked ?? 0) % mesh.vertices,
      y: Math.floor((picked ?? 0) / mesh.vertices),
    });
  const listed =
    mesh.positions.length < mesh.vertices * mesh.instances
      ? `; the first ${formatCount(mesh.positions.length)} are shown`
      : '';
  const tools = (
    <>
      <span class="muted clip moment">
        {node.event.detail}, as {mesh.topology}
        {listed}
      </span>
      <button class="tool" disabled={mesh.positions.length === 0} onClick={debug}>
        Debug vertex {(picked ?? 0) % (mesh.vertices || 1)}
      </button>
    </>
  );
  return (
    <Card title={`Mesh: ${node.event.name}`} class="fill mesh" tools={tools}>
      {mesh.why && (
        <p class="callout" role="status">
          <b>It changes no pixel. {mesh.why}</b> <Prose text={mesh.evidence?.join(' ') ?? ''} />{' '}
          <button class="link" onClick={() => navigate({ panel: 'pipeline', event })}>
            See its state
          </button>
        </p>
      )}
      <div class="wireframes">
        {mesh.inputPositions.length > 0 && (
          <Orbiter name="Before the vertex shader" wireframe={views[0]!} picked={picked} />
        )}
        <Orbiter name="After it, with the view. Drag to orbit" wireframe={views[1]!} picked={picked} />
      </div>
      {mesh.positions.length > rowsAtOnce && (
        <div class="toolbar">
          <NumberField
            label={`${rowsAtOnce} rows from`}
            value={first}
            set={(row) => setFirst(Math.max(0, Math.min(Math.floor(row), mesh.positions.length - 1)))}
          />
        </div>
      )}
      <VertexTable mesh={mesh} picked={picked} pick={pick} />
    </Card>
  );
}

export function Mesh(props: PanelProps): JSX.Element {
  const { source, selected } = props;
  if (!source.live) return <NeedsView what="Looking at meshes" />;
  if (selected?.event.kind !== 'draw')
    return <Empty title="Select a draw">Its vertices are shown here and, if it changes no pixel, why.</Empty>;
  return <DrawMesh key={selected.event.id} {...props} node={selected} />;
}
