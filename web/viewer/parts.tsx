// Small pieces that panels share.
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { TimedEvent } from '../../api/results';
import { formatInterval, formatMs, formatNumbers, formatShare, inViewerWords } from './format';
import { ancestorsOf, type EventNode, shareOfFrame } from './model';
import type { PanelProps } from './panel';

export function Card(props: {
  title: string;
  class?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`card ${props.class ?? ''}`} aria-label={props.title}>
      <header>
        <h2 class="clip" title={props.title}>
          {props.title}
        </h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** A sentence of the program's, in which code stands between backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>
      {inViewerWords(text)
        .split(/`([^`]+)`/)
        .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

/** Names and values. Those with no value are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) =>
        value ? (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

export function Choice<Option extends string>(props: {
  label: string;
  options: readonly Option[];
  value: Option;
  choose: (value: Option) => void;
}): JSX.Element {
  return (
    <span class="choice" role="group" aria-label={props.label}>
      {props.options.map((option) => (
        <button key={option} aria-pressed={option === props.value} onClick={() => props.choose(option)}>
          {option}
        </button>
      ))}
    </span>
  );
}

export function Toggle(props: {
  label: string;
  title?: string;
  disabled?: boolean;
  on: boolean | undefined;
  set: (on: boolean) => void;
}): JSX.Element {
  const { title, disabled, on = false } = props;
  return (
    <button class="tool" title={title} disabled={disabled} aria-pressed={on} onClick={() => props.set(!on)}>
      {props.label}
    </button>
  );
}

/** Takes what was typed on Enter, or on leaving the field. */
export function NumberField({
  label,
  value,
  set,
}: {
  label: string;
  value: number;
  set: (value: number) => void;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const take = (text: string): void => {
    setTyped(undefined);
    if (text.trim() && Number.isFinite(Number(text))) set(Number(text));
  };
  return (
    <label>
      {label}
      <input
        class="short"
        inputMode="decimal"
        value={typed ?? formatNumbers([value], 5)}
        onInput={(input) => setTyped(input.currentTarget.value)}
        onChange={(change) => take(change.currentTarget.value)}
      />
    </label>
  );
}

export function Bar({ share = 0, kind }: { share: number | undefined; kind: string }): JSX.Element {
  return (
    <span class={`bar ${kind}`}>
      <i style={{ width: `${Math.min(share, 1) * 100}%` }} />
    </span>
  );
}

export function Time({ event: { ms, unmeasured } }: { event: TimedEvent }): JSX.Element {
  if (!ms)
    return (
      <span class="number muted" title={unmeasured}>
        {unmeasured && 'not timed'}
      </span>
    );
  return (
    <span class="number" title={`95% interval: ${formatInterval(ms)}`}>
      {formatMs(ms.median)}
    </span>
  );
}

export function Search(props: { label: string; onQuery: (query: string) => void }): JSX.Element {
  // Enter or Down goes on to the list that was searched.
  const onKeyDown = (key: JSX.TargetedKeyboardEvent<HTMLElement>): void => {
    if (key.key !== 'Enter' && key.key !== 'ArrowDown') return;
    key.preventDefault();
    key.currentTarget.closest('.card')?.querySelector<HTMLElement>('.virtual')?.focus();
  };
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={`${props.label}  ( / )`}
      onKeyDown={onKeyDown}
      onInput={(input) => props.onQuery(input.currentTarget.value.trim())}
    />
  );
}

/** Events with their times and bars, which are scaled to the longest. */
export function EventBars({
  nodes,
  model,
  selected,
  select,
  withPlace,
}: PanelProps & { nodes: EventNode[]; withPlace?: boolean }): JSX.Element {
  const longest = Math.max(...nodes.map(({ event }) => event.ms?.median ?? 0));
  const around = ancestorsOf(selected);
  return (
    <div class="event-bars">
      {nodes.map((node) => (
        <button
          key={node.event.id}
          class={around.includes(node) ? 'row around' : 'row'}
          aria-current={node === selected}
          onClick={() => select(node)}
        >
          <span class="clip" title={node.event.name}>
            {node.event.name}
            {withPlace && (
              <small>
                {ancestorsOf(node)
                  .map(({ event }) => event.name)
                  .join(' › ')}
              </small>
            )}
          </span>
          <Bar kind={node.event.kind} share={longest > 0 ? (node.event.ms?.median ?? 0) / longest : 0} />
          <Time event={node.event} />
          <span class="number muted">{formatShare(shareOfFrame(model, node))}</span>
        </button>
      ))}
    </div>
  );
}

export function useSize(element: RefObject<HTMLElement>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current!;
    const measure = (): void => setSize({ width: target.clientWidth, height: target.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return size;
}
