// Views whose usage is narrower than their texture's.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { capture, pixelAt, verifiedPicture } from '../support/captures.mjs';
import { page, runOk } from '../support/run.mjs';
import { askView } from '../support/view-routes.mjs';
import { startView } from '../support/viewer.mjs';

let file, info;
before(async () => ({ file, info } = await capture(page('narrow-views.html'), '--frame', 1)));

test('they replay, and the texture experiments run on them', async () => {
  // In sRGB, 188 is half of the light and 137 a quarter.
  assert.deepEqual(pixelAt(await verifiedPicture(file), 5, 5), [128, 64, 0, 255]);
  const { experiments } = (await runOk(['analyze', file, '--no-timing', '--json'])).json;
  for (const name of ['textures-half', 'textures-quarter', 'mipmaps', 'msaa-4x'])
    assert.equal(experiments[name].picture?.identical, true, `${name}: ${experiments[name].skipped}`);
  assert.equal(experiments['textures-bc'].picture?.visible, 0, experiments['textures-bc'].skipped);
});

test('the viewer reads, counts and follows what is drawn through one', async (t) => {
  const view = await startView(file);
  t.after(view.stop);
  const ask = (route) => askView(view, route);
  const place = `resource=${info.resources.find(({ label }) => label === 'stage').id}&event=2&x=3&y=3`;
  const levels = (texel) => texel.map((value) => Math.round(value * 255));
  assert.deepEqual(levels((await (await ask(`texel?${place}`)).json()).value), [188, 137, 0, 255]);
  const { steps } = await (await ask(`history?${place}`)).json();
  assert.deepEqual(levels(steps.find(({ kind }) => kind === 'work').after), [188, 137, 0, 255]);
  assert.equal(new Uint16Array(await (await ask('coverage?event=2')).arrayBuffer())[0], 1);
});
