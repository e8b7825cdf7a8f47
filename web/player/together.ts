// Plays many programs for one wait. Fetching timestamps costs more than a short frame does, so each program that ends
// by reading a query set gets a stretch of that set to itself, and one read fetches them all.
import type { Executor, PreparedCall } from './executor';

interface Stretches {
  read: PreparedCall;
  /** How many timestamps each program has. */
  counts: number[];
  used: number;
}

/** The set, if reading it from its start is the program's last step and its only read. */
function timestampsOf(calls: PreparedCall[], executor: Executor): GPUQuerySet | undefined {
  const last = calls.at(-1);
  if (!last || calls.find(({ name }) => name === 'read') !== last) return undefined;
  const set = executor.objects.get(last.self) as GPUQuerySet | undefined;
  return set?.type === 'timestamp' && (last.args[0] as { offset: number }).offset === 0 ? set : undefined;
}

function shifted(call: PreparedCall, set: GPUQuerySet, by: number): PreparedCall {
  const [first, index] = call.args;
  if (call.name === 'writeTimestamp' && first === set) return { ...call, args: [set, (index as number) + by] };
  const writes = call.name.startsWith('begin') && (first as GPUComputePassDescriptor | undefined)?.timestampWrites;
  if (!writes || writes.querySet !== set) return call;
  const [beginningOfPassWriteIndex, endOfPassWriteIndex] = [
    writes.beginningOfPassWriteIndex,
    writes.endOfPassWriteIndex,
  ].map((each) => (each === undefined ? each : each + by));
  const timestampWrites = { querySet: set, beginningOfPassWriteIndex, endOfPassWriteIndex };
  return { ...call, args: [{ ...(first as object), timestampWrites }] };
}

/** Leaves the reads that playing them one by one would. */
export function playTogether(programs: PreparedCall[][], executor: Executor, play: (call: PreparedCall) => void): void {
  let open: Stretches | undefined;
  const fetchAll = (): void => {
    if (!open) return;
    play({ ...open.read, args: [{ offset: 0, size: 8 * open.used }] });
    const read = executor.reads.pop();
    let whole: Promise<Uint8Array> | undefined;
    let start = 0;
    for (const count of open.counts) {
      const [from, to] = [start, (start += 8 * count)];
      if (read) executor.reads.push(async (use) => use((await (whole ??= read((all) => all.slice()))).slice(from, to)));
    }
    open = undefined;
  };
  for (const calls of programs) {
    const [set, read] = [timestampsOf(calls, executor), calls.at(-1)];
    if (!set || !read) {
      if (calls.some(({ name }) => name === 'read')) fetchAll();
      calls.forEach(play);
      continue;
    }
    const count = (read.args[0] as { size: number }).size / 8;
    if (open && (open.read.self !== read.self || open.used + count > set.count)) fetchAll();
    open ??= { read, counts: [], used: 0 };
    for (const call of calls) if (call !== read) play(shifted(call, set, open.used));
    open.counts.push(count);
    open.used += count;
  }
  fetchAll();
}
