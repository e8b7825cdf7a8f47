// The tables of the shader panel.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Cost, FunctionProfile, LineProfile } from '../../../../api/results';
import { formatCount, formatShare } from '../../format';
import { SourceLine } from '../../links';
import { costParts, type LineCosts, partsOf, withPlainLines } from '../../shader-data';

export interface TableProps extends LineCosts {
  showLine: (line: number) => void;
}

export function CostBar({ cost, whole }: { cost: Cost; whole: number }): JSX.Element {
  return (
    <span class="cost-bar">
      {partsOf(cost).map((part) => (
        <i
          key={part}
          class={`cost-${part}`}
          title={costParts[part]}
          style={{ width: `${(100 * cost[part]) / whole}%` }}
        />
      ))}
    </span>
  );
}

/** The lines that cost anything, costliest first. */
export function LineTable({ stage, amount, showLine }: TableProps): JSX.Element {
  const texts = useMemo(() => withPlainLines(stage.source).split('\n'), [stage]);
  const ranked = stage.lines.filter(({ percent }) => percent > 0).sort((a, b) => b.percent - a.percent);
  return (
    <div class="shader-table">
      <div class="head">
        <span>Cost</span>
        <span />
        <span>In calls</span>
        <span>Executions</span>
        <span title="The share of a wave's lanes that are active">Lanes</span>
        <span>Line</span>
        <span />
      </div>
      {ranked.map(({ line, percent, percentWithCalls, cost, executions, activeLanes }) => (
        <button key={line} onClick={() => showLine(line)}>
          <span>{amount(percent)}</span>
          <CostBar cost={cost} whole={ranked[0]!.cost.total} />
          <span>{percentWithCalls ? amount(percentWithCalls - percent) : ''}</span>
          <span>{formatCount(executions)}</span>
          <span>{formatShare(activeLanes)}</span>
          <span class="muted">{line}</span>
          <code>{texts[line - 1]?.trim()}</code>
        </button>
      ))}
    </div>
  );
}

export const withCalls = ({ percent, percentWithCalls }: FunctionProfile): number => percentWithCalls ?? percent;

/** For each call stack, the positions of those that extend it by one call, costliest first. */
export function calleesOf(stacks: FunctionProfile[]): number[][] {
  const callees = stacks.map((): number[] => []);
  stacks.forEach(({ caller }, index) => caller !== undefined && callees[caller]?.push(index));
  return callees.map((each) => each.sort((a, b) => withCalls(stacks[b]!) - withCalls(stacks[a]!)));
}

/** Depth first. */
function inStackOrder(stacks: FunctionProfile[]): [FunctionProfile, number][] {
  const callees = calleesOf(stacks);
  const rows: [FunctionProfile, number][] = [];
  for (const pending: [number, number][] = stacks.length > 0 ? [[0, 0]] : []; pending.length > 0;) {
    const [index, depth] = pending.pop()!;
    rows.push([stacks[index]!, depth]);
    for (const callee of callees[index]!.reverse()) pending.push([callee, depth + 1]);
  }
  return rows;
}

export function FunctionTable({ stage, amount, showLine, asStacks }: TableProps & { asStacks: boolean }): JSX.Element {
  const rows = asStacks
    ? inStackOrder(stage.stacks)
    : stage.functions.map((each): [FunctionProfile, number] => [each, 0]);
  return (
    <div class="shader-table">
      <div class="head">
        <span>Own cost</span>
        <span />
        <span>With calls</span>
        <span>Calls</span>
        <span />
        <span>Line</span>
        <span />
      </div>
      {rows.map(([row, depth], index) => (
        <button key={index} onClick={() => showLine(row.line)}>
          <span>{amount(row.percent)}</span>
          <CostBar cost={row.cost} whole={stage.cost.total} />
          <span>{amount(withCalls(row))}</span>
          <span>{formatCount(row.calls)}</span>
          <span />
          <span class="muted">{row.line}</span>
          <code>{'  '.repeat(depth) + row.name}</code>
        </button>
      ))}
    </div>
  );
}

export function LineDetails({
  profile,
  showLine,
}: {
  profile: LineProfile | undefined;
  showLine: (line: number) => void;
}): JSX.Element | null {
  if (!profile) return null;
  const operations = Object.entries(profile.operations).map(([name, count]) => `${formatCount(count)} ${name}`);
  return (
    <div class="shader-line">
      <p>
        <b>
          Line {profile.line}, in {profile.function}:
        </b>{' '}
        {operations.join(', ') || 'no operations'}
      </p>
      <SourceLine source={profile.source} />
      {profile.feature && <p class="muted">The engine generated it for {profile.feature}.</p>}
      {profile.waitsOn?.map(({ line, text }, index) => (
        <button key={index} class="clip" onClick={() => showLine(line)}>
          Waits on line {line}: <code>{text}</code>
        </button>
      ))}
    </div>
  );
}
