// What an engine's objects and materials cost, across passes.
import type { JSX } from 'preact';
import type { SubjectTime } from '../../../api/results';
import { formatCount, formatMs, formatSource } from '../format';
import { Card } from '../parts';

const mostRows = 12;

interface Props {
  report: { objects?: SubjectTime[]; materials?: SubjectTime[] };
  show?: (event: number) => void;
}

function SubjectRow({ subject, show }: { subject: SubjectTime } & Pick<Props, 'show'>): JSX.Element {
  const { name, ms, draws, msByRole, event, source } = subject;
  const roles = Object.entries(msByRole).map(([role, part]) => `, ${role} ${formatMs(part)}`);
  return (
    <li>
      <button class="finding" disabled={!event} onClick={() => event && show?.(event)}>
        <span class="number">{formatMs(ms)}</span>
        <span>
          {name}
          <span class="muted">
            {formatCount(draws)} {draws === 1 ? 'draw' : 'draws'}
            {roles} {source && <code title={source.text}>{formatSource(source)}</code>}
          </span>
        </span>
      </button>
    </li>
  );
}

export function SubjectTables({ report: { objects, materials }, show }: Props): JSX.Element | null {
  if (!objects) return null;
  return (
    <div class="columns">
      {Object.entries({ Objects: objects, Materials: materials ?? [] }).map(([title, subjects]) => (
        <Card key={title} title={title} class="findings">
          <ol>
            {subjects.slice(0, mostRows).map((subject, rank) => (
              <SubjectRow key={rank} subject={subject} show={show} />
            ))}
          </ol>
        </Card>
      ))}
    </div>
  );
}
