// Counts from the GPU, against the same loops run here.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { longTest } from '../support/long.mjs';
import { page, serve } from '../support/run.mjs';
import { captureShaders, taggedShader } from '../support/shaders.mjs';

const { entryOf, lineOf } = taggedShader('counts');
const range = (count) => Array.from({ length: count }, (_, index) => index);
const PIXELS = 32 * 16;

let capture;
before(async () => (capture = await captureShaders(page('shader/counts.html'))));

async function stagesOf(pass, ...options) {
  const { json } = await capture.profile(capture.eventIn(pass), '--budget', 0, ...options);
  return Object.fromEntries(json.stages.map((stage) => [stage.stage, stage]));
}

/** counts.wgsl's function of that name; `hit` gets the tag of each line that runs. */
function collatz(start, hit) {
  hit('call');
  let n = start;
  for (let steps = 0; ; steps++, hit('step')) {
    hit('test');
    if (n !== 1) hit('right side');
    if (n === 1 || steps >= 40) {
      hit('break');
      return steps;
    }
    if (n % 2 === 1) hit('else-if');
    hit(n % 2 === 0 ? 'even' : n % 3 === 0 ? 'triple' : 'odd');
    n = n % 2 === 0 ? n / 2 : 3 * n + 1;
  }
}

function tally(work) {
  const counts = {};
  work((tag) => (counts[tag] = (counts[tag] ?? 0) + 1));
  return counts;
}

function assertCounts(stage, expected) {
  const rightSide = stage.statements.find(({ kind }) => kind === '||')?.taken.executions;
  const countOf = (tag) => (tag === 'right side' ? rightSide : entryOf(stage, tag).executions);
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((tag) => [tag, countOf(tag)])), expected);
}

const seeds = range(100).map((i) => ((i * 37) % 91) + 1);
const pixelCounts = (layers) =>
  tally((hit) => range(layers * PIXELS).forEach((i) => collatz((i % 32) + 3 * ((i >> 5) % 16) + 1, hit)));

function vertexCounts(instances) {
  const start = (index, instance) => (4 * index + 2) * 3 + (instance + 1) + index + 10 * instance;
  return tally((hit) =>
    range(instances).forEach((i) => [1, 2, 3, 3, 2, 4].forEach((index) => collatz(start(index, i), hit))),
  );
}

test('a dispatch with four bind groups is counted exactly, and writes what it did', async () => {
  const { compute } = await stagesOf('dispatch', '--verify');
  const expected = tally((hit) => {
    for (const seed of seeds) {
      let total = collatz(seed, hit);
      hit('for');
      for (const i of range(seed % 5).filter((each) => each !== 2)) {
        hit('again');
        total += collatz(i + 2, hit);
      }
      if (total % 3 === 0) hit('case');
    }
  });
  assert.equal(compute.invocations, 128);
  assertCounts(compute, { ...expected, outside: 28 });
  assert.equal(compute.sameOutputs, true);

  const statement = (tag, kind) => compute.statements.find((each) => each.line === lineOf(tag) && each.kind === kind);
  const rounds = seeds.reduce((sum, seed) => sum + (seed % 5), 0);
  assert.equal(statement('for', 'for').taken.executions, rounds);
  assert.equal(statement('for', 'increment').executions, rounds);
  assert.equal(statement('for', 'loop test').executions, rounds + 100);
  assert.equal(statement('else-if', 'if').taken.executions, expected.triple);

  const calls = compute.stacks.filter(({ name }) => name === 'collatz').map((stack) => stack.calls);
  assert.deepEqual(calls, [100, expected.again]);

  // A wave runs a line once for each round in which any of its lanes does.
  const { waveSize } = compute;
  const waveRounds = (wave) =>
    [0, 1, 3].filter((i) => seeds.slice(wave * waveSize, (wave + 1) * waveSize).some((seed) => i < seed % 5)).length;
  const waves = range(128 / waveSize).reduce((sum, wave) => sum + waveRounds(wave), 0);
  assert.equal(entryOf(compute, 'again').waves, waves);
  assert.equal(entryOf(compute, 'again').activeLanes, expected.again / (waves * waveSize));
});

test('fragments hidden by their own draw or by earlier depth are left out; vertices count for each index', async () => {
  const { vertex, fragment } = await stagesOf('layers', '--verify');
  assert.equal(vertex.invocations, 18);
  assertCounts(vertex, vertexCounts(3));
  assert.match(vertex.counting, /used again counts again/);
  assert.equal(fragment.invocations, 2 * PIXELS);
  assertCounts(fragment, pixelCounts(2));
  assert.deepEqual([fragment.exact, fragment.sameOutputs], [true, true]);
});

test('without float blending or subgroups, it says what it counted', async () => {
  const { fragment } = await stagesOf('layers', '--stage', 'fragment', '--no-float-blending', '--no-subgroups');
  assertCounts(fragment, pixelCounts(3));
  assert.match(fragment.counting, /also those that an early depth or stencil test would reject/);
  assert.equal(entryOf(fragment, 'call').activeLanes, undefined);
});

test('an indirect draw with no test is counted, and helper lanes only as idle', async () => {
  const { vertex, fragment } = await stagesOf('no test');
  assertCounts(vertex, vertexCounts(2));
  assertCounts(fragment, pixelCounts(2));
  // The diagonal crosses 16 quads, and each of those is shaded for both triangles.
  assert.equal(entryOf(fragment, 'shade').waves * fragment.waveSize, 2 * (PIXELS + 16 * 4));
});

test('a multisampled fragment counts once for each triangle that covers it', async () => {
  const { fragment } = await stagesOf('multisampled', '--stage', 'fragment');
  assert.equal(fragment.invocations, 2 * (PIXELS + 32));
});

for (const [pass, layers] of [
  ['discard', 3],
  ['discard without depth writes', 2],
]) {
  test(`${pass}: a fragment counts up to its discard, and goes on as a helper`, async () => {
    const { fragment } = await stagesOf(pass, '--stage', 'fragment', '--verify');
    const half = (layers * PIXELS) / 2;
    assertCounts(fragment, { before: 2 * half, discard: half, after: half, slope: half });
    assert.equal(fragment.sameOutputs, true);
  });
}

test('a shader that writes its own depth runs for every fragment', async () => {
  const { fragment } = await stagesOf('own depth', '--stage', 'fragment');
  assert.equal(fragment.invocations, 3 * PIXELS);
  assert.match(fragment.counting, /frag_depth/);
});

test('a vertex shader gets packed attributes and its constants, and no restart index', async () => {
  const { vertex, fragment } = await stagesOf('formats');
  assert.deepEqual([vertex.invocations, entryOf(vertex, 'unpacked').executions, fragment], [4, 4, undefined]);
});

longTest('counts pass 2^32', async () => {
  const server = await serve(page('shader'));
  const wide = await captureShaders(`${server.url}/planted.html?wide`);
  server.close();
  const { json } = await wide.profile(wide.eventIn('wide'), '--budget', 0, '--no-subgroups');
  assert.equal(taggedShader('wide-count').entryOf(json.stages[0], 'wide').executions, 17 * 2 ** 28);
});
