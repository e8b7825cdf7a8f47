// The costliest shaders of each engine. bench/shader-engines.mjs goes through all of them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { longTest } from '../support/long.mjs';
import { root } from '../support/run.mjs';
import { captureShaders } from '../support/shaders.mjs';

const scenes = {
  'examples/three-scene': ({ name }) => name.startsWith('sculpture'),
  'engines/babylon': ({ path }) => !/shadow/i.test(path[0]),
  'engines/tfjs': ({ name }) => name.startsWith('Conv2D'),
};

for (const [scene, wanted] of Object.entries(scenes)) {
  (scene.includes('three') ? test : longTest)(`${scene}: every stage is counted, and writes what it did`, async () => {
    const capture = await captureShaders(join(root, 'build', scene), 3);
    const { json } = await capture.profile(capture.work.findLast(wanted).id, '--budget', 0, '--verify');
    for (const { stage, skipped, invocations, sameOutputs } of json.stages) {
      assert.equal(skipped, undefined);
      assert.ok(invocations > 0);
      assert.equal(sameOutputs, stage === 'vertex' ? undefined : true);
    }
  });
}
