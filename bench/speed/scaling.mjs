// `info` and `events` on a million calls, against a hundred thousand.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { capture } from '../../tests/support/captures.mjs';
import { median } from '../../tests/support/live.mjs';
import { program, root } from '../../tests/support/run.mjs';
import { pairedRatio, print } from './figures.mjs';
import { inTurns } from './pages.mjs';

/** A draw takes three calls. */
const captureOf = async (calls) =>
  (await capture(join(root, `bench/pages/many-draws.html?draws=${Math.round(calls / 3)}`), '--frame', 1)).file;

function measure(args) {
  const start = performance.now();
  const { status, stderr, error } = spawnSync('time', ['-f', '%M', program, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw error ?? new Error(String(stderr));
  return { time: performance.now() - start, memory: Number(stderr) / 1024 };
}

export default async function ({ loads = 7 }) {
  const files = { small: await captureOf(100_000), large: await captureOf(1_000_000) };
  for (const command of ['info', 'events', 'events --json']) {
    const { small, large } = await inTurns(files, Number(loads), (file) => measure([...command.split(' '), file]));
    for (const [figure, unit] of Object.entries({ time: 'ms', memory: 'MiB' })) {
      const [base, grown] = [small, large].map((runs) => runs.map((run) => run[figure]));
      print(`${command}: ${figure}, ${median(grown).toFixed(0)} ${unit}`, pairedRatio(grown, base), { most: 12 });
    }
  }
}
