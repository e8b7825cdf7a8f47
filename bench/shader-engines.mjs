// Counts every distinct shader of the engine scenes, and checks that counting leaves their outputs as they were:
//   ./dev build all test_fixtures && node bench/shader-engines.mjs [webgpu|webgl]
import { run, serve } from '../tests/support/run.mjs';
import { captureShaders, eventsWithDistinctShaders } from '../tests/support/shaders.mjs';

const onWebGpu = ['examples/three-scene/', 'engines/babylon/', 'engines/tfjs/'];
const onWebGl = ['engines/three-webgl/', 'engines/babylon/?webgl', 'engines/maplibre/'];
const server = await serve();
for (const scene of { webgpu: onWebGpu, webgl: onWebGl }[process.argv[2]] ?? [...onWebGpu, ...onWebGl]) {
  const capture = await captureShaders(`${server.url}/build/${scene}`, 30);
  const tally = { stages: 0, counted: 0, compared: 0, identical: 0 };
  for (const event of await eventsWithDistinctShaders(capture)) {
    const { json, stderr } = await run(['shader', capture.file, '--event', event, '--budget', 0, '--verify', '--json']);
    for (const { stage, skipped, sameOutputs } of json?.stages ?? [{ skipped: stderr }]) {
      tally.stages++;
      if (!skipped) tally.counted++;
      if (sameOutputs !== undefined) tally.compared++;
      if (sameOutputs) tally.identical++;
      if (!skipped && sameOutputs !== false) continue;
      console.log(`${scene}, event ${event}, ${stage}: ${skipped ?? 'the outputs differ'}`);
      process.exitCode = 1;
    }
  }
  console.log(
    `${scene}: ${tally.counted} of ${tally.stages} stages counted; ` +
      `${tally.identical} of ${tally.compared} that write outputs write the same`,
  );
}
