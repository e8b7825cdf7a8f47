// Captures and verifies 1 GiB of noise, beside the bare ways of getting bytes out of a page.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { page, runMeasured, scratch } from '../tests/support/run.mjs';
import { measureTransports } from './bare-transports.mjs';

const MIB = 1 << 20;
const file = join(scratch(), 'large.fscope');

async function measure(stage, args) {
  const { status, stderr, peakBytes, stageSeconds } = await runMeasured(args, { stage, timeout: 1_800_000 });
  if (status !== 0) throw new Error(stderr);
  const size = statSync(file).size / MIB;
  console.log(
    `${args[0]}: ${size.toFixed(0)} MiB at ${(size / stageSeconds).toFixed(0)} MiB/s, in ${(peakBytes / MIB).toFixed(0)} MiB of memory`,
  );
}

await measure('Saving', ['capture', page('large.html?buffers=6'), '--frame', 1, '-o', file]);
await measure('Replaying', ['replay', file, '--verify']);
for (const [route, speed] of Object.entries(await measureTransports(128)))
  console.log(`${route}: ${speed.toFixed(0)} MiB/s`);
process.exit();
