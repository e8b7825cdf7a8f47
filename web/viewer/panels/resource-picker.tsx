// Chooses among the selected event's buffers or textures, or among all of them.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Binding, EventState, Place, UsedResource } from '../../../api/results';

export interface Offered extends Place {
  /** What it is to the event, such as its WGSL name. */
  role: string;
  writes: boolean;
  use?: string;
}

/** Which of `all` an event uses, written ones first: its operands, and what `offer` finds in the rest. */
export function offersOf(
  all: Map<number, UsedResource>,
  state: EventState | undefined,
  offer: (state: EventState, used: Binding[]) => Offered[],
): Offered[] {
  if (!state) return [];
  const used = (state.bindings ?? []).filter(({ stages, unknownUse }) => stages.length > 0 || unknownUse);
  return [...state.operands.map((end) => ({ ...end, writes: end.role === 'destination' })), ...offer(state, used)]
    .filter(({ resource }) => all.has(resource))
    .sort((a, b) => Number(b.writes) - Number(a.writes));
}

export function ResourcePicker<Resource extends UsedResource>(props: {
  label: string;
  all: Map<number, Resource>;
  describe: (resource: Resource) => string;
  offered: Offered[];
  current: number | undefined;
  isCurrent: (offer: Offered) => boolean;
  /** Whether the user chose it, so that it stays as the selection moves. */
  pinned: boolean;
  choose: (offer: Partial<Offered>) => void;
}): JSX.Element {
  const { all, offered, choose } = props;
  const options = useMemo(
    () =>
      [...all.values()].map((each) => (
        <option key={each.id} value={each.id} disabled={each.readers + each.writers + each.uploads === 0}>
          {each.name} ({props.describe(each)})
        </option>
      )),
    [all],
  );
  return (
    <div class="picker">
      <select
        aria-label={props.label}
        value={props.current}
        onChange={(change) => choose({ resource: Number(change.currentTarget.value) })}
      >
        {options}
      </select>
      <button
        class="tool"
        aria-pressed={!props.pinned}
        title="Show what the selected event uses, as the selection moves"
        onClick={() => choose(props.pinned ? {} : { ...offered.find(props.isCurrent), resource: props.current })}
      >
        Follow event
      </button>
      <span class="choice" role="group" aria-label="Used by the event">
        {offered.map((offer, index) => (
          <button
            key={index}
            aria-pressed={props.isCurrent(offer)}
            title={`${offer.writes ? 'Writes' : 'Reads'} ${all.get(offer.resource)?.name}`}
            onClick={() => choose(offer)}
          >
            <span class={`dot ${offer.writes ? 'dispatch' : 'pass'}`} />
            {offer.role}
          </button>
        ))}
      </span>
    </div>
  );
}
