import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../../api/results';
import { Refused } from '../asking';
import { formatMs, formatSource } from '../format';
import { type EventNode, isWork } from '../model';
import type { PanelProps } from '../panel';
import { Card, Empty, Prose } from '../parts';
import type { Route } from '../route';
import { RunExperiments } from './analysis';

const shownAtFirst = 4;

/** Where to see what a finding rests on. */
function evidenceFor(
  { experiment, kind, source, text }: Finding,
  node: EventNode | undefined,
): Record<string, Route | false> {
  const event = node?.event.id;
  return {
    Experiment: experiment !== undefined && { panel: 'analysis', experiment, event },
    Shader: node !== undefined &&
      isWork(node) && { panel: 'shaders', event, stage: /(vertex|fragment)( shader|-bound)/.exec(text)?.[1] },
    State: node !== undefined && { panel: 'pipeline', event },
    Memory: !node && /resource|upload/.test(kind) && { panel: 'memory' },
    Events: !node && !experiment && !source && !/resource|upload/.test(kind) && { panel: 'events' },
  };
}

export function FindingText({ finding }: { finding: Finding }): JSX.Element {
  const { savedMs, givesBackMs, atMost, minor, source, kind, basis } = finding;
  const ms = minor ? undefined : (givesBackMs ?? savedMs?.median);
  const word = minor
    ? 'minor'
    : kind === 'page-error' || kind === 'first-nan'
      ? 'error'
      : kind === 'leak'
        ? kind
        : basis;
  return (
    <>
      <span class={ms ? 'number saving' : 'number muted'}>
        {ms ? `${atMost ? '≤ ' : '−'}${formatMs(ms)}` : word}
        {ms ? <small> to be saved</small> : null}
      </span>
      <span>
        <Prose text={finding.text} />
        {source && (
          <span>
            <code>{formatSource(source)}</code> <code class="muted">{source.text}</code>
          </span>
        )}
        {finding.details.map((detail) => (
          <span key={detail} class="muted">
            <Prose text={detail} />
          </span>
        ))}
      </span>
    </>
  );
}

function FindingRow({ finding, model, selected, select, navigate }: PanelProps & { finding: Finding }): JSX.Element {
  const node = finding.event === undefined ? undefined : model.byId.get(finding.event);
  return (
    <li>
      <button class="finding" disabled={!node} aria-current={!!node && node === selected} onClick={() => select(node)}>
        <FindingText finding={finding} />
      </button>
      <nav aria-label="Evidence">
        {Object.entries(evidenceFor(finding, node)).map(
          ([title, route]) =>
            route && (
              <button key={title} class="link" onClick={() => navigate(route)}>
                {title}
              </button>
            ),
        )}
      </nav>
    </li>
  );
}

export function Findings(props: PanelProps): JSX.Element | null {
  const { findings } = props.model.report;
  const [all, showAll] = useState(false);
  if (!findings) return null;
  const more = findings.length > shownAtFirst && (
    <button class="link" onClick={() => showAll(!all)}>
      {all ? 'Show fewer' : `Show all ${findings.length}`}
    </button>
  );
  const invites = props.source.live && !props.model.report.analysis && !props.measuring.analysis.busy;
  const tools = (
    <>
      {more}
      {invites && <RunExperiments {...props} />}
    </>
  );
  return (
    <Card title="Findings" class="findings" tools={tools}>
      <Refused asked={props.measuring.analysis} />
      {findings.length === 0 && (
        <Empty title={props.measuring.timing.busy ? 'Waiting for the times' : 'Nothing stands out'} />
      )}
      <ol>
        {findings.slice(0, all ? undefined : shownAtFirst).map((finding, rank) => (
          <FindingRow key={rank} {...props} finding={finding} />
        ))}
      </ol>
    </Card>
  );
}
