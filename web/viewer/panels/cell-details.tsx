// All that is known of one cell of the analysis table.
import type { JSX } from 'preact';
import type { Cell, MeasuredCell, Samples } from '../../../api/results';
import { formatChange, formatInterval, formatMs, formatNumber, inViewerWords } from '../format';

const statistics = ['min', 'median', 'mean', 'max'] as const;

function SamplesRow({ name, samples, longest }: { name: string; samples: Samples; longest: number }): JSX.Element {
  return (
    <tr>
      <th>{name}</th>
      <td>{samples.count}</td>
      {statistics.map((statistic) => (
        <td key={statistic}>{formatNumber(samples[statistic])}</td>
      ))}
      <td class="dots">
        {samples.values?.map((ms, index) => (
          <i key={index} style={{ left: `${(ms / longest) * 100}%` }} />
        ))}
      </td>
    </tr>
  );
}

function Measured({ cell }: { cell: MeasuredCell }): JSX.Element {
  const { baseline, variant } = cell.samples;
  const longest = Math.max(baseline.max, variant.max);
  return (
    <>
      <p>
        {formatChange(cell.ratio)} ({formatChange(cell.low)} to {formatChange(cell.high)}),{' '}
        {cell.significant ? 'significant' : 'not significant'}
        {cell.savedMs &&
          cell.significant &&
          cell.ratio < 1 &&
          `. Saves ${formatMs(cell.savedMs.median)} (${formatInterval(cell.savedMs)})`}
      </p>
      {cell.changed && <p class="muted">Changes {cell.changed}</p>}
      <table>
        <tr>
          {['ms', 'count', ...statistics, ''].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
        <SamplesRow name="baseline" samples={baseline} longest={longest} />
        <SamplesRow name="changed" samples={variant} longest={longest} />
      </table>
    </>
  );
}

export interface Hover {
  title: string;
  cell: Cell;
  place: DOMRect;
}

export function CellDetails({ title, cell, place }: Hover): JSX.Element {
  const below = place.bottom < innerHeight / 2;
  const style = {
    left: Math.max(8, Math.min(place.left - 200, innerWidth - 470)),
    ...(below ? { top: place.bottom + 4 } : { bottom: innerHeight - place.top + 4 }),
  };
  return (
    <div role="tooltip" class="cell-details" style={style}>
      <h3>{title}</h3>
      {cell.samples ? <Measured cell={cell} /> : <p>Skipped: {inViewerWords(cell.skipped ?? '')}</p>}
    </div>
  );
}
