// A shader's baseline, its measured revisions, and the draft that is being typed.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Measurement, Revision } from '../../../../api/results';
import { type Asked, useAnswer } from '../../asking';
import { withPlainLines } from '../../shader-data';
import type { DataSource } from '../../sources';

export const baseline = 0;
export const draftNumber = -1;
const saveAfterMs = 300;

/** By the baseline's text. The server keeps them too, but these are there at once, and even if it cannot write. */
const drafts = new Map<string, string | undefined>();

export interface Versions {
  revisions: Revision[];
  draft: string | undefined;
  /** A revision's number, `baseline` or `draftNumber`. */
  shown: number;
  text: string;
  /** A draft is never overwritten by typing in another version. */
  editable: boolean;
  folder: string | undefined;
  saved: Asked<unknown>;
  /** Why the last edit is not on disk. */
  unsaved: string | undefined;
  measurement: Asked<Measurement>;
  show: (number: number) => void;
  edit: (text: string) => void;
  discard: () => void;
  measure: () => void;
}

export function useVersions(source: DataSource, shader: { event: number; stage: string }, original: string): Versions {
  const saved = useAnswer(source, 'revisions', source.live ? shader : undefined);
  const [added, setAdded] = useState<Revision[]>([]);
  const [draft, setDraft] = useState(drafts.get(original));
  const [shown, show] = useState(draft === undefined ? baseline : draftNumber);
  const [unsaved, setUnsaved] = useState<string>();
  const [request, setRequest] = useState<{ run: number; text: string }>();
  const measurement = useAnswer(source, 'measure', request && { ...shader, run: request.run }, request?.text);

  const byNumber = new Map([...(saved.value?.revisions ?? []), ...added].map((each) => [each.number, each]));
  const revisions = [...byNumber.values()].map((each) => ({ ...each, source: withPlainLines(each.source) }));
  const text = shown === draftNumber ? draft! : (revisions.find(({ number }) => number === shown)?.source ?? original);

  const saving = useRef<{ timer: number; save: () => void }>();
  const saveNow = (): void => saving.current?.save();
  const changeDraft = (next: string | undefined, thenShow: number): void => {
    drafts.set(original, next);
    setDraft(next);
    show(thenShow);
    const save = (): void => {
      clearTimeout(saving.current?.timer);
      saving.current = undefined;
      source.ask('draft', shader, { body: next ?? '' }).catch((error: Error) => setUnsaved(error.message));
    };
    clearTimeout(saving.current?.timer);
    saving.current = { timer: window.setTimeout(save, saveAfterMs), save };
  };
  useEffect(() => saveNow, []);
  useLayoutEffect(() => {
    const kept = drafts.has(original) ? draft : saved.value?.draft && withPlainLines(saved.value.draft);
    if (!saved.value || kept === undefined) return;
    // Its measurement may have ended while nobody looked.
    const measured = revisions.find((each) => each.source === kept && each.result);
    changeDraft(measured ? undefined : kept, measured?.number ?? draftNumber);
  }, [saved.value]);
  useLayoutEffect(() => {
    if (!measurement.value) return;
    const { number = Math.max(0, ...byNumber.keys()) + 1, ...rest } = measurement.value;
    setAdded([...added, { number, ...rest }]);
    setUnsaved(rest.unsaved);
    if (draft === rest.source) changeDraft(undefined, number);
  }, [measurement.value]);

  return {
    revisions,
    draft,
    shown,
    text,
    editable: saved.value !== undefined && (draft === undefined || shown === draftNumber),
    folder: saved.value?.folder,
    saved,
    unsaved,
    measurement,
    show,
    edit(next) {
      const same = next === original ? baseline : revisions.find((each) => each.source === next)?.number;
      changeDraft(same === undefined ? next : undefined, same ?? draftNumber);
    },
    discard: () => changeDraft(undefined, baseline),
    measure() {
      saveNow();
      if (shown !== baseline && !measurement.busy) setRequest({ run: Date.now(), text });
    },
  };
}
