import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Probe } from '../../probe/live/api';
import type { BufferField, BufferInfo } from '../../probe/live/results';
import { bytes, count, counted, Facts, Fold, List, Table, type PanelProps } from '../parts';

const views = { f32: Float32Array, u32: Uint32Array, i32: Int32Array, u16: Uint16Array, u8: Uint8Array };
type ViewName = keyof typeof views;
const SHOWN_VALUES = 128;
const SHOWN_CHANGES = 32;

interface Reading {
  data: ArrayBuffer;
  fields: BufferField[];
  /** The reading before, when comparing. */
  earlier?: ArrayBuffer;
}

const nameOf = ({ label, id }: BufferInfo): string => label || `buffer ${id}`;
const short = (value = NaN): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

function download(name: string, data: ArrayBuffer): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([data]));
  link.download = `${name}.bin`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

function Values({ data, view }: { data: ArrayBuffer; view: ViewName }): JSX.Element {
  const values = new views[view](data);
  const rows = [];
  for (let first = 0; first < Math.min(values.length, SHOWN_VALUES); first += 4) {
    rows.push([`[${first}]`, ...Array.from(values.subarray(first, first + 4), (value) => short(value))]);
  }
  return (
    <>
      <Table rows={rows} />
      {values.length > SHOWN_VALUES && (
        <p class="dim">
          The first {SHOWN_VALUES} of {count(values.length)} values.
        </p>
      )}
    </>
  );
}

function Changes({ earlier, data, view }: { earlier: ArrayBuffer; data: ArrayBuffer; view: ViewName }): JSX.Element {
  const [before, now] = [new views[view](earlier), new views[view](data)];
  const rows = [];
  let changed = 0;
  for (let index = 0; index < now.length; index++) {
    if (Object.is(before[index], now[index])) continue;
    if (++changed <= SHOWN_CHANGES) rows.push([`[${index}]`, short(before[index]), short(now[index])]);
  }
  return (
    <>
      <p>
        {count(changed)} of {count(now.length)} values changed since the reading before.
      </p>
      {changed > 0 && <Table head={['Index', 'Before', 'Now']} rows={rows} />}
    </>
  );
}

function Contents({ reading, view }: { reading: Reading; view: ViewName | 'fields' }): JSX.Element {
  const { data, fields, earlier } = reading;
  const plain = view === 'fields' ? 'f32' : view;
  if (earlier) return <Changes earlier={earlier} data={data} view={plain} />;
  if (view !== 'fields' || fields.length === 0) return <Values data={data} view={plain} />;
  return <Facts facts={fields.map(({ name, values }) => [name, values.map((value) => short(value)).join(', ')])} />;
}

function Buffer({ probe, buffer }: { probe: Probe; buffer: BufferInfo }): JSX.Element {
  const [reading, setReading] = useState<Reading>();
  const [view, setView] = useState<ViewName | 'fields'>('fields');
  const [note, setNote] = useState('');
  const withData = (use: (fresh: Reading) => void) => (): void => {
    setNote('');
    Promise.all([probe.readBuffer(buffer.id), probe.readBufferFields(buffer.id)]).then(
      ([data, fields]) => use({ data, fields }),
      (failure: Error) => setNote(failure.message),
    );
  };
  const compare = (fresh: Reading): void => {
    setReading({ ...fresh, earlier: reading?.data });
    if (!reading) setNote('Compare again to see what has changed since this reading.');
  };
  const choices = [...(reading?.fields.length && !reading.earlier ? ['fields'] : []), ...Object.keys(views)];
  return (
    <>
      <Facts
        facts={[
          ['Usage', buffer.usageNames.join(' | ')],
          ['Mapped', buffer.mapState === 'unmapped' ? 'no' : 'yes'],
        ]}
      />
      <div class="actions">
        <button onClick={withData(setReading)}>View data</button>
        <button onClick={withData(({ data }) => download(nameOf(buffer), data))}>Download</button>
        <button onClick={withData(compare)}>Compare</button>
        {reading && (
          <select aria-label="Show as" onChange={(event) => setView(event.currentTarget.value as ViewName)}>
            {choices.map((name) => (
              <option key={name} selected={name === view}>
                {name}
              </option>
            ))}
          </select>
        )}
      </div>
      {note && <p class="dim">{note}</p>}
      {reading && <Contents reading={reading} view={view} />}
    </>
  );
}

export function BuffersPanel({ probe }: PanelProps): JSX.Element {
  const { buffers, totalBufferMemory, totalTextureMemory, textureCount } = probe.getWebGPUMemory();
  return (
    <>
      <p>
        {counted(buffers.length, 'buffer')}, {bytes(totalBufferMemory)} · {counted(textureCount, 'texture')},{' '}
        {bytes(totalTextureMemory)}
      </p>
      <List
        items={buffers.sort((a, b) => b.size - a.size)}
        empty="The page has no WebGPU buffer."
        nameOf={nameOf}
        show={(buffer) => (
          <Fold
            key={buffer.id}
            title={nameOf(buffer)}
            aside={bytes(buffer.size)}
            body={() => <Buffer probe={probe} buffer={buffer} />}
          />
        )}
      />
    </>
  );
}
