// Times, limits, comparisons and budgets of WebGL frames whose costs are planted.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { page, root, run, runOk, scratch, serve } from '../support/run.mjs';

/** A capture of webgl/planted.html in version 1 of the format. */
const planted = join(root, 'tests/fixtures/webgl-v1.fscope');
const named = ({ events }, name) => events.find((event) => event.kind === 'draw' && event.name.startsWith(name));

let server;
before(async () => (server = await serve(page(''))));
after(() => server.close());

test('loops of 4 to 1 are timed within 15% of that, or else only the frame by the wall clock', async () => {
  const { json } = await runOk(['time', planted, '--repeats', 30, '--json']);
  const [clouds, mist] = ['clouds', 'mist'].map((name) => named(json, name).ms.median);
  assert.ok(Math.abs(clouds / mist / 4 - 1) < 0.15, `${clouds} / ${mist}`);

  const { json: wall } = await runOk(['time', planted, '--timestamps', 'none', '--repeats', 6, '--json']);
  assert.deepEqual([wall.method, Object.keys(wall.frame)], ['wall-clock', ['wallClockMs']]);
  assert.ok(wall.frame.wallClockMs.median > clouds / 2 && wall.events.every(({ ms }) => ms === undefined));
});

test('the limit of each planted draw is named', async () => {
  const { json } = await runOk(['analyze', planted, '--budget', 10, '--json']);
  assert.deepEqual(
    ['clouds', 'terrain', 'crowd'].map((name) => named(json, name).bound),
    ['fragment', 'texture', 'vertex'],
  );
});

longTest('compare finds the draw that became slower, and sets a frame of each API against the other', async () => {
  const { file } = await capture(`${server.url}/webgl/planted.html?rounds=600`, '--frame', 1);
  const { status, json } = await run(['compare', planted, file, '--fail-over', 5, '--budget', 2, '--json']);
  const { ratio, significant } = named(json, 'clouds');
  assert.ok(status === 1 && significant && ratio > 2 && ratio < 4, `${ratio}`);

  // That frame draws next to nothing.
  const { stdout } = await runOk(['compare', planted, 'tests/fixtures/counter-v1.fscope', '--budget', 0.3]);
  assert.match(stdout, /faster[^]*A is WebGL and B is WebGPU, so only whole frames/i);
});

test("check counts a capture's work", async () => {
  const budget = join(scratch(), 'budget.json');
  writeFileSync(budget, '{"draws": 4, "passes": 3, "triangles": 2000, "pipelines": 4}');
  const { status, json } = await run(['check', planted, '--budget', budget, '--json']);
  const values = Object.fromEntries(json.checks.map(({ key, value }) => [key, value]));
  // Three triangles that cover a target, and 6,000 vertices.
  assert.deepEqual([status, values], [1, { draws: 4, passes: 3, triangles: 2003, pipelines: 4 }]);
});

test('an edit with a quarter of the rounds is measured as that, and an endless one is stopped', async () => {
  const file = join(scratch(), 'my édit.glsl');
  const shader = (...options) => run(['shader', planted, '--event', 2, ...options]);
  await shader('--extract', file);
  const source = readFileSync(file, 'utf8');
  const replace = (from, to, ...options) => {
    writeFileSync(file, '\uFEFF' + source.replace(from, to).replaceAll('\n', '\r\n'));
    return shader('--replace', file, '--checks', 0, ...options);
  };
  const { json } = await replace('i < rounds', 'i < rounds / 4', '--budget', 0.5, '--json');
  assert.ok(json.significant && json.low < 0.4 && json.high > 0.18 && !json.identical, `${json.low} to ${json.high}`);

  for (const [from, to, message] of [
    ['i < rounds', 'i < absent', /my édit\.glsl:\d+.*absent/],
    ['i++', 'i += rounds / 1000', /the loop on line \d+ .*was stopped/],
  ]) {
    const { status, stderr } = await replace(from, to);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
});
