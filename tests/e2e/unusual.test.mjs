// Valid uses of WebGPU that engines seldom make, through every kind of rewrite.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { page, runOk } from '../support/run.mjs';
import { captureShaders } from '../support/shaders.mjs';

let captured, analysis;
before(async () => {
  captured = await captureShaders(page('unusual.html'), 1);
  analysis = (await runOk(['analyze', captured.file, '--no-timing', '--repeats', 6, '--budget', 300, '--json'])).json;
});

const drawIn = (pass) => analysis.events.find(({ id }) => id === captured.eventIn(pass));
const canvas = 32 * 32;

test('no experiment is refused, and samplers that must not filter are left alone', () => {
  assert.deepEqual(analysis.notes, []);
  for (const pass of ['borrowed', 'renamed']) {
    assert.equal(drawIn(pass).variants['filter-bilinear'].skipped, 'samples a texture that cannot be filtered');
  }
});

test('draws are counted', () => {
  const counted = (pass) => ['vertices', 'fragments', 'pixels'].map((name) => drawIn(pass).counters[name]);
  assert.deepEqual(counted('indexed indirect'), [15, 5 * canvas, canvas]);
  assert.deepEqual(counted('test only'), [3, 64 * 64, 64 * 64]);
  for (const pass of ['one draw at most', 'hiding', 'borrowed']) assert.deepEqual(counted(pass), [3, canvas, canvas]);
  // The page makes multi-draws only where the adapter has them, which SwiftShader does not.
  if (!captured.work.some(({ path }) => path[0] === 'multi')) return;
  assert.deepEqual(counted('multi'), [9, 3 * canvas, canvas]);
  assert.deepEqual(counted('multi indexed'), [27, 9 * canvas, canvas]);
});

test('a shader is profiled under a layout that was asked of another pipeline', async () => {
  const { json } = await captured.profile(captured.eventIn('borrowed'), '--stage', 'fragment', '--budget', 0);
  assert.equal(json.stages[0].invocations, canvas);
});
