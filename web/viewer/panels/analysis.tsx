// The experiments: running them, their table, and each one's picture beside the baseline.
import type { JSX } from 'preact';
import { Awaited, Refused, useAnswer, Working } from '../asking';
import { formatChange, formatShare, inViewerWords } from '../format';
import type { PanelProps } from '../panel';
import { Card, Empty, Prose } from '../parts';
import { PicturePair } from '../picture-pair';
import { useRemembered } from '../remembered';
import { Counters } from './counters';
import { Experiments } from './experiments';

const budgets = [5, 15, 45, 120, 300];

/** Starts the experiments, or says how they are getting on. */
export function RunExperiments({ model, measuring: { analysis, analyse } }: PanelProps): JSX.Element {
  const [seconds, setSeconds] = useRemembered('experiment seconds', 45);
  if (analysis.busy) return <Working asked={analysis} />;
  return (
    <span class="working">
      <select
        aria-label="Time for the experiments"
        value={seconds}
        onChange={(change) => setSeconds(Number(change.currentTarget.value))}
      >
        {budgets.map((each) => (
          <option key={each} value={each}>
            {each} s budget
          </option>
        ))}
      </select>
      <button class="tool primary" onClick={() => analyse(seconds)}>
        {model.report.analysis ? 'Run again' : 'Run experiments'}
      </button>
    </span>
  );
}

function Variant({ source, model, navigate, name }: PanelProps & { name: string }): JSX.Element | null {
  const result = model.report.analysis?.experiments[name];
  const asked = useAnswer(source, 'variant', result && { name });
  if (!result) return null;
  const picture = (baseline: boolean): string => source.urlOf('variant.png', { name, baseline });
  const change = asked.value ?? result.picture;
  const tools = (
    <>
      <span class="muted clip">
        {result.samples
          ? `${formatChange(result.ratio)} time${result.significant ? '' : ', not significant'}`
          : `Not timed: ${inViewerWords(result.skipped ?? '')}`}
        {change &&
          (change.identical
            ? '; the picture is identical'
            : `; ${formatShare(change.visible)} of pixels change visibly`)}
        {change?.alsoChanges && `; it changes ${change.alsoChanges.join(' and ')}`}
      </span>
      <button class="tool" aria-label="Close the pictures" onClick={() => navigate({ experiment: undefined })}>
        ×
      </button>
    </>
  );
  return (
    <Card title={`Pictures: ${name}`} tools={tools}>
      {asked.value ? (
        <PicturePair original={picture(true)} changed={picture(false)} name={name} />
      ) : (
        <Awaited asked={asked} what="An experiment's picture" />
      )}
    </Card>
  );
}

function Outcomes(props: PanelProps): JSX.Element {
  const { source, model, route, measuring } = props;
  const { analysis } = model.report;
  if (!analysis && !source.live)
    return <Empty title="No experiments were run">Profile again with a --budget above 0.</Empty>;
  if (!analysis) {
    return (
      <div class="card invitation">
        <Empty title="Find out what would help">
          The frame is replayed with one thing changed at a time, such as resolution, filtering, blending or a flat
          shader, in turns with the unchanged frame. Each draw gets what limits it and what each change would save.
        </Empty>
        <RunExperiments {...props} />
        <Refused asked={measuring.analysis} />
      </div>
    );
  }
  return (
    <>
      <Refused asked={measuring.analysis} />
      {route.experiment && source.live && <Variant {...props} name={route.experiment} />}
      <Experiments {...props} analysis={analysis}>
        {source.live && <RunExperiments {...props} />}
      </Experiments>
      {analysis.notes.length > 0 && (
        <button class="callout clip" onClick={() => props.navigate({ panel: 'notes' })}>
          <Prose text={analysis.notes.join(' ')} />
        </button>
      )}
    </>
  );
}

export function Analysis(props: PanelProps): JSX.Element {
  return (
    <>
      <Outcomes {...props} />
      {props.source.live && <Counters {...props} />}
    </>
  );
}
