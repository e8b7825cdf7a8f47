// The line profiles of the costliest shaders.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount, formatInterval, formatMs, formatNumber, formatShare } from '../format';
import type { PanelProps } from '../panel';
import { Card, Empty } from '../parts';
import { type CountedStage, costParts, type ShaderProfile, type StageProfile } from '../shader-data';
import { CostBar, FunctionTable, LineDetails, SourceTable } from './shader-tables';
import './shaders.css';

const views = ['Source', 'Lines', 'Functions', 'Call stacks'] as const;
const metrics = ['Percent', 'Milliseconds', 'Raw cost'] as const;

function Choice<T extends string>(props: {
  label: string;
  options: readonly T[];
  value: T;
  choose: (value: T) => void;
}): JSX.Element {
  return (
    <span class="choice" role="group" aria-label={props.label}>
      {props.options.map((option) => (
        <button key={option} aria-pressed={option === props.value} onClick={() => props.choose(option)}>
          {option}
        </button>
      ))}
    </span>
  );
}

function StageSummary({ stage }: { stage: CountedStage }): JSX.Element {
  return (
    <div class="shader-summary">
      <p>
        <b>{formatCount(stage.invocations)}</b> invocations, counted. {stage.counting}{' '}
        {stage.ms
          ? `Measured: ${formatMs(stage.ms.median)} (${formatInterval(stage.ms)}).`
          : `Not timed: ${stage.unmeasured ?? 'no time was given to it'}.`}
      </p>
      <CostBar cost={stage.cost} whole={stage.cost.total} />
      <p class="muted">
        {Object.entries(costParts).map(([part, words]) => {
          const share = stage.cost[part as keyof typeof costParts] / stage.cost.total;
          return share > 0 ? (
            <span key={part} class="legend">
              <i class={`cost-${part}`} /> {words} {formatShare(share)}
            </span>
          ) : null;
        })}
        Modelled from counts, not hardware samples. Source {stage.sourceHash.slice(0, 12)}.
      </p>
    </div>
  );
}

function StageView({ stage, title }: { stage: CountedStage; title: string }): JSX.Element {
  const [view, setView] = useState<(typeof views)[number]>('Source');
  const [metric, setMetric] = useState<(typeof metrics)[number]>('Percent');
  const [current, setCurrent] = useState(stage.hotLines[0]);
  const amount = (percent: number): string => {
    if (percent === 0) return '';
    if (metric === 'Raw cost') return formatNumber((percent / 100) * stage.cost.total);
    return metric === 'Milliseconds' && stage.ms
      ? formatMs((percent / 100) * stage.ms.median)
      : formatShare(percent / 100);
  };
  const showLine = (line: number): void => {
    setCurrent(line);
    setView('Source');
  };
  const tools = (
    <>
      <Choice label="View" options={views} value={view} choose={setView} />
      <Choice
        label="Metric"
        options={metrics.filter((each) => stage.ms ?? each !== 'Milliseconds')}
        value={metric}
        choose={setMetric}
      />
    </>
  );
  return (
    <Card title={title} class="fill shader" tools={tools}>
      <StageSummary stage={stage} />
      {view === 'Source' || view === 'Lines' ? (
        <SourceTable stage={stage} amount={amount} byCost={view === 'Lines'} current={current} showLine={setCurrent} />
      ) : (
        <FunctionTable stage={stage} amount={amount} asStacks={view === 'Call stacks'} showLine={showLine} />
      )}
      <LineDetails profile={stage.lines.find(({ line }) => line === current)} showLine={showLine} />
    </Card>
  );
}

interface Listed {
  event: ShaderProfile['event'];
  stage: StageProfile;
}

const msOf = ({ stage }: Listed): number => ('ms' in stage ? (stage.ms?.median ?? 0) : 0);
const titleOf = ({ event, stage }: Listed): string => `${event.name}: ${stage.stage} shader`;

export function Shaders({ model, selected, select }: PanelProps): JSX.Element {
  const listed = (model.report.shaders ?? [])
    .flatMap(({ event, stages }) => stages.map((stage) => ({ event, stage })))
    .sort((a, b) => msOf(b) - msOf(a));
  const [stageName, setStageName] = useState<string>();
  const ofEvent = listed.filter(({ event }) => event.id === selected?.event.id);
  const current = ofEvent.find(({ stage }) => stage.stage === stageName) ?? ofEvent[0] ?? listed[0];
  if (!current)
    return (
      <Empty title="No shader was profiled">framescope shader FILE --event ID profiles any draw or dispatch.</Empty>
    );
  const open = ({ event, stage }: Listed): void => {
    setStageName(stage.stage);
    select(model.byId.get(event.id));
  };
  return (
    <>
      <div class="choice shader-list" role="group" aria-label="Shaders">
        {listed.map((each, index) => (
          <button key={index} aria-pressed={each === current} onClick={() => open(each)}>
            {titleOf(each)} <span class="muted">{msOf(each) > 0 ? formatMs(msOf(each)) : ''}</span>
          </button>
        ))}
      </div>
      {'skipped' in current.stage ? (
        <Empty title="This shader has no profile">{current.stage.skipped}</Empty>
      ) : (
        <StageView key={listed.indexOf(current)} stage={current.stage} title={titleOf(current)} />
      )}
    </>
  );
}
