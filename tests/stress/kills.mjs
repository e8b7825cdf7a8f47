// `./dev test kills [RUNS] [SEED]`: ends the program or one of its browser's processes at a random moment of a command.
// No run may hang, leave a process behind, or harm the good file that the command was about to replace.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readPng } from '../support/captures.mjs';
import { page, processesIn, runOk, scratch, start, until } from '../support/run.mjs';

const runs = Number(process.argv[2] ?? 100);
let seed = Number(process.argv[3] ?? 1);
const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
const pick = (list) => list[Math.floor(random() * list.length)];
const HANG_MS = 45_000;

const source = join(scratch(), 'source.fscope');
await runOk(['capture', page('planted.html'), '--frame', 2, '-o', source]);
const sourceBytes = readFileSync(source);

/** `check` throws unless the output is whole. */
const jobs = [
  {
    args: (out) => ['capture', page('counter.html'), '--frame', 20, '-o', out],
    check: async (out) => assert.ok((await runOk(['info', out, '--json'])).json.complete),
  },
  { args: (out) => ['replay', source, '--verify', '--png', out], check: readPng },
  { args: (out) => ['time', source, '--repeats', 12, '--trace', out], check: (out) => JSON.parse(readFileSync(out)) },
  {
    args: (out) => ['profile', page('planted.html'), '--frame', 2, '--budget', 1, '--shaders', 0, '-o', out],
    check: (out) => assert.match(readFileSync(out, 'utf8'), /<\/(html|script)>\s*$/),
  },
];
for (const job of jobs) {
  const begun = performance.now();
  await runOk(job.args((job.good = join(scratch(), 'good'))));
  job.ms = performance.now() - begun;
}

/** Only processes whose command line names this run's own temporary folder. */
const inBrowser = (matches) => (_, temporary) =>
  processesIn(temporary)
    .filter(matches)
    .map((line) => parseInt(line));
const victims = [
  ...['SIGKILL', 'SIGTERM', 'SIGINT'].map((signal) => ({
    name: `the program, ${signal}`,
    signal,
    find: (child) => [child.pid],
  })),
  { name: 'the browser', find: inBrowser((line) => !line.includes('--type=')) },
  { name: 'the GPU process', find: inBrowser((line) => line.includes('--type=gpu-process')) },
  { name: 'the renderers', find: inBrowser((line) => line.includes('--type=renderer')) },
];

function kill(pid, signal) {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
    return false;
  }
}

/** Gives how the run ended, or nothing if the victim was not there to be killed. */
async function killOnce(job, { find, signal = 'SIGKILL' }, afterMs) {
  const [temporary, folder] = [scratch(), scratch()];
  const out = join(folder, 'out');
  copyFileSync(job.good, out);
  const { child, done } = start(job.args(out), { env: { TMPDIR: temporary }, timeout: 2 * HANG_MS });
  await sleep(afterMs);
  const killed = child.exitCode === null && find(child, temporary).filter((pid) => kill(pid, signal)).length > 0;
  const result = await Promise.race([done, sleep(HANG_MS, undefined, { ref: false })]);
  if (!result) child.kill('SIGKILL');
  assert.ok(result, 'it hung');
  assert.ok(
    [0, 3, 130].includes(result.status) || result.signal === signal,
    `${result.status ?? result.signal}: ${result.stderr}`,
  );
  await until(() => processesIn(temporary).length === 0, 10_000);
  await job.check(out);
  assert.ok(readFileSync(source).equals(sourceBytes));
  // SIGKILL gives the program no time to remove what it was writing.
  if (!result.signal) assert.deepEqual([readdirSync(folder), readdirSync(temporary)], [['out'], []]);
  return killed ? (result.status ?? result.signal) : undefined;
}

const endings = {};
let failed = 0;
for (let done = 0; done < runs;) {
  const [job, victim] = [pick(jobs), pick(victims)];
  const afterMs = Math.round(random() * job.ms);
  const ending = await killOnce(job, victim, afterMs).catch((failure) => {
    console.error(`${job.args('OUT')[0]}, ${victim.name} after ${afterMs} ms: ${failure.message}`);
    failed++;
    return 'failed';
  });
  if (ending === undefined) continue;
  done++;
  const counts = (endings[victim.name] ??= {});
  counts[ending] = (counts[ending] ?? 0) + 1;
}
console.table(endings);
console.log(`${runs - failed} passed, ${failed} failed`);
process.exit(failed > 0 ? 1 : 0);
