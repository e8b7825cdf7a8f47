// One stage of one event: its source with the costs in the margin, other views of those costs, and its revisions.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ShaderProfile } from '../../../../api/results';
import { type Asked, Refused, useAnswer, Working } from '../../asking';
import { formatCount, formatInterval, formatMs, formatNumber, formatPartOfTime, formatShare } from '../../format';
import { isWebGl } from '../../model';
import type { PanelProps } from '../../panel';
import { Card, Choice, Empty, Toggle } from '../../parts';
import { costParts, type LineCosts, type ProfiledStage, partsOf } from '../../shader-data';
import { Editor } from './editor';
import { FlameGraph } from './flame-graph';
import { MachineCodeView } from './machine-code';
import { RevisedPictures } from './revised-pictures';
import { CostBar, FunctionTable, LineDetails, LineTable } from './tables';
import { VersionList } from './version-list';
import { baseline, draftNumber, useVersions } from './versions';

const views = ['Source', 'Lines', 'Functions', 'Call stacks'] as const;
const metrics = ['%', 'ms', 'raw'] as const;
type Metric = (typeof metrics)[number];

function costsIn(stage: ProfiledStage, metric: Metric): LineCosts {
  const amount = (percent: number): string => {
    if (percent === 0) return '';
    if (metric === 'raw') return formatNumber((percent / 100) * stage.cost.total);
    return metric === 'ms' && stage.ms ? formatPartOfTime(percent / 100, stage.ms.median) : formatShare(percent / 100);
  };
  return { stage, amount };
}

function StageSummary({ stage }: { stage: ProfiledStage }): JSX.Element {
  return (
    <section class="shader-summary" aria-label="Stage">
      <p>
        {stage.ms ? (
          <>
            <b>{formatMs(stage.ms.median)}</b> in this stage, measured{' '}
            <span class="muted">({formatInterval(stage.ms)})</span>
          </>
        ) : (
          `Not timed: ${stage.unmeasured ?? 'no time was given to it'}.`
        )}
      </p>
      <p>
        <b>{formatCount(stage.invocations)}</b> invocations, counted. <span class="muted">{stage.counting}</span>
      </p>
      <CostBar cost={stage.cost} whole={stage.cost.total} />
      <div>
        {partsOf(stage.cost).map((part) => (
          <p key={part} class="legend">
            <i class={`cost-${part}`} /> {costParts[part]}{' '}
            <span class="muted">{formatShare(stage.cost[part] / stage.cost.total)}</span>
          </p>
        ))}
      </div>
      <p class="muted">Costs are modelled from counts, not sampled from hardware.</p>
    </section>
  );
}

interface ExplorerProps extends PanelProps {
  event: number;
  stage: string;
  title: string;
  original: string;
  /** The baseline's, and the question that brings it where the report has none. */
  profile: ShaderProfile | undefined;
  profiling: Asked<ShaderProfile>;
  children: ComponentChildren;
}

