// Instructions, with those of the cursor's line marked. Choosing a wait marks what it waits for, and lists them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Instruction } from '../../../../api/results';
import { formatCount } from '../../format';
import { VirtualList } from '../../virtual-list';

interface Props {
  instructions: Instruction[];
  /** Executions, by source line. */
  counts: Map<number, number>;
  line: number;
  showLine: (line: number) => void;
}

function originOf({ line, possibleLines }: Instruction, counts: Props['counts']): string {
  if (line === undefined) return possibleLines ? `line ${possibleLines.join(' or ')}` : '';
  const count = counts.get(line);
  return count === undefined ? `line ${line}` : `line ${line} ×${formatCount(count)}`;
}

export function InstructionList({ instructions, counts, line, showLine }: Props): JSX.Element {
  const [chosen, setChosen] = useState<number>();
  const current = instructions[chosen ?? -1];
  const awaited = current?.waitsOn ?? [];
  const choose = (index: number): void => {
    setChosen(index);
    const tied = instructions[index]?.line;
    if (tied !== undefined) showLine(tied);
  };
  const firstOfLine = current?.line === line ? -1 : instructions.findIndex((each) => each.line === line);

  const renderRow = (instruction: Instruction, index: number): JSX.Element => {
    const marks = [instruction.line === line && 'of-line', awaited.includes(index) && 'awaited'];
    return (
      <button
        key={index}
        class={['row instruction', ...marks.filter(Boolean)].join(' ')}
        aria-current={index === chosen}
        title={instruction.text}
        onClick={() => choose(index)}
      >
        <span class="number muted">{instruction.label ?? index}</span>
        <code class={`clip unit-${instruction.unit}`}>{instruction.text}</code>
        <span class="clip muted">
          {instruction.waitsOn ? `waits for ${instruction.waitsOn.join(', ')}` : originOf(instruction, counts)}
        </span>
      </button>
    );
  };
  return (
    <>
      <VirtualList
        rows={instructions}
        renderRow={renderRow}
        reveal={firstOfLine >= 0 ? firstOfLine : chosen}
        attributes={{ role: 'group', 'aria-label': 'Instructions' }}
      />
      {awaited.length > 0 && (
        <section class="isa-waits" aria-label="Waits for">
          <p class="muted">Instruction {chosen} waits for:</p>
          {awaited.map((index) => renderRow(instructions[index]!, index))}
        </section>
      )}
    </>
  );
}
