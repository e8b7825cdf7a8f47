// A buffer as it was after the selected event.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Binding, BufferResource, EventState } from '../../../api/results';
import { Awaited, NeedsView, useAnswer, Working } from '../asking';
import { formatBytes, formatCount, formatMoment } from '../format';
import { isWebGl } from '../model';
import type { PanelProps } from '../panel';
import { Card, Empty, Toggle } from '../parts';
import type { Params } from '../sources';
import { BufferTable } from './buffer-table';
import { type Offered, offersOf, ResourcePicker } from './resource-picker';
import './buffers.css';

const usualTypes = [
  'f32',
  'u32',
  'i32',
  'f16',
  'vec2f',
  'vec3f',
  'vec4f',
  'vec4u',
  'vec4i',
  'mat4x4f',
  'array<f32, 3>',
];

const glslTypes = ['float', 'int', 'uint', 'vec2', 'vec3', 'vec4', 'uvec4', 'mat4'];

function boundBuffers({ vertexBuffers = [], indexBuffer }: EventState, used: Binding[]): Offered[] {
  return [
    ...vertexBuffers.map(({ resource, slot, attributes }) => {
      const role = attributes.length === 1 ? attributes[0]!.name : undefined;
      return { resource, role: role ?? `vertices ${slot}`, use: `vertices ${slot}`, writes: false };
    }),
    ...(indexBuffer ? [{ resource: indexBuffer.resource, role: 'indices', use: 'indices', writes: false }] : []),
    ...used.map(({ resource = 0, name, space = '', group, binding }) => {
      const use = `binding ${group}.${binding}`;
      return { resource, role: name ?? use, use, writes: space.includes('write') };
    }),
  ];
}

interface ViewProps extends PanelProps {
  buffer: BufferResource;
  use: string | undefined;
  compare: boolean;
  setCompare: (compare: boolean) => void;
}

function BufferView({ source, model, selected, buffer, use, compare, setCompare }: ViewProps): JSX.Element {
  const [type, setType] = useState('');
  const [marked, setMarked] = useState<{ row: number; view: string }>();
  const moment = { resource: buffer.id, event: selected?.event.id };
  const compares = compare && selected !== undefined;
  const params = { ...moment, use, as: type || undefined, compare: compares };
  const head = useAnswer(source, 'buffer', params);
  const view = JSON.stringify(params);
  const markedHere = marked?.view === view ? marked : undefined;
  const find = async (...searches: Params[]): Promise<void> => {
    // What is bound may be a slice, and the rest of the buffer can only be shown as words.
    for (const as of [params.as, isWebGl(model) ? 'uint' : 'u32']) {
      for (const search of searches) {
        const { row } = await source.ask('buffer-find', { ...params, as, ...search }).catch(() => ({ row: undefined }));
        if (row === undefined) continue;
        setType(as ?? '');
        return setMarked({ row, view: JSON.stringify({ ...params, as }) });
      }
    }
  };
  const changedWords = head.value?.changedWords ?? 0;
  const tools = (
    <>
      <span class="muted clip moment">
        {formatMoment(selected)}, {formatBytes(buffer.size)}
      </span>
      {head.value && (
        <a
          class="tool"
          href={source.urlOf('buffer.bin', { ...moment, compare: compares })}
          download={`${buffer.name}.bin`}
        >
          Download
        </a>
      )}
    </>
  );
  return (
    <Card title={buffer.name} class="fill" tools={tools}>
      <div class="toolbar">
        <label>
          Decode as
          <input
            list="types"
            key={type}
            defaultValue={type}
            placeholder="bound"
            size={13}
            onChange={(change) => setType(change.currentTarget.value.trim())}
          />
        </label>
        <datalist id="types">
          {(isWebGl(model) ? glslTypes : usualTypes).map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
        <label>
          Go to byte
          <input
            size={11}
            onChange={(change) => void find({ offset: Number(change.currentTarget.value.replaceAll(',', '')) })}
          />
        </label>
        <Toggle label="Compare with before" disabled={!selected} on={compares} set={setCompare} />
        {compares && head.value && (
          <>
            <button
              class="tool"
              disabled={changedWords === 0}
              onClick={() => void find({ changeFrom: (markedHere?.row ?? -1) + 1 }, { changeFrom: 0 })}
            >
              Next change
            </button>
            <span class="muted">
              The event changed {changedWords ? formatCount(changedWords) : 'none'} of{' '}
              {formatCount(Math.floor(buffer.size / 4))} words
            </span>
          </>
        )}
        {head.latest && <Working asked={head} />}
      </div>
      {!head.latest ? (
        <Awaited asked={head} what="Reading a buffer" />
      ) : head.latest.rows === 0 ? (
        <Empty title="Nothing fits">The buffer is smaller than one value of this type.</Empty>
      ) : (
        <>
          <BufferTable source={source} head={head.latest} params={head.value && params} marked={markedHere} />
          <footer class="status muted">
            <span class="clip">{head.latest.shape}</span>
            <span>{formatCount(head.latest.rows)} rows</span>
          </footer>
        </>
      )}
    </Card>
  );
}

export function Buffers(props: PanelProps): JSX.Element {
  const { source, model, selected, route, navigate } = props;
  const [compare, setCompare] = useState(false);
  const state = useAnswer(source, 'state', source.live && selected ? { event: selected.event.id } : undefined);
  if (!source.live) return <NeedsView what="Looking at buffers" />;
  if (state.busy && !state.latest) return <Awaited asked={state} what="Looking at buffers" />;
  const offered = offersOf(model.buffers, state.latest, boundBuffers);
  const pinned = model.buffers.get(route.buffer ?? 0);
  const buffer =
    pinned ??
    model.buffers.get(offered[0]?.resource ?? 0) ??
    [...model.buffers.values()].find(({ readers, writers }) => readers + writers > 0);
  if (!buffer) return <Empty title="No buffers">The captured frames use none.</Empty>;
  const ways = offered.filter(({ resource }) => resource === buffer.id);
  const way = ways.find(({ use }) => use === route.use) ?? ways[0];
  return (
    <>
      <ResourcePicker
        label="Buffer"
        all={model.buffers}
        describe={({ size }) => formatBytes(size)}
        offered={offered}
        current={buffer.id}
        isCurrent={(offer) => offer === way}
        pinned={pinned !== undefined}
        choose={({ resource, use }) => navigate({ buffer: resource, use })}
      />
      <BufferView key={buffer.id} {...props} buffer={buffer} use={way?.use} compare={compare} setCompare={setCompare} />
    </>
  );
}
