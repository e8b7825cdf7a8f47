// The page's events: 2 is the dispatch, 4 draws everywhere, and 5 draws twice as bright and nearer on the right half.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { capture, pixelAt, readPng } from '../support/captures.mjs';
import { page, run, runOk, scratch } from '../support/run.mjs';

let file;
before(async () => ({ file } = await capture(page('resources.html'), '--frame', 2)));
const ask = async (command, label, ...options) =>
  (await runOk([command, file, '--label', label, '--json', ...options])).json;

test('a buffer is decoded by its WGSL struct, before and after an event', async () => {
  const raw = join(scratch(), 'swarm.bin');
  assert.deepEqual((await ask('buffer', 'swarm', '--event', 2, '--changes', '--raw', raw)).fields, [
    { offset: 0, name: 'swarm.steps', values: [3], before: [2] },
    { offset: 32, name: 'swarm.bees[1].place', values: [1.5, 3, 6], before: [1, 2, 4] },
    { offset: 44, name: 'swarm.bees[1].age', values: [-3], before: [-2] },
  ]);
  assert.deepEqual([readFileSync(raw).length, readFileSync(raw).readFloatLE(40)], [64, 6]);
});

test('a buffer is decoded by its vertex layout, or as a chosen type', async () => {
  const { fields, nextOffset } = await ask('buffer', 'corners', '--offset', 12, '--count', 2);
  assert.deepEqual(
    fields.map(({ name, values }) => [name, values]),
    [
      ['[1].location0', [3, -1]],
      ['[1].location3', [1, 0.2, 0, 1]],
    ],
  );
  assert.equal(nextOffset, 24);
  assert.deepEqual((await ask('buffer', 'corners', '--as', 'vec2f', '--count', 1)).fields[0].values, [-1, -1]);
});

test('a texture is shown as it was after a draw', async () => {
  const png = join(scratch(), 'light.png');
  assert.equal((await ask('texture', 'light', '--event', 4)).max[0], 1);
  assert.equal(
    (await ask('texture', 'light', '--x', 6, '--y', 1, '--png', png, '--white', 5, '--channels', 'r')).value[0],
    2,
  );
  assert.deepEqual(
    [1, 6].map((x) => pixelAt(readPng(png), x, 0)),
    [
      [51, 51, 51, 255],
      [102, 102, 102, 255],
    ],
  );
});

test('depth that the pass discards, and a compressed mip', async () => {
  const { min, max } = await ask('texture', 'depth', '--event', 5);
  assert.ok(Math.abs(min[0] - 0.25) < 1e-6 && Math.abs(max[0] - 0.5) < 1e-6, `${min} to ${max}`);
  const packed = await ask('texture', 'packed', '--mip', 1, '--x', 3, '--y', 3);
  assert.deepEqual([packed.width, packed.value], [4, [0, 1, 0, 1]]);
});

test('what the capture cannot answer is refused before a browser starts', async () => {
  for (const [args, message] of [
    [['buffer', '--label', 'swam'], /no buffer labelled 'swam'[^]*'swarm'/],
    [['buffer', '--label', 'idle'], /never use buffer 'idle'/],
    [['buffer', '--label', 'swarm', '--as', 'bool'], /not a WGSL type/],
    [['buffer', '--label', 'swarm', '--event', 99], /no event 99/],
    [['texture', '--label', 'light', '--event', 2], /Choose a later --event/],
    [['texture', '--label', 'light', '--mip', 1], /has 1 mip level/],
    [['texture', '--label', 'light', '--x', 99, '--y', 0], /outside the mip/],
  ]) {
    const { status, stderr } = await run([...args, file, '--browser', '/no/chrome']);
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
});
