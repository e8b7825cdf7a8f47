// The driver's own counters for each pass, beside ours.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CountedPass, DriverCounters } from '../../../api/results';
import { Awaited, useAnswer } from '../asking';
import { formatCount, formatNumber } from '../format';
import type { PanelProps } from '../panel';
import { Card, Prose } from '../parts';

const ours = {
  vertices: 'Vertices',
  primitives: 'Primitives',
  fragments: 'Fragments',
  samplesPassed: 'Samples passed',
};

const shown = (value?: number): string =>
  value === undefined ? '·' : Number.isInteger(value) ? formatCount(value) : formatNumber(value);

function CounterTable({ counters, passes, model, select }: PanelProps & DriverCounters): JSX.Element {
  const row = (
    name: string,
    note: string,
    valueIn: (pass: CountedPass) => number | undefined,
    title?: string,
  ): JSX.Element => (
    <tr key={note + name}>
      <th title={title}>
        {name} <small>{note}</small>
      </th>
      {passes.map((pass) => (
        <td key={pass.event.id}>{shown(valueIn(pass))}</td>
      ))}
    </tr>
  );
  return (
    <div class="scroller">
      <table class="counters">
        <tr>
          <th />
          {passes.map(({ event }) => (
            <th key={event.id}>
              <button class="link" onClick={() => select(model.byId.get(event.id))}>
                {event.name}
              </button>
            </th>
          ))}
        </tr>
        {Object.entries(ours).map(([key, name]) => row(name, 'ours', (pass) => pass.ours?.[key as keyof typeof ours]))}
        {counters.map(({ name, unit, description }) =>
          row(name, unit === 'generic' ? '' : unit, (pass) => pass.values[name], description),
        )}
      </table>
    </div>
  );
}

export function Counters(props: PanelProps): JSX.Element {
  const [wanted, setWanted] = useState(false);
  const asked = useAnswer(props.source, 'counters', wanted ? {} : undefined);
  const { value } = asked;
  const tools = wanted ? (
    <span class="muted clip">{value?.driver}</span>
  ) : (
    <button class="tool" onClick={() => setWanted(true)}>
      Take the counters
    </button>
  );
  return (
    <Card title="The driver's counters" class="driver-counters" tools={tools}>
      {wanted && !value && <Awaited asked={asked} what="This" />}
      {value && value.passes.length > 0 && <CounterTable {...props} {...value} />}
      {value && value.missing.length > 0 && (
        <p class="callout">
          <Prose text={value.missing.join(' ')} />
        </p>
      )}
    </Card>
  );
}
