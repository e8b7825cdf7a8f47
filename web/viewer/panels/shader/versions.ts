// A shader's baseline, its measured revisions, and the draft that is being typed.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Measurement, Revision } from '../../../../api/results';
import { type Asked, useAnswer } from '../../asking';
import { withPlainLines } from '../../shader-data';
import type { DataSource } from '../../sources';

export const baseline = 0;
export const draftNumber = -1;
const saveAfterMs = 300;

/** The server keeps drafts too, but these are there at once, and after a reload that came too soon for it. */
const drafts = {
  get: (original: string): string | undefined => sessionStorage.getItem(original) ?? undefined,
  set(original: string, draft: string | undefined): void {
    if (draft === undefined) sessionStorage.removeItem(original);
    else sessionStorage.setItem(original, draft);
  },
};

interface Request {
  run: number;
  text: string;
}
/** Measurements that go on while another panel is open, by event and stage. */
const underWay = new Map<string, Request | undefined>();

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
  undoDiscard: (() => void) | undefined;
  measure: () => void;
}

export function useVersions(source: DataSource, shader: { event: number; stage: string }, original: string): Versions {
  const saved = useAnswer(source, 'revisions', source.live ? shader : undefined);
  const [added, setAdded] = useState<Revision[]>([]);
  const [draft, setDraft] = useState(source.live ? drafts.get(original) : undefined);
  const [discarded, setDiscarded] = useState<string>();
  const [shown, show] = useState(draft === undefined ? baseline : draftNumber);
  const [unsaved, setUnsaved] = useState<string>();
  const key = `${shader.event} ${shader.stage}`;
  const [request, setRequest] = useState(underWay.get(key));
  const ask = (next: Request | undefined): void => {
    underWay.set(key, next);
    setRequest(next);
  };
  const measurement = useAnswer(source, 'measure', request && { ...shader, run: request.run }, request?.text);

  const byNumber = new Map([...(saved.value?.revisions ?? []), ...added].map((each) => [each.number, each]));
  const revisions = [...byNumber.values()].map((each) => ({ ...each, source: withPlainLines(each.source) }));
  const text = shown === draftNumber ? draft! : (revisions.find(({ number }) => number === shown)?.source ?? original);

  const saving = useRef<{ timer: number; save: () => void }>();
  /** The server keeps any other draft as a revision, since it is another tab's. */
  const onServer = useRef<string>();
  const saveNow = (): void => saving.current?.save();
  const changeDraft = (next: string | undefined, thenShow: number): void => {
    drafts.set(original, next);
    setDraft(next);
    show(thenShow);
    const save = (): void => {
      clearTimeout(saving.current?.timer);
      saving.current = undefined;
      const body = `${next ?? ''}\0${onServer.current ?? saved.value?.draft ?? ''}`;
      onServer.current = next ?? '';
      source.ask('draft', shader, { body }).catch((error: Error) => setUnsaved(error.message));
    };
    clearTimeout(saving.current?.timer);
    saving.current = { timer: window.setTimeout(save, saveAfterMs), save };
  };
  useEffect(() => saveNow, []);
  useLayoutEffect(() => {
    const kept = draft ?? (saved.value?.draft && withPlainLines(saved.value.draft));
    // It may be another tab's.
    if (saved.value && draft !== undefined && draft !== saved.value.draft) onServer.current = '';
    if (!saved.value || kept === undefined) return;
    // Its measurement may have ended while nobody looked.
    const measured = revisions.find((each) => each.source === kept && each.result);
    changeDraft(measured ? undefined : kept, measured?.number ?? draftNumber);
  }, [saved.value]);
  useLayoutEffect(() => {
    if (!measurement.value) return;
    underWay.delete(key);
    const { number = Math.max(0, ...byNumber.keys()) + 1, ...rest } = measurement.value;
    setAdded([...added, { number, ...rest }]);
    setUnsaved(rest.unsaved);
    if (draft === rest.source) changeDraft(undefined, number);
  }, [measurement.value]);

  const measure = (): void => {
    saveNow();
    if (shown !== baseline && !measurement.busy) ask({ run: Date.now(), text });
  };
  // A request that is left would be made again on coming back.
  if (measurement.refusal) underWay.delete(key);

  return {
    revisions,
    draft,
    shown,
    text,
    editable: saved.value !== undefined && (draft === undefined || shown === draftNumber),
    folder: saved.value?.folder,
    saved,
    unsaved,
    measurement: { ...measurement, retry: measure },
    show,
    edit(next) {
      if (measurement.refusal && measurement.refusal.kind !== 'cancelled') ask(undefined);
      const same = next === original ? baseline : revisions.find((each) => each.source === next)?.number;
      changeDraft(same === undefined ? next : undefined, same ?? draftNumber);
    },
    discard() {
      setDiscarded(draft);
      changeDraft(undefined, baseline);
    },
    undoDiscard:
      discarded !== undefined && draft === undefined
        ? () => (changeDraft(discarded, draftNumber), setDiscarded(undefined))
        : undefined,
    measure,
  };
}
