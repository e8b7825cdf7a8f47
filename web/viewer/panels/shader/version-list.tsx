// The baseline and its revisions, with what each did to the event's time and output.
import type { JSX } from 'preact';
import type { Estimate, RevisionResult } from '../../../../api/results';
import { formatChange, formatCount, formatMs, formatNumbers } from '../../format';
import { baseline, draftNumber, type Versions } from './versions';

function Verdict({ result: { ratio, significant } }: { result: RevisionResult }): JSX.Element {
  if (ratio === undefined) return <span class="muted">not timed</span>;
  return <span class={significant ? (ratio < 1 ? 'faster' : 'slower') : 'muted'}>{formatChange(ratio)}</span>;
}

function Evidence({ result, full }: { result: RevisionResult; full: boolean }): JSX.Element {
  const { low, high, significant, oldMs, newMs, identical, differences, warnings } = result;
  const lines = [
    low !== undefined && `${formatChange(low)} to ${formatChange(high)}, ${significant ? '' : 'not '}significant`,
    full && significant && oldMs && newMs && `Timed in turns: ${formatMs(oldMs.median)} → ${formatMs(newMs.median)}`,
    identical ? 'Output identical' : 'Output differs',
    ...(full ? differences : []).map(
      ({ name, differing, total, largest }) =>
        `${name}: ${formatCount(differing)} of ${formatCount(total)}` +
        (largest === undefined ? '' : `, by up to ${formatNumbers([largest], 3)}`),
    ),
    ...(full ? warnings : []),
  ];
  return (
    <>
      {lines.filter(Boolean).map((line, index) => (
        <span key={index} class="muted evidence">
          {line}
        </span>
      ))}
    </>
  );
}

export function VersionList({
  versions,
  baselineMs,
}: {
  versions: Versions;
  baselineMs: Estimate | undefined;
}): JSX.Element {
  const { revisions, draft, shown, show, folder } = versions;
  return (
    <div class="versions" role="group" aria-label="Revisions">
      <button aria-pressed={shown === baseline} onClick={() => show(baseline)}>
        <b>Baseline</b>
        <span>{baselineMs && formatMs(baselineMs.median)}</span>
        {baselineMs && <span class="muted evidence">for the whole event</span>}
      </button>
      {revisions.map(({ number, result }) => (
        <button key={number} aria-pressed={shown === number} onClick={() => show(number)}>
          <b>Revision {number}</b>
          {result ? <Verdict result={result} /> : <span class="muted">not measured</span>}
          {result && <Evidence result={result} full={shown === number} />}
        </button>
      ))}
      {draft !== undefined && (
        <button aria-pressed={shown === draftNumber} onClick={() => show(draftNumber)}>
          <b>Draft</b>
          <span class="muted">not measured</span>
        </button>
      )}
      {versions.unsaved !== undefined && <p class="callout bad">Not saved: {versions.unsaved}</p>}
      {folder && (
        <p class="muted" title={folder}>
          {revisions.length > 0 || draft !== undefined
            ? `Kept in ${folder.split(/[\\/]/).at(-2)}`
            : 'Type in the source to try a change.'}
        </p>
      )}
    </div>
  );
}
