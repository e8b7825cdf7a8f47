// How much longer `time` and `analyze` take than the GPU spends on their timed replays, after start-up.
import { join } from 'node:path';
import { capture } from '../../tests/support/captures.mjs';
import { root, runOk } from '../../tests/support/run.mjs';
import { print, times } from './figures.mjs';

const scenes = { 'three.js': 'build/examples/three-scene', 'Babylon.js': 'build/engines/babylon' };

export default async function () {
  for (const [engine, folder] of Object.entries(scenes)) {
    const { file } = await capture(join(root, folder));
    for (const command of ['time', 'analyze']) {
      const { count, gpuMs, wallMs } = (await runOk([command, file, '--json'], { timeout: 900_000 })).json.replays;
      print(`${engine}: ${command}, ${count} replays of ${(gpuMs / count).toPrecision(3)} ms`, times(wallMs / gpuMs), {
        most: 1.5,
      });
    }
  }
}
