// Each experiment against the page with that change made in its source, and on the engines' scenes.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { capture, readPng, screenshotWhenStopped } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchBrowser, page, root, runOk, scratch, serve } from '../support/run.mjs';

/** The most that the mean and the largest difference of a channel may be, in levels of 255. */
const exact = [0, 0];
const tolerances = {
  'viewport-1x1': exact,
  'resolution-half': exact,
  'msaa-off': exact,
  'msaa-4x': exact,
  'target-narrow': exact,
  'filter-point': exact,
  'filter-bilinear': exact,
  'filter-trilinear': exact,
  'filter-anisotropic': exact,
  mipmaps: [0.5, 4],
  'textures-half': [0.5, 4],
  'textures-quarter': [0.5, 4],
  // Against the page's uncompressed textures.
  'textures-bc': [1.5, 16],
  'blend-off': exact,
  'shader-flat': exact,
};

function differences(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const errors = [...a.data].map((byte, index) => Math.abs(byte - b.data[index]));
  return [
    errors.reduce((sum, error) => sum + error) / errors.length,
    errors.reduce((most, error) => Math.max(most, error)),
  ];
}

const named = (events, name) => events.find((event) => event.kind === 'draw' && event.name === name);

describe('an experiment gives the picture of the same change in the source', () => {
  const pictures = scratch();
  let browser, server, analysis;
  before(async () => {
    const { file } = await capture(page('experiments.html'), '--frame', 1);
    analysis = (await runOk(['analyze', file, '--pictures', pictures, '--budget', 150, '--repeats', 6, '--json'])).json;
    [browser, server] = await Promise.all([launchBrowser(), serve(page(''))]);
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  for (const [name, [mostMean, mostError]] of Object.entries(tolerances)) {
    test(name, async () => {
      const result = analysis.experiments[name];
      assert.ok(result.ratio > 0, JSON.stringify(result));
      const { picture, complaints } = await screenshotWhenStopped(
        browser,
        `${server.url}/experiments.html?stop=1&change=${name}`,
      );
      assert.deepEqual(complaints, []);
      const [mean, error] = differences(readPng(join(pictures, `${name}.png`)), picture);
      assert.ok(mean <= mostMean && error <= mostError, `differs by ${mean} on average and ${error} at most`);
      assert.equal(result.picture.identical, false);
    });
  }

  test('a cell that cannot apply says why', () => {
    const reason = (draw, name) => named(analysis.events, draw).variants[name].skipped;
    assert.deepEqual(Object.keys(analysis.experiments), Object.keys(tolerances));
    assert.equal(reason('ground', 'blend-off'), 'does not blend');
    assert.equal(reason('ground', 'msaa-4x'), 'is already multisampled');
    assert.equal(reason('ground', 'filter-bilinear'), 'already filters this way');
    assert.equal(reason('fence', 'mipmaps'), "'bricks' already has mipmaps");
    assert.equal(reason('present', 'textures-half'), "'scene' is written during the frame");
    assert.match(reason('badge', 'target-narrow'), /rgba8unorm, which has no form with half the bits/);
    assert.equal(named(analysis.events, 'ground').variants.mipmaps.changed, "'grass'");
  });
});

describe('draws that depend on earlier ones', () => {
  let events;
  before(async () => {
    const { file } = await capture(page('dependent.html'), '--frame', 1);
    const only = ['--only', 'blend-off', '--only', 'shader-flat'];
    ({ events } = (await runOk(['analyze', file, ...only, '--repeats', 12, '--json'])).json);
  });

  test('are not credited when an experiment spoils their texture, indirect arguments or depth', () => {
    // Spoiled, the first two would have no work left, and the wall none of its fragments.
    for (const [draw, name] of [
      ['follow', 'blend-off'],
      ['planned', 'blend-off'],
      ['planned', 'shader-flat'],
      ['wall', 'shader-flat'],
    ]) {
      const { ratio } = named(events, draw).variants[name];
      assert.ok(draw === 'planned' && name === 'shader-flat' ? ratio < 0.3 : ratio > 0.5, `${draw}, ${name}: ${ratio}`);
    }
  });

  test('are counted', () => {
    const counted = (name) => {
      const { vertices, primitives, fragments, samplesPassed, overdraw } = named(events, name).counters;
      return [vertices, primitives, fragments, samplesPassed, overdraw];
    };
    const canvas = 128 * 128;
    assert.deepEqual(counted('planned'), [9, 3, 3 * canvas, 3 * canvas, 3]);
    assert.deepEqual(counted('strips'), [14, 6, canvas / 2, canvas / 2, 2]);
    assert.deepEqual(counted('fence'), [3, 1, canvas, canvas / 4, 1]);
    assert.deepEqual(counted('wall'), [300, 100, 100 * canvas, 75 * canvas, 100]);
  });
});

for (const scene of ['examples/three-scene', 'engines/babylon']) {
  (scene.includes('three') ? longTest : test)(`every experiment replays on ${scene}`, async () => {
    const { file } = await capture(join(root, 'build', scene), '--frame', 3);
    const { json } = await runOk(['analyze', file, '--no-timing', '--repeats', 6, '--budget', 300, '--json'], {
      timeout: 400_000,
    });
    // A fast GPU has these two to say of any engine's timing.
    assert.deepEqual(
      json.notes.filter((note) => !/^Not counted: .* submits|^Times under/.test(note)),
      [],
    );
    const shown = Object.keys(tolerances).filter((name) => json.experiments[name].picture);
    assert.ok(shown.length >= 11, shown.join());
    assert.ok(json.events.filter(({ kind }) => kind === 'draw').every(({ counters }) => counters.fragments >= 0));
  });
}
