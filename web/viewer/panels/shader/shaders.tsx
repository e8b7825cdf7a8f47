// Chooses the event and stage that the explorer shows: the selected event's, or else the costliest.
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { ShaderProfile } from '../../../../api/results';
import { Awaited, useAnswer } from '../../asking';
import { formatMs } from '../../format';
import { costliest, type EventNode, isWork, type Model } from '../../model';
import type { PanelProps } from '../../panel';
import { Choice, Empty } from '../../parts';
import { withPlainLines } from '../../shader-data';
import { Explorer } from './explorer';
import './shaders.css';

const mostOffered = 6;

/** Those that the report has profiles of, or else the costliest. */
function notableEvents(model: Model): EventNode[] {
  const profiled = (model.report.shaders ?? []).flatMap(({ event }) => model.byId.get(event.id) ?? []);
  const work = model.nodes.filter(isWork);
  return profiled.length > 0 ? costliest(profiled, Infinity) : costliest(work, mostOffered);
}

function costliestStage(profile: ShaderProfile | undefined): string | undefined {
  const timed = (profile?.stages ?? []).flatMap((each) => ('ms' in each && each.ms ? [{ ...each, ms: each.ms }] : []));
  return timed.sort((a, b) => b.ms.median - a.ms.median)[0]?.stage;
}

/** Follows what is found out, until the user starts to work with what is shown. */
function useUntilTouched<Value>(value: Value): Value {
  const held = useRef({ value, touched: false }).current;
  if (!held.touched) held.value = value;
  useEffect(() => {
    const control = new AbortController();
    for (const type of ['pointerdown', 'keydown'])
      document.querySelector('main')?.addEventListener(type, () => (held.touched = true), { signal: control.signal });
    return () => control.abort();
  }, []);
  return held.value;
}

function EventShaders(props: PanelProps & { node: EventNode }): JSX.Element {
  const { source, model, route, navigate, node } = props;
  const event = node.event.id;
  const reported = model.report.shaders?.find((each) => each.event.id === event);
  const sources = useAnswer(source, 'sources', { event });
  const profiling = useAnswer(source, 'profile', source.live && !reported ? { event } : undefined);
  const usualStage = useUntilTouched(costliestStage(reported ?? profiling.value));
  if (!sources.value) return <Awaited asked={sources} what="The shader of this event" />;
  const stages = Object.keys(sources.value);
  const stage = [route.stage, usualStage, stages.at(-1)].find((name) => name && stages.includes(name));
  if (!stage) return <Empty title="This event has no shader" />;
  return (
    <>
      {!source.live && !reported && (
        <p class="callout">The report has no costs for this shader. They need framescope view.</p>
      )}
      <Explorer
        key={stage}
        {...props}
        event={event}
        stage={stage}
        title={`${node.event.name}: ${stage} shader`}
        original={withPlainLines(sources.value[stage]!)}
        profile={reported ?? profiling.value}
        profiling={profiling}
      >
        {stages.length > 1 && (
          <Choice label="Stage" options={stages} value={stage} choose={(name) => navigate({ stage: name })} />
        )}
      </Explorer>
    </>
  );
}

export function Shaders(props: PanelProps): JSX.Element {
  const { model, selected, select } = props;
  const notable = useMemo(() => notableEvents(model), [model]);
  const usual = useUntilTouched((notable[0] ?? model.nodes.find(isWork))?.event.id);
  const node = selected && isWork(selected) ? selected : model.byId.get(usual ?? 0);
  if (!node) return <Empty title="No shaders">The capture has no draw or dispatch.</Empty>;
  return (
    <>
      {notable.length > 1 && (
        <div class="picker">
          <span class="muted">Costliest</span>
          <span class="choice" role="group" aria-label="Costliest shaders">
            {notable.map((each) => (
              <button key={each.event.id} aria-pressed={each === node} onClick={() => select(each)}>
                <span class="clip">{each.event.name}</span> <span class="muted">{formatMs(each.event.ms!.median)}</span>
              </button>
            ))}
          </span>
        </div>
      )}
      <EventShaders key={node.event.id} {...props} node={node} />
    </>
  );
}
