// Saving 1 GiB of noise from a page, beside the bare ways of getting bytes out of one.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../../tests/support/live.mjs';
import { page, runMeasured, scratch } from '../../tests/support/run.mjs';
import { measureTransports } from './bare-transports.mjs';
import { pairedRatio, print } from './figures.mjs';

const MIB = 1 << 20;

async function save() {
  const file = join(scratch(), 'large.fscope');
  const args = ['capture', page('large.html?buffers=6'), '--frame', 1, '-o', file];
  const { status, stderr, peakBytes, stageSeconds } = await runMeasured(args, { stage: 'Saving', timeout: 900_000 });
  if (status !== 0) throw new Error(stderr);
  const mebibytes = statSync(file).size / MIB;
  rmSync(file);
  return { speed: mebibytes / stageSeconds, memory: peakBytes / MIB };
}

export default async function ({ loads = 3 }) {
  const [ours, bare] = [[], []];
  for (let round = 0; round < Number(loads); round++) {
    ours.push(await save());
    bare.push(await measureTransports(256));
  }
  const speeds = ours.map(({ speed }) => speed);
  const printSpeed = (name, list) => print(name, { text: `${median(list).toFixed(0)} MiB/s` });
  for (const route of Object.keys(bare[0]))
    printSpeed(
      route,
      bare.map((round) => round[route]),
    );
  printSpeed('framescope, from the GPU to the file', speeds);
  print("framescope's own memory", { text: `${median(ours.map(({ memory }) => memory)).toFixed(0)} MiB` });
  const fastest = bare.map((round) => Math.max(...Object.values(round)));
  print('framescope over the fastest bare route', pairedRatio(speeds, fastest), { least: 0.8 });
}
