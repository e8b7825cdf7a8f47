// The optimiser's search: time against visible error, and what each point changes.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Optimized, TriedPoint } from '../../../api/results';
import { Awaited, useAnswer } from '../asking';
import { formatChange, formatMs, formatShare } from '../format';
import type { PanelProps } from '../panel';
import { Card, Choice, Empty, NumberField, Prose } from '../parts';
import { PicturePair } from '../picture-pair';
import { useRemembered } from '../remembered';
import './optimize.css';

const qualities = ['exact', 'invisible', 'close'] as const;
type Search = { quality: string; seconds: number; run: number };
/** Outlives the panel, as the search does. */
let lastSearch: Search | undefined;

function TradeOff({
  found,
  picked,
  pick,
}: {
  found: Optimized;
  picked: number;
  pick: (index: number) => void;
}): JSX.Element {
  const mostError = Math.max(0.01, ...found.points.map(({ picture }) => picture.worst));
  const mostTime = Math.max(1, ...found.points.map(({ ratio }) => ratio));
  return (
    <figure class="trade-off">
      <span class="muted">{formatMs(mostTime * found.frameMs)}</span>
      <div role="group" aria-label="Time against error">
        {found.points.map(({ ratio, picture, best }, index) => {
          const name = `${formatMs(ratio * found.frameMs)}, error ${picture.worst.toFixed(3)}`;
          const style = { left: `${(picture.worst / mostError) * 100}%`, bottom: `${(ratio / mostTime) * 100}%` };
          return (
            <button
              key={index}
              class={best ? 'best' : ''}
              style={style}
              title={name}
              aria-label={name}
              aria-pressed={index === picked}
              onClick={() => pick(index)}
            />
          );
        })}
      </div>
      <span class="muted">0 ms</span>
      <figcaption class="muted">
        <span>0</span> Error at the picture's worst place <span>{mostError.toFixed(2)}</span>
      </figcaption>
    </figure>
  );
}

function Diff({ text }: { text: string }): JSX.Element {
  const classes: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' };
  return (
    <pre class="diff">
      {text.split('\n').map((line, index) => (
        <div key={index} class={classes[line.charAt(0)]}>
          {line}
        </div>
      ))}
    </pre>
  );
}

function PointCard({ point, pictures }: { point: TriedPoint; pictures: [string, string] }): JSX.Element {
  const { best, ratio, picture, changes, diff } = point;
  const error = picture.identical
    ? 'identical'
    : `mean error ${picture.mean.toFixed(3)}, ${formatShare(picture.visible)} of pixels differ visibly`;
  const summary = <span class="muted">{`${formatChange(ratio)}${best ? '' : ', from few samples'}; ${error}`}</span>;
  return (
    <Card title={best ? 'The best' : 'A point that was tried'} class="fill" tools={summary}>
      <div class="scroller">
        <ul>
          {changes.map((change) => (
            <li key={change}>
              <Prose text={change} />
            </li>
          ))}
        </ul>
        <PicturePair original={pictures[0]} changed={pictures[1]} name="Changed" />
        {diff ? (
          <Diff text={diff} />
        ) : (
          <p class="callout">
            There is no diff, since no change was traced to a file under the folder in which the viewer was started.
          </p>
        )}
      </div>
    </Card>
  );
}

export function Optimize({ source }: PanelProps): JSX.Element {
  const [quality, setQuality] = useState<(typeof qualities)[number]>('invisible');
  const [seconds, setSeconds] = useRemembered('search seconds', 60);
  const [search, setSearch] = useState(lastSearch);
  const [chosen, choose] = useState<number>();
  const asked = useAnswer(source, 'optimize', search);
  const found = asked.value;
  const picked = chosen ?? found?.points.findIndex(({ best }) => best) ?? -1;
  const point = found?.points[picked];
  const begin = (): void => {
    choose(undefined);
    setSearch((lastSearch = { quality, seconds, run: Date.now() }));
  };
  return (
    <div class="optimize">
      <Card title="The fastest frame that looks the same">
        <div class="toolbar">
          <Choice label="Quality" options={qualities} value={quality} choose={setQuality} />
          <NumberField label="Seconds" value={seconds} set={setSeconds} />
          <button class="tool primary" disabled={asked.busy} onClick={begin}>
            Search
          </button>
        </div>
        {!search && (
          <Empty title="Not searched yet">
            Changes to the shaders and the frame are tried, and those that save time and do not show are kept.
          </Empty>
        )}
        {search && !found && <Awaited asked={asked} what="The search" />}
        {found?.changes.length === 0 && (
          <Empty
            title={
              found.untried > 0
                ? `Nothing was won, but there was no time for ${found.untried} changes`
                : 'Nothing can be won'
            }
          >{`Of ${found.tried} changes that were tried, none both keeps the picture and saves time.`}</Empty>
        )}
        {found && found.points.length > 0 && <TradeOff found={found} picked={picked} pick={choose} />}
        {found && (
          <p class="callout">
            <Prose text={[found.seen, ...found.notes].join(' ')} />
          </p>
        )}
      </Card>
      {point && (
        <PointCard
          point={point}
          pictures={[
            source.urlOf('optimize.png', { ...search }),
            source.urlOf('optimize.png', { ...search, point: picked }),
          ]}
        />
      )}
    </div>
  );
}
