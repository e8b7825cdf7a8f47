// Whether the gate can be left on, while another process keeps a core busy. docs/compare.md has the figures.
// usage: node bench/gate.mjs PAGE SLOWER_PAGE STUTTERING_PAGE [RUNS]
// The first moves with the clock and with random numbers. The second does 15% more on the GPU.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { capture, verifiedPicture } from '../tests/support/captures.mjs';
import { run, runOk, scratch } from '../tests/support/run.mjs';

const [same, slower, stuttering, runs = 10] = process.argv.slice(2);
const fixed = ['--deterministic', '--frame', 20];
const budget = join(scratch(), 'budget.json');
await runOk(['check', same, ...fixed, '--write-budget', budget]);
const baseline = await capture(same, ...fixed);

const busy = spawn(process.execPath, ['-e', 'for (;;);'], { stdio: 'ignore' });
process.on('exit', () => busy.kill());
const pictures = new Set();

async function compared(page) {
  const { file } = await capture(page, ...fixed);
  if (page === same)
    pictures.add(
      createHash('sha1')
        .update((await verifiedPicture(file)).data)
        .digest('hex'),
    );
  const { status, json } = await run(['compare', baseline.file, file, '--fail-over', 5, '--budget', 10, '--json']);
  return { status, figure: json?.ratio?.toFixed(2) };
}

async function checked(page) {
  const { status, json } = await run(['check', page, ...fixed, '--watch', 2, '--budget', budget, '--json']);
  return { status, figure: json?.checks.flatMap(({ key, passed }) => (passed ? [] : key)).join('+') };
}

for (const [title, gate, page, times, wanted] of [
  ['compare passes unchanged code', compared, same, 2 * runs, 0],
  ['check passes unchanged code', checked, same, 2 * runs, 0],
  ['compare fails the slowdown', compared, slower, runs, 1],
  ['check fails the stutter', checked, stuttering, runs, 1],
]) {
  const outcomes = [];
  while (outcomes.length < times) outcomes.push(await gate(page));
  const right = outcomes.filter(({ status }) => status === wanted).length;
  console.log(`${title} in ${right} of ${times}: ${outcomes.map(({ figure }) => figure).join(' ')}`);
}
console.log(`${2 * runs} captures gave ${pictures.size} different picture(s)`);
process.exit();
