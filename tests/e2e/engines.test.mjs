// Engines that we did not write.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { assertSamePicture, capture, screenshotWhenStopped, verifiedPicture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchBrowser, runOk, serve } from '../support/run.mjs';

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve()])));
after(() => Promise.all([browser.close(), server.close()]));

for (const [engine, path, drawNames] of [
  ['three.js', 'examples/three-scene', ['floor', 'embers']],
  ['Babylon.js', 'engines/babylon', ['ground', 'ball', 'ring (shadow)', 'fxaa (post-processing)']],
]) {
  (engine === 'three.js' ? test : longTest)(`${engine} replays as a screenshot with no probe shows it`, async () => {
    const { picture } = await screenshotWhenStopped(browser, `${server.url}/build/${path}/?stop=6`);
    const { file, info } = await capture(`${server.url}/build/${path}/`, '--frame', 5);
    assert.equal(info.complete, true);
    assert.ok(new Set(picture.data).size > 200, 'the scene is not blank');
    assertSamePicture(await verifiedPicture(file), picture);
    const names = (await runOk(['events', file, '--json'])).json.events.map(({ name }) => name);
    for (const name of drawNames) assert.ok(names.includes(name), `no ${name} among ${names}`);
  });
}

test('a TensorFlow.js model replays identically', async () => {
  const { file, info } = await capture(`${server.url}/build/engines/tfjs/`, '--frame', 4, '--frames', 3);
  assert.ok(info.complete && info.counts.dispatches >= 6);
  const { json } = await runOk(['replay', file, '--verify', '--json']);
  assert.ok(json.identical && json.compared >= 3);
});
