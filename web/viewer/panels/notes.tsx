import type { JSX } from 'preact';
import type { Model } from '../model';
import type { PanelProps } from '../panel';
import { Card, Empty, Prose } from '../parts';

export const countNotes = ({ report }: Model): number =>
  (report.info.notes?.length ?? 0) + (report.timing.notes?.length ?? 0) + (report.analysis?.notes.length ?? 0);

function NoteList({ title, notes = [] }: { title: string; notes: string[] | undefined }): JSX.Element {
  return (
    <Card title={title}>
      {notes.length > 0 ? (
        <ul class="notes">
          {notes.map((note, index) => (
            <li key={index}>
              <Prose text={note} />
            </li>
          ))}
        </ul>
      ) : (
        <Empty title="Nothing to note" />
      )}
    </Card>
  );
}

export function Notes({ model: { report } }: PanelProps): JSX.Element {
  return (
    <>
      <NoteList title="About the capture" notes={report.info.notes} />
      <NoteList title="About the timing" notes={report.timing.notes} />
      {report.analysis && <NoteList title="About the experiments" notes={report.analysis.notes} />}
    </>
  );
}
