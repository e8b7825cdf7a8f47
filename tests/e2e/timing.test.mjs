import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { page, runOk, scratch } from '../support/run.mjs';

let file;
before(async () => ({ file } = await capture(page('planted.html'), '--frame', 1)));

const find = ({ events }, kind, name) => events.find((event) => event.kind === kind && event.path.includes(name));

test('events lists the tree with no browser', async () => {
  const { json } = await runOk(['events', file, '--json'], { env: { FRAMESCOPE_BROWSER: '/no/browser' } });
  assert.deepEqual(
    json.events.map(({ id, kind, path }) => [id, kind, path.join('/')]),
    [
      [1, 'group', 'simulation'],
      [2, 'pass', 'simulation/update'],
      [3, 'dispatch', 'simulation/update'],
      [4, 'copy', 'simulation'],
      [5, 'pass', 'main pass'],
      [6, 'group', 'main pass/light'],
      [7, 'draw', 'main pass/light'],
      [8, 'group', 'main pass/heavy'],
      [9, 'draw', 'main pass/heavy'],
    ],
  );
});

for (const [option, method] of [
  ['inside', 'inside-passes'],
  ['split', 'split-passes'],
]) {
  test(`${method}: loops of 4 to 1 are timed within 15% of that`, async () => {
    const { json } = await runOk(['time', file, '--timestamps', option, '--repeats', 30, '--json']);
    assert.equal(json.method, method);
    assert.equal(json.adapter.software, true);
    for (const { ms } of json.events) assert.ok(ms.low <= ms.median && ms.median <= ms.high && ms.median > 0);
    const [light, heavy] = ['light', 'heavy'].map((name) => find(json, 'draw', name).ms.median);
    assert.ok(Math.abs(heavy / light / 4 - 1) < 0.15, `${heavy} / ${light}`);
    assert.ok(Math.abs(find(json, 'group', 'heavy').ms.median - heavy) < 1e-9, 'a group of one draw is that draw');
    // Run 60 times with no restoring, the dispatch would do 30,000 times its work, and outlast both draws.
    assert.ok(find(json, 'dispatch', 'update').ms.median < light / 2);
  });
}

test('without timestamps, only a wall-clock time is given, under that name', async () => {
  const { json, stderr } = await runOk(['time', file, '--timestamps', 'none', '--repeats', 6, '--json']);
  assert.equal(json.method, 'wall-clock');
  assert.deepEqual(Object.keys(json.frame), ['wallClockMs']);
  assert.ok(json.events.every((event) => event.ms === undefined && event.unmeasured));
  assert.match(stderr, /wall-clock/);
});

test('--trace has a slice for each event, and the table has each name', async () => {
  const trace = join(scratch(), 'trace é.json');
  const { stdout } = await runOk(['time', file, '--repeats', 6, '--trace', trace]);
  const slices = JSON.parse(readFileSync(trace, 'utf8')).traceEvents.filter(({ ph }) => ph === 'X');
  const [pass, heavy] = ['main pass', 'heavy'].map((name) => slices.find((slice) => slice.name === name));
  assert.ok(slices.length >= 9 && heavy.ts > pass.ts && heavy.ts + heavy.dur <= pass.ts + pass.dur + 0.001);
  assert.match(stdout, /GPU time of the frame: [\d.]+ ms[^]*SwiftShader \(software\)[^]*main pass[^]*heavy/);
});
