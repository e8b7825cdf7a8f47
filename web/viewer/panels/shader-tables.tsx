// The tables of the shader panel.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { formatCount, formatShare } from '../format';
import {
  type Cost,
  type CostPart,
  costParts,
  type CountedStage,
  type FunctionProfile,
  type LineProfile,
} from '../shader-data';

interface TableProps {
  stage: CountedStage;
  /** A share of the shader, in the chosen metric. */
  amount: (percent: number) => string;
  showLine: (line: number) => void;
}

/** WGSL's line breaks, by which the profile numbers its lines. */
const lineBreak = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

export function CostBar({ cost, whole }: { cost: Cost | undefined; whole: number }): JSX.Element {
  const parts = (Object.keys(costParts) as CostPart[]).filter((part) => cost && cost[part] > 0);
  return (
    <span class="cost-bar">
      {cost &&
        parts.map((part) => (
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

export function SourceTable({
  stage,
  amount,
  showLine,
  byCost,
  current,
}: TableProps & { byCost: boolean; current: number | undefined }): JSX.Element {
  const texts = useMemo(() => stage.source.split(lineBreak), [stage]);
  const byLine = useMemo(() => new Map(stage.lines.map((profile) => [profile.line, profile])), [stage]);
  const ranked = useMemo(
    () => stage.lines.filter(({ percent }) => percent > 0).sort((a, b) => b.percent - a.percent),
    [stage],
  );
  const numbers = byCost ? ranked.map(({ line }) => line) : texts.map((_, index) => index + 1);
  const table = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = table.current!;
    const row = box.querySelector<HTMLElement>('[aria-current=true]');
    const top = (row?.offsetTop ?? 0) - box.scrollTop;
    if (top < 24 || top > box.clientHeight - 20) box.scrollTop += top - box.clientHeight / 2;
  }, [current, byCost]);
  return (
    <div class="shader-table" ref={table}>
      <div class="head">
        <span>Cost</span>
        <span />
        <span>In calls</span>
        <span>Executions</span>
        <span title="The share of a wave's lanes that are active">Lanes</span>
        <span>Line</span>
        <span />
      </div>
      {numbers.map((number) => {
        const profile = byLine.get(number);
        return (
          <button key={number} disabled={!profile} aria-current={number === current} onClick={() => showLine(number)}>
            <span>{amount(profile?.percent ?? 0)}</span>
            <CostBar cost={profile?.cost} whole={ranked[0]?.cost.total ?? 1} />
            <span>{profile?.percentWithCalls ? amount(profile.percentWithCalls - profile.percent) : ''}</span>
            <span>{profile && formatCount(profile.executions)}</span>
            <span>{formatShare(profile?.activeLanes)}</span>
            <span class="muted">{number}</span>
            <code>{byCost ? texts[number - 1]?.trim() : texts[number - 1]}</code>
          </button>
        );
      })}
    </div>
  );
}

const withCalls = ({ percent, percentWithCalls }: FunctionProfile): number => percentWithCalls ?? percent;

/** Depth first, the costliest callee first. */
function inStackOrder(stacks: FunctionProfile[]): [FunctionProfile, number][] {
  const callees = stacks.map((): number[] => []);
  stacks.forEach(({ caller }, index) => caller !== undefined && callees[caller]?.push(index));
  const rows: [FunctionProfile, number][] = [];
  for (const pending: [number, number][] = [[0, 0]]; pending.length > 0;) {
    const [index, depth] = pending.pop()!;
    rows.push([stacks[index]!, depth]);
    for (const callee of callees[index]!.sort((a, b) => withCalls(stacks[a]!) - withCalls(stacks[b]!)))
      pending.push([callee, depth + 1]);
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
      {profile.waitsOn?.map(({ line, text }, index) => (
        <button key={index} class="clip" onClick={() => showLine(line)}>
          Waits on line {line}: <code>{text}</code>
        </button>
      ))}
    </div>
  );
}
