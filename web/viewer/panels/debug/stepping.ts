// Moving through a trace, whose pages come as they are needed.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ShaderStep, ShaderTrace } from '../../../../api/results';
import { type Asked, useAnswer } from '../../asking';
import type { DataSource, Params } from '../../sources';

/** Goes one way until it comes to a step that it wants, or to an end. */
interface Search {
  from: number;
  direction: 1 | -1;
  wants: (step: ShaderStep) => boolean;
}

export interface Stepping {
  asked: Asked<ShaderTrace>;
  /** Those that have come, by their numbers. */
  steps: ShaderStep[];
  at: number;
  goTo: (step: number) => void;
  run: (direction: Search['direction'], wants: Search['wants']) => void;
}

const stepsBeforeJump = 200;

export function useStepping(source: DataSource, invocation: Params): Stepping {
  const steps = useRef<ShaderStep[]>([]).current;
  const [first, setFirst] = useState(0);
  const [at, setAt] = useState(0);
  const [search, setSearch] = useState<Search>();
  const asked = useAnswer(source, 'trace', { ...invocation, first });
  const page = asked.value;
  page?.steps.forEach((step, index) => (steps[page.first + index] = step));

  useLayoutEffect(() => {
    if (!search || !page) return;
    const { direction, wants } = search;
    const end = direction > 0 ? page.total - 1 : 0;
    let index = Math.min(Math.max(search.from, 0), page.total - 1);
    while (steps[index] && index !== end && !wants(steps[index]!)) index += direction;
    if (steps[index]) setAt(index);
    // A page can be cut short, and then the step must be asked for by itself.
    const before = Math.max(0, index - stepsBeforeJump);
    if (!steps[index]) setFirst(steps[index - 1] || before === first ? index : before);
    setSearch(steps[index] ? undefined : index === search.from ? search : { ...search, from: index });
  }, [search, page]);

  return {
    asked,
    steps,
    at,
    goTo: (from) => setSearch({ from, direction: 1, wants: () => true }),
    run: (direction, wants) => setSearch({ from: at + direction, direction, wants }),
  };
}

/** The steps up to one that ran in its call, and in each call around that, innermost first. */
export function callsAt(steps: ShaderStep[], at: number): ShaderStep[][] {
  const calls: ShaderStep[][] = [];
  for (let index = at, depth = steps[at]?.depth ?? 0; steps[index] && depth >= 0; index--) {
    const step = steps[index]!;
    if (step.depth !== depth) continue;
    (calls[steps[at]!.depth - depth] ??= []).push(step);
    if (step.kind === 'call') depth--;
  }
  return calls.map((call) => call.reverse());
}
