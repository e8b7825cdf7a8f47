import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { HowTimed } from '../../../api/results';
import { Refused } from '../asking';
import { formatAdapter, formatCount, formatInterval, formatMs } from '../format';
import { routeToTexture } from '../links';
import { costliest, isWork } from '../model';
import type { PanelProps } from '../panel';
import { Card, Empty, EventBars, Facts } from '../parts';
import { Timeline } from '../timeline';
import { Findings } from './findings';
import { PageSummary } from './page';
import { SubjectTables } from './subjects';

const mostPasses = 40;
const mostDraws = 12;

const methods: Record<HowTimed['method'], string> = {
  'inside-passes': 'timestamps inside passes',
  'split-passes': 'timestamps around split passes',
  'wall-clock': 'the wall clock',
};

function Summary({ model, measuring, navigate, source }: PanelProps): JSX.Element {
  const { info, timing, picture, verified } = model.report;
  const { adapter, method } = timing;
  const time = timing.frame.ms ?? timing.frame.wallClockMs;
  const frames =
    info.frames > 1 ? `frames ${info.firstFrame} to ${info.firstFrame + info.frames - 1}` : `frame ${info.firstFrame}`;
  return (
    <section class="card summary" aria-label="Summary">
      <div class="picture">
        {picture ? (
          <button
            disabled={!source.live}
            title={source.live ? 'Look at its pixels' : undefined}
            onClick={() => navigate({ ...routeToTexture({ resource: model.canvas }), event: undefined })}
          >
            <img src={picture} alt="The captured frame" />
          </button>
        ) : (
          <Empty title="No picture">The capture presents to no canvas.</Empty>
        )}
      </div>
      <div>
        <h2>
          {method === 'wall-clock' ? 'Wall-clock time' : 'GPU time'}, {frames}
        </h2>
        <p class="figure">
          {time ? formatMs(time.median) : measuring.timing.busy ? 'Timing…' : 'Not timed'}{' '}
          {time && <small>95% interval {formatInterval(time)}</small>}
        </p>
        <Facts
          facts={{
            Adapter: adapter && formatAdapter(adapter),
            Basis: method && `${timing.basis} by ${methods[method]}, median of ${timing.repeats} replays`,
            Replay: verified?.identical ? '✓ identical to what the page produced' : undefined,
          }}
        />
        <Refused asked={measuring.timing} />
        {adapter && adapter.name !== info.adapter.name && (
          <p class="callout">This was captured on {info.adapter.name}, so times and pictures may differ.</p>
        )}
        {adapter?.software && (
          <p class="callout">A software adapter ran this on the CPU. A real GPU's times and ranking will differ.</p>
        )}
        {method === 'wall-clock' && (
          <p class="callout">With no timestamp queries, this time includes the browser's own work.</p>
        )}
        {model.report.partial && <p class="callout bad">{model.report.partial}</p>}
        {verified?.identical === false && <p class="callout bad">The replay differs from what the page produced.</p>}
        {!info.complete && <p class="callout bad">The capture is incomplete. See Notes.</p>}
      </div>
    </section>
  );
}

export function Overview(props: PanelProps): JSX.Element {
  const { model, navigate } = props;
  const { page, timeline } = model.report;
  const { passes, shownPasses, draws } = useMemo(() => {
    const all = model.nodes.filter(({ event }) => event.kind === 'pass');
    const ranked = [...costliest(all, mostPasses), ...all.filter(({ event }) => !event.ms)];
    const work = model.nodes.filter(isWork);
    return { passes: all.length, shownPasses: ranked.slice(0, mostPasses), draws: costliest(work, mostDraws) };
  }, [model]);
  const passCount = passes > mostPasses ? `${mostPasses} of ${formatCount(passes)}` : String(passes);
  return (
    <>
      {page ? <PageSummary page={page} timeline={timeline} /> : <Summary {...props} />}
      <Findings {...props} />
      {page && <Summary {...props} />}
      <Timeline {...props} />
      <SubjectTables report={model.report} show={(event) => props.select(model.byId.get(event))} />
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
            <button class="link" onClick={() => navigate({ panel: 'events' })}>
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
