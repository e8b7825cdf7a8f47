// Asking from a component, and showing that an answer is on its way or was refused.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Empty, Prose } from './parts';
import type { JobProgress } from '../../api/results';
import { addressOf, type Answers, type DataSource, type Params, Refusal } from './sources';

export interface Asked<Value> {
  /** The answer to the present question. */
  value?: Value;
  /** That, or until it comes the answer to an earlier one, so that the page does not flicker. */
  latest?: Value;
  busy: boolean;
  progress?: JobProgress;
  refusal?: Refusal;
  retry: () => void;
  cancel: (job: number) => void;
}

interface Outcome<Value> {
  key?: string;
  value?: Value;
  latest?: Value;
  progress?: JobProgress;
  refusal?: Refusal;
}

/** Asks whenever the question changes. With no `params`, asks nothing. */
export function useAnswer<Name extends keyof Answers>(
  source: DataSource,
  name: Name,
  params: Params | undefined,
  body?: string,
): Asked<Answers[Name]> {
  const [tries, setTries] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<Answers[Name]>>({});
  const key = params && `${tries} ${addressOf(name, params)} ${body ?? ''}`;
  useLayoutEffect(() => {
    if (key === undefined) return setOutcome({});
    const control = new AbortController();
    const update = (change: Outcome<Answers[Name]>): void => {
      if (!control.signal.aborted) setOutcome(({ latest }) => ({ key, latest, ...change }));
    };
    source.ask(name, params, { body, signal: control.signal, onProgress: (progress) => update({ progress }) }).then(
      (value) => update({ value, latest: value }),
      (error: Error) =>
        update({ latest: undefined, refusal: error instanceof Refusal ? error : new Refusal(error.message, 'failed') }),
    );
    return () => control.abort();
  }, [key]);
  const current = outcome.key === key ? outcome : { latest: key === undefined ? undefined : outcome.latest };
  return {
    ...current,
    busy: key !== undefined && !current.value && !current.refusal,
    retry: () => setTries(tries + 1),
    cancel: (job) => void source.ask('cancel', { job }, { body: '' }).catch(() => undefined),
  };
}

/** Nothing in it moves by itself, because an animation would share the GPU with what is being timed. */
export function Working({ asked: { progress, cancel } }: { asked: Asked<unknown> }): JSX.Element | null {
  if (!progress) return null;
  const { waiting, title, stage, detail } = progress;
  return (
    <span class="working" role="status">
      <span class="clip">
        {waiting ? `Waiting for: ${title.toLowerCase()}` : title}…{' '}
        <span class="muted">{[stage, detail].filter(Boolean).join(': ')}</span>
      </span>
      <button class="tool" onClick={() => cancel(progress.running)}>
        {waiting ? 'Cancel that' : 'Cancel'}
      </button>
    </span>
  );
}

export function NeedsView({ what }: { what: string }): JSX.Element {
  return (
    <Empty title={`${what} needs framescope view`}>
      A report cannot replay the frame. Keep the capture with <code>framescope profile PAGE --save app.fscope</code>,
      and run <code>framescope view app.fscope</code>.
    </Empty>
  );
}

export function Refused({ asked: { refusal, retry } }: { asked: Asked<unknown> }): JSX.Element | null {
  if (!refusal) return null;
  return (
    <div class={refusal.kind === 'failed' ? 'callout bad refusal' : 'callout refusal'} role="alert">
      <span>
        {refusal.kind === 'cancelled' ? (
          'Cancelled.'
        ) : (
          <Prose text={refusal.message.replace(/^\w/, (first) => first.toUpperCase())} />
        )}
      </span>
      {(refusal.kind === 'failed' || refusal.kind === 'cancelled') && (
        <button class="tool" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** Stands where an answer will be shown. `what` names it, for a report that lacks it. */
export function Awaited({ asked, what }: { asked: Asked<unknown>; what: string }): JSX.Element {
  if (asked.refusal?.kind === 'needs view') return <NeedsView what={what} />;
  return (
    <div class="empty">
      {asked.refusal ? <Refused asked={asked} /> : asked.progress ? <Working asked={asked} /> : 'Loading…'}
    </div>
  );
}
