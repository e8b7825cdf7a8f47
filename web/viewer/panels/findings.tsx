import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../analysis';
import { formatMs } from '../format';
import type { PanelProps } from '../panel';
import { Card, Empty } from '../parts';

const shownAtFirst = 4;

function FindingRow({ finding, model, selected, select }: PanelProps & { finding: Finding }): JSX.Element {
  const node = finding.event === undefined ? undefined : model.byId.get(finding.event);
  return (
    <li>
      <button class="finding" disabled={!node} aria-current={!!node && node === selected} onClick={() => select(node)}>
        <span class={finding.savedMs ? 'number saving' : 'number muted'}>
          {finding.savedMs ? `−${formatMs(finding.savedMs.median)}` : finding.basis}
        </span>
        <span>
          {finding.text}
          {finding.details.map((detail) => (
            <span key={detail} class="muted">
              {detail}
            </span>
          ))}
        </span>
      </button>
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
  return (
    <Card title="Findings" class="findings" tools={more}>
      {findings.length === 0 && <Empty title="Nothing stands out" />}
      <ol>
        {findings.slice(0, all ? undefined : shownAtFirst).map((finding, rank) => (
          <FindingRow key={rank} {...props} finding={finding} />
        ))}
      </ol>
    </Card>
  );
}
