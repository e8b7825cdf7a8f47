// Call stacks as a flame graph, with the entry point on top. A box is as wide as its cost with all that it calls.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FunctionProfile } from '../../../../api/results';
import { formatCount } from '../../format';
import { type CostPart, partsOf } from '../../shader-data';
import { calleesOf, type TableProps, withCalls } from './tables';

const levelHeight = 24;
const narrowestShare = 0.002;
const narrowestLabelled = 0.04;

/** Idle lanes are left out, since they add alike to every function. */
const mainPart = ({ cost }: FunctionProfile): CostPart =>
  partsOf(cost).reduce((most, part) => (part !== 'idleLanes' && cost[part] > cost[most] ? part : most), 'arithmetic');

export function FlameGraph({ stage: { stacks }, amount, showLine }: TableProps): JSX.Element | null {
  const [chosen, setChosen] = useState(0);
  const root = stacks[chosen] ? chosen : 0;
  if (!stacks[root]) return null;
  const whole = withCalls(stacks[root]) || 1;
  const callees = calleesOf(stacks);
  const boxes: { index: number; level: number; left: number; width: number }[] = [];
  for (let index = stacks[root].caller; index !== undefined; index = stacks[index]!.caller)
    boxes.unshift({ index, level: 0, left: 0, width: 1 });
  boxes.forEach((box, level) => (box.level = level));
  const pending = [{ index: root, level: boxes.length, left: 0, width: 1 }];
  for (const box of pending) {
    let { left } = box;
    for (const index of callees[box.index]!) {
      const width = withCalls(stacks[index]!) / whole;
      if (width >= narrowestShare) pending.push({ index, level: box.level + 1, left, width });
      left += width;
    }
  }
  boxes.push(...pending);
  return (
    <div class="flame" role="group" aria-label="Flame graph">
      <div style={{ height: (boxes.at(-1)!.level + 1) * levelHeight }}>
        {boxes.map(({ index, level, left, width }) => {
          const frame = stacks[index]!;
          const label = `${frame.name} ${amount(withCalls(frame))}`;
          return (
            <button
              key={index}
              class={`clip cost-${mainPart(frame)}`}
              title={`${label}, ${formatCount(frame.calls)} calls\nClick to zoom, and double-click for the source`}
              style={{ top: level * levelHeight, left: `${left * 100}%`, width: `${width * 100}%` }}
              onClick={() => setChosen(index)}
              onDblClick={() => showLine(frame.line)}
            >
              {width >= narrowestLabelled && label}
            </button>
          );
        })}
      </div>
    </div>
  );
}