export function Explorer(props: ExplorerProps): JSX.Element {
  const { source, event, stage, original, profiling } = props;
  const versions = useVersions(source, { event, stage }, original);
  const { shown, text, measurement } = versions;
  const isDraft = shown === draftNumber;
  const [view, setView] = useState<(typeof views)[number]>('Source');
  const [metric, setMetric] = useState<Metric>('%');
  const [withMachineCode, setWithMachineCode] = useState(false);
  const [line, setLine] = useState(1);
  const [goTo, setGoTo] = useState<{ line: number }>();
  const check = useAnswer(source, 'check', isDraft ? {} : undefined, text);
  const diagnostics = check.latest?.diagnostics ?? [];

  const profile =
    shown === baseline ? props.profile : versions.revisions.find(({ number }) => number === shown)?.result?.profile;
  const profiled = profile?.stages.find((each) => each.stage === stage);
  const counted = profiled?.lines ? profiled : undefined;
  const costs = useMemo(() => counted && costsIn(counted, metric), [counted, metric]);
  // A draft keeps the costs of the version that it is being typed over, greyed out.
  const typedOver = useRef<LineCosts>();
  if (!isDraft) typedOver.current = undefined;
  const summarised = counted ?? typedOver.current?.stage;

  const showLine = (wanted: number): void => {
    setGoTo({ line: wanted });
    setView('Source');
  };
  const hotLines = counted?.hotLines ?? [];
  useLayoutEffect(() => {
    if (!goTo && line === 1 && hotLines[0]) setGoTo({ line: hotLines[0] });
  }, [counted]);
  const rank = hotLines.indexOf(line);
  const edit = (next: string): void => {
    const over = costs ?? typedOver.current;
    versions.edit(next);
    typedOver.current = over;
  };

  // The compiler's message says the same, in the names of the rewritten shader.
  const refusedAt = measurement.refusal?.kind === 'bad input' ? check.value?.diagnostics[0]?.line : undefined;
  useLayoutEffect(() => void (refusedAt && showLine(refusedAt)), [refusedAt]);
  const refused = [...(refusedAt ? [] : [measurement]), versions.saved].find(({ refusal }) => refusal) ?? profiling;
  const differs = versions.revisions.find(({ number }) => number === shown)?.result?.identical === false;
  const tools = (
    <>
      {props.children}
      <Choice label="View" options={views} value={view} choose={setView} />
    </>
  );
  return (
    <Card title={props.title} class="fill shader" tools={tools}>
      <div class="toolbar">
        <button
          class="tool"
          disabled={hotLines.length === 0}
          onClick={() => showLine(hotLines[(rank + 1) % hotLines.length]!)}
        >
          {rank < 0 ? 'Costliest line' : `Next costliest (${rank + 1} of ${hotLines.length})`}
        </button>
        <Choice
          label="Metric"
          options={metrics.filter((each) => counted?.ms ?? each !== 'ms')}
          value={metric}
          choose={setMetric}
        />
        {!isWebGl(props.model) && <Toggle label="Machine code" on={withMachineCode} set={setWithMachineCode} />}
        <span class="spacer" />
        <Working asked={measurement.busy ? measurement : profiling} />
        {!source.live && <span class="muted">Editing needs framescope view</span>}
        {versions.draft !== undefined && !isDraft && <span class="muted">Read-only while there is a draft</span>}
        {isDraft && !measurement.busy && (
          <button class="tool" onClick={versions.discard}>
            Discard draft
          </button>
        )}
        {versions.undoDiscard && (
          <button class="tool" onClick={versions.undoDiscard}>
            Undo discard
          </button>
        )}
        {source.live && !measurement.busy && (
          <button class="tool primary" title="Ctrl+Enter" disabled={shown === baseline} onClick={versions.measure}>
            {shown > baseline && profile ? 'Measure again' : 'Compile and measure'}
          </button>
        )}
      </div>
      <Refused asked={refused} />
      {profiled?.skipped && <p class="callout refusal">This shader has no profile: {profiled.skipped}</p>}
      <div class="explorer">
        <div class="source" hidden={view !== 'Source'}>
          <Editor
            text={text}
            costs={costs}
            stale={isDraft && typedOver.current !== undefined}
            readOnly={!versions.editable}
            problemLines={diagnostics.map((problem) => problem.line)}
            goTo={goTo}
            onEdit={edit}
            onLine={setLine}
            onMeasure={versions.measure}
          />
          {diagnostics.slice(0, 3).map((problem, index) => (
            <button key={index} class="callout bad problem" onClick={() => showLine(problem.line)}>
              Line {problem.line}:{problem.column}: {problem.message}
            </button>
          ))}
          <LineDetails profile={counted?.lines.find((each) => each.line === line)} showLine={showLine} />
        </div>
        {view !== 'Source' && (
          <div class="source">
            {!costs && <Empty title="This version has no profile yet" />}
            {costs && view === 'Call stacks' && <FlameGraph {...costs} showLine={showLine} />}
            {costs && view === 'Lines' && <LineTable {...costs} showLine={showLine} />}
            {costs && view !== 'Lines' && (
              <FunctionTable {...costs} asStacks={view === 'Call stacks'} showLine={showLine} />
            )}
          </div>
        )}
        {withMachineCode && (
          <section class="side-view" aria-label="Machine code">
            <MachineCodeView
              {...props}
              text={text}
              isDraft={isDraft}
              counted={counted}
              line={line}
              showLine={showLine}
            />
          </section>
        )}
        <div class={isDraft ? 'beside stale' : 'beside'}>
          {source.live && <VersionList versions={versions} baselineMs={props.profile?.ms} />}
          {summarised && <StageSummary stage={summarised} />}
        </div>
      </div>
      {differs && <RevisedPictures source={source} event={event} stage={stage} number={shown} />}
    </Card>
  );
}
