import type { JSX } from 'preact';
import type { CommandRecord } from '../../probe/live/results';
import { counted, ms, Table, type PanelProps } from '../parts';

function detailText({ label, details }: CommandRecord): string {
  const { calls, triangles, workgroups } = details as { calls?: number; triangles?: number; workgroups?: number[] };
  if (workgroups) return `${label} (${workgroups.join(', ')})`;
  if (calls === undefined) return label;
  const text = counted(calls, 'call');
  return triangles === undefined ? text : `${text}, ${counted(triangles, 'triangle')}`;
}

export function CommandsPanel({ probe }: PanelProps): JSX.Element {
  const history = probe.getCommandHistory();
  const frame = history.at(-1)?.frame;
  const commands = history.filter((command) => command.frame === frame);
  const start = commands[0]?.timestamp;
  if (start === undefined) return <p class="dim">Waiting for the next frame.</p>;
  const rows = commands.map((command) => {
    const inside = 'calls' in command.details || command.type === 'dispatch';
    return [ms(command.timestamp - start), `${inside ? '\u2003' : ''}${command.type}`, detailText(command)];
  });
  return (
    <div class="left">
      <p class="dim">
        Frame {frame}, as it was encoded.
        {history[0] === commands[0] && ' Its start may be cut off: commandHistorySize sets how much is kept.'}
      </p>
      <Table rows={rows} />
    </div>
  );
}
