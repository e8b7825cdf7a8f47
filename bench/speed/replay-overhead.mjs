// How much longer `time` and `analyze` take than the GPU spends on their timed replays, after start-up; and, given the
// released program, how long `analyze` takes beside it.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { capture } from '../../tests/support/captures.mjs';
import { median } from '../../tests/support/live.mjs';
import { adapter, program, root, runOk } from '../../tests/support/run.mjs';
import { pairedRatio, print, times } from './figures.mjs';

const scenes = { 'three.js': 'build/examples/three-scene', 'Babylon.js': 'build/engines/babylon' };

function measure(executable, command, file) {
  const start = performance.now();
  const options = { encoding: 'utf8', stdio: 'pipe', env: { ...process.env, FRAMESCOPE_ADAPTER: adapter } };
  const result = JSON.parse(execFileSync(executable, [command, file, '--json'], options));
  const widths = Object.values(result.experiments ?? {}).flatMap(({ low, high }) => (high ? [high - low] : []));
  return { ...result.replays, seconds: result.seconds, wholeMs: performance.now() - start, widths };
}

async function shortFrame(page, released, rounds) {
  // The released program reads only its own captures.
  const { file } = await capture(page, '--frame', 5);
  const old = `${file}.released.fscope`;
  if (released)
    execFileSync(released, ['capture', page, '--frame', '5', '--adapter', adapter, '-o', old], { stdio: 'pipe' });
  for (const command of ['time', 'analyze']) {
    const [ours, theirs] = [[], []];
    while (ours.length < rounds) {
      ours.push(measure(program, command, released ? old : file));
      if (released) theirs.push(measure(released, command, old));
    }
    const of = (runs, name) => runs.map((run) => run[name]);
    const overhead = (runs) => pairedRatio(of(runs, 'wallMs'), of(runs, 'gpuMs'));
    print(`short frame: ${command}`, overhead(ours), { most: adapter === 'software' ? 2 : 3 });
    if (released) print('  the released program', overhead(theirs));
    if (!released || command === 'time') continue;
    print('  its time over the released', pairedRatio(of(ours, 'seconds'), of(theirs, 'seconds')), { most: 0.25 });
    print("  the same with the browser's start", pairedRatio(of(ours, 'wholeMs'), of(theirs, 'wholeMs')));
    const width = (runs, index) => median(runs.map(({ widths }) => widths[index]));
    const widest = Math.max(...ours[0].widths.map((_, index) => width(ours, index) / width(theirs, index)));
    print('  interval widths over the released, at worst', times(widest), { most: 1 });
  }
}

export default async function ({ 'short-frame': page, released, loads = 7, only }) {
  await shortFrame(page, released, Number(loads));
  for (const [engine, folder] of only ? [] : Object.entries(scenes)) {
    const { file } = await capture(join(root, folder));
    for (const command of ['time', 'analyze']) {
      const { count, gpuMs, wallMs } = (await runOk([command, file, '--json'], { timeout: 900_000 })).json.replays;
      print(`${engine}: ${command}, ${count} replays of ${(gpuMs / count).toPrecision(3)} ms`, times(wallMs / gpuMs), {
        most: 1.5,
      });
    }
  }
}
