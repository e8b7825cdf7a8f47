// Modelled shares against measured ones, on the planted shaders and on three.js's materials. Run it on a quiet machine:
//   node bench/shader-model.mjs
import { join } from 'node:path';
import { page, root } from '../tests/support/run.mjs';
import { captureShaders } from '../tests/support/shaders.mjs';

const calibrateOnce = ['--recalibrate'];

async function compare(name, capture, event, seconds) {
  const { json } = await capture.profile(event, '--checks', 6, '--budget', seconds, ...calibrateOnce.splice(0));
  const { stage, regions, unmeasured } = json.stages.at(-1);
  const gaps = regions.flatMap((each) =>
    each.measuredPercent ? Math.abs(each.modelledPercent - each.measuredPercent.median) : [],
  );
  const summary = gaps.length > 0 ? `largest gap ${Math.max(...gaps).toFixed(1)} points` : unmeasured;
  console.log(`${name}, ${stage} (calibration ${json.calibration.origin}): ${summary}`);
  for (const { firstLine, modelledPercent, measuredPercent: measured, unmeasured: reason } of regions) {
    const figure = measured
      ? `${measured.median.toFixed(0)}% (${measured.low.toFixed(0)} to ${measured.high.toFixed(0)})`
      : reason;
    console.log(`  line ${firstLine}: modelled ${modelledPercent.toFixed(0)}%, measured ${figure}`);
  }
}

const planted = await captureShaders(page('shader/planted.html'));
for (const pass of ['waves', 'blur', 'lights']) await compare(pass, planted, planted.eventIn(pass), 3);

const three = await captureShaders(join(root, 'build/examples/three-scene'), 5);
for (const [name, material] of [
  ['sculpture', 'physical'],
  ['floor', 'standard'],
]) {
  const { id } = three.work.findLast((event) => event.name.startsWith(name));
  await compare(`three.js ${material} material`, three, id, 25);
}
