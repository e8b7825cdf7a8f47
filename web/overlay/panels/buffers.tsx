import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BufferField } from '../../probe/live/results';
import { bytes, count, counted, Facts, Fold, List, Table, type PanelProps } from '../parts';
import { webGlMemory } from '../webgl-memory';

const views = { f32: Float32Array, u32: Uint32Array, i32: Int32Array, u16: Uint16Array, u8: Uint8Array };
type ViewName = keyof typeof views;
const SHOWN_VALUES = 128;
const SHOWN_CHANGES = 32;

interface Reading {
  data: ArrayBuffer;
  fields: BufferField[];
  /** The reading before, when comparing. */
  earlier?: Reading;
}

/** Of either API. */
interface Listed {
  key: string;
  name: string;
  size: number;
  facts: [string, string][];
  read: () => Promise<Reading>;
}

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

const valuesText = ({ values }: BufferField): string => values.map((value) => short(value)).join(', ');

function ChangedFields({ earlier, reading }: { earlier: Reading; reading: Reading }): JSX.Element {
  const { fields, data } = reading;
  const changed = fields.flatMap((field, index) => {
    const before = earlier.fields[index];
    const same = before?.values.every((value, at) => Object.is(value, field.values[at]));
    return before && !same ? [[field.name, valuesText(before), valuesText(field)]] : [];
  });
  const [before, now] = [new Uint8Array(earlier.data), new Uint8Array(data)];
  const changedBytes = now.reduce((total, byte, index) => total + Number(byte !== before[index]), 0);
  return (
    <>
      <p>
        {count(changed.length)} of {counted(fields.length, 'named field')} changed since the reading before, and{' '}
        {count(changedBytes)} of all {counted(now.length, 'byte')}.
      </p>
      {changed.length > 0 && <Table head={['Field', 'Before', 'Now']} rows={changed.slice(0, SHOWN_CHANGES)} />}
    </>
  );
}

function Contents({ reading, view }: { reading: Reading; view: ViewName | 'fields' }): JSX.Element {
  const { data, fields, earlier } = reading;
  const plain = view === 'fields' ? 'f32' : view;
  const isNamed = view === 'fields' && fields.length > 0;
  if (earlier && isNamed) return <ChangedFields earlier={earlier} reading={reading} />;
  if (earlier) return <Changes earlier={earlier.data} data={data} view={plain} />;
  if (!isNamed) return <Values data={data} view={plain} />;
  return <Facts facts={fields.map((field) => [field.name, valuesText(field)])} />;
}

function Buffer({ name, facts, read }: Listed): JSX.Element {
  const [reading, setReading] = useState<Reading>();
  const [view, setView] = useState<ViewName | 'fields'>('fields');
  const [note, setNote] = useState('');
  const withData = (use: (fresh: Reading) => void) => (): void => {
    setNote('');
    read().then(use, (failure: Error) => setNote(failure.message));
  };
  const compare = (fresh: Reading): void => {
    setReading({ ...fresh, earlier: reading && { ...reading, earlier: undefined } });
    if (!reading) setNote('Compare again to see what has changed since this reading.');
  };
  const choices = [...(reading?.fields.length ? ['fields'] : []), ...Object.keys(views)];
  return (
    <>
      <Facts facts={facts} />
      <div class="actions">
        <button onClick={withData(setReading)}>View data</button>
        <button onClick={withData(({ data }) => download(name, data))}>Download</button>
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

function listBuffers({ probe }: PanelProps): Listed[] {
  const ofWebGpu = probe.getBufferInfo().map(({ id, label, size, usageNames, mapState }): Listed => ({
    key: `webgpu ${id}`,
    name: label || `buffer ${id}`,
    size,
    facts: [
      ['Usage', usageNames.join(' | ')],
      ['Mapped', mapState === 'unmapped' ? 'no' : 'yes'],
    ],
    read: () =>
      Promise.all([probe.readBuffer(id), probe.readBufferFields(id)]).then(([data, fields]) => ({ data, fields })),
  }));
  const ofWebGl = webGlMemory(probe.webgl).buffers.map(({ id, kind, size, read }): Listed => ({
    key: `webgl ${id}`,
    name: `${kind} buffer ${id}`,
    size,
    facts: [],
    read: () =>
      read ? Promise.resolve({ data: read(), fields: [] }) : Promise.reject(new Error('WebGL 1 cannot read a buffer.')),
  }));
  return [...ofWebGpu, ...ofWebGl].sort((a, b) => b.size - a.size);
}

export function BuffersPanel(props: PanelProps): JSX.Element {
  const [webGpu, webGl, buffers] = [props.probe.getWebGPUMemory(), webGlMemory(props.probe.webgl), listBuffers(props)];
  return (
    <>
      <p>
        {counted(buffers.length, 'buffer')}, {bytes(buffers.reduce((total, { size }) => total + size, 0))} ·{' '}
        {counted(webGpu.textureCount + webGl.textureCount, 'texture')},{' '}
        {bytes(webGpu.totalTextureMemory + webGl.textureBytes)}
      </p>
      <List
        items={buffers}
        empty="The page has no buffer."
        nameOf={({ name }) => name}
        show={(buffer) => (
          <Fold key={buffer.key} title={buffer.name} aside={bytes(buffer.size)} body={() => <Buffer {...buffer} />} />
        )}
      />
    </>
  );
}
