import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Report, Timing } from '../data';
import { formatAdapter, formatCount, formatInterval, formatMs } from '../format';
import { costliest } from '../model';
import type { PanelProps } from '../panel';
import { Card, Empty, EventBars, Facts } from '../parts';
import { Timeline } from '../timeline';
import { Findings } from './findings';

const mostPasses = 40;
const mostDraws = 12;

const methods: Record<Timing['method'], string> = {
  'inside-passes': 'timestamps inside passes',
  'split-passes': 'timestamps around split passes',
  'wall-clock': 'the wall clock',
};

function Summary({ report: { info, timing, picture, verified } }: { report: Report }): JSX.Element {
  const time = timing.frame.ms ?? timing.frame.wallClockMs;
  const frames =
    info.frames > 1 ? `frames ${info.firstFrame} to ${info.firstFrame + info.frames - 1}` : `frame ${info.firstFrame}`;
  return (
    <section class="card summary" aria-label="Summary">
      <div class="picture">
        {picture ? (
          <img src={picture} alt="The captured frame" />
        ) : (
          <Empty title="No picture">The capture presents to no canvas.</Empty>
        )}
      </div>
      <div>
        <h2>
          {timing.frame.ms ? 'GPU time' : 'Wall-clock time'}, {frames}
        </h2>
        <p class="figure">
          {time ? formatMs(time.median) : 'Not timed'} {time && <small>95% interval {formatInterval(time)}</small>}
        </p>
        <Facts
          facts={{
            Adapter: formatAdapter(timing.adapter),
            Basis: `${timing.basis} by ${methods[timing.method]}, median of ${timing.repeats} replays`,
            Replay: verified?.identical ? '✓ identical to what the page produced' : undefined,
          }}
        />
        {timing.adapter.software && (
          <p class="callout">A software adapter ran this on the CPU. A real GPU's times and ranking will differ.</p>
        )}
        {timing.method === 'wall-clock' && (
          <p class="callout">With no timestamp queries, this time includes the browser's own work.</p>
        )}
        {verified?.identical === false && <p class="callout bad">The replay differs from what the page produced.</p>}
        {!info.complete && <p class="callout bad">The capture is incomplete. See Notes.</p>}
      </div>
    </section>
  );
}

export function Overview(props: PanelProps): JSX.Element {
  const { model, openPanel } = props;
  const { passes, shownPasses, draws } = useMemo(() => {
    const all = model.nodes.filter(({ event }) => event.kind === 'pass');
    const ranked = [...costliest(all, mostPasses), ...all.filter(({ event }) => !event.ms)];
    const work = model.nodes.filter(({ event }) => event.kind === 'draw' || event.kind === 'dispatch');
    return { passes: all.length, shownPasses: ranked.slice(0, mostPasses), draws: costliest(work, mostDraws) };
  }, [model]);
  const passCount = passes > mostPasses ? `${mostPasses} of ${formatCount(passes)}` : String(passes);
  return (
    <>
      <Summary report={model.report} />
      <Findings {...props} />
      <Timeline {...props} />
      <div class="columns">
        <Card title="Passes" tools={<span class="muted">{passCount}</span>}>
          {passes > 0 ? (
            <EventBars {...props} nodes={shownPasses} />
          ) : (
            <Empty title="No passes">The capture has no render or compute pass.</Empty>
          )}
        </Card>
        <Card
          title="Costliest draws and dispatches"
          tools={
            <button class="link" onClick={() => openPanel('events')}>
              All events
            </button>
          }
        >
          {draws.length > 0 ? (
            <EventBars {...props} nodes={draws} withPlace />
          ) : (
            <Empty title="Nothing to rank">No draw or dispatch has a GPU time.</Empty>
          )}
        </Card>
      </div>
    </>
  );
}
