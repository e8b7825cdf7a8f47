import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { capture, pixelAt, verifiedPicture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchUsersBrowser, page, runOk, scratch, serve, start, until } from '../support/run.mjs';

let server;
before(async () => {
  const policy = "default-src 'none'; script-src 'self'; worker-src 'self'; frame-src http:";
  server = await serve(page(''), { headers: { 'content-security-policy': policy } });
});
after(() => server.close());

const counter = (how, site = server.url) => `${site}/counter.html?how=${how}`;
const framed = (how) => `${counter('frame')}&src=${encodeURIComponent(counter(how, server.otherSite))}`;
const colourOf = (frame) => [(frame + 1) % 256, (2 * frame + 2) % 256, 200, 255];

/** Checks that the capture holds whole frames of the counter, and gives the replay's picture. */
async function checkCounter({ file, info }, firstFrame, frames = 1) {
  assert.deepEqual([info.firstFrame, info.frames, info.complete], [firstFrame, frames, true], info.notes.join('\n'));
  assert.deepEqual([info.counts.draws, info.counts.dispatches], [frames, frames]);
  const picture = await verifiedPicture(file);
  assert.deepEqual(pixelAt(picture, 3, 3), colourOf(firstFrame + frames - 1));
  return picture;
}

const places = {
  'a classic worker': () => counter('classicWorker'),
  'a module worker': () => counter('moduleWorker'),
  'a nested worker': () => counter('nestedWorker'),
  "another site's iframe": () => framed('plain'),
  "a worker in another site's iframe": () => framed('moduleWorker'),
  "an iframe's canvas with the parent's device": () => counter('canvasInFrame'),
  'a loop of timers': () => counter('timers'),
  'a frame with awaits and several submits': () => counter('awaits'),
  'a page that submits before it has a canvas': () => counter('lateCanvas'),
};
for (const [place, url] of Object.entries(places)) {
  test(`${place}, under a strict content policy`, async () => {
    await checkCounter(await capture(url(), '--frame', 5), 5);
  });
}

test('several frames of a canvas that is resized', async () => {
  const picture = await checkCounter(await capture(counter('resized'), '--frame', 4, '--frames', 3), 4, 3);
  assert.equal(picture.width, 22);
});

test('a page that draws once and destroys its device needs no --frame', async () => {
  await checkCounter(await capture(counter('once')), 0);
});

test('a page that is busy with script has not stopped', async () => {
  assert.equal((await capture(counter('stalling'))).info.firstFrame, 10);
});

test('a call from the page', async () => {
  await checkCounter(await capture(counter('called'), '--manual'), 7);
});

test('F9 in a running browser, whose tab goes on afterwards', async (t) => {
  const { context, address } = await launchUsersBrowser();
  t.after(() => context.close());
  const [tab, file] = [await context.newPage(), join(scratch(), 'key.fscope')];
  await tab.goto(counter('moduleWorker'));
  const { done } = start(['capture', tab.url(), '-o', file, '--manual', '--connect', address, '--json']);
  let result;
  void done.then((ended) => (result = ended));
  await until(() => result ?? tab.keyboard.press('F9'));
  assert.equal(result.status, 0, result.stderr);
  assert.equal(await tab.locator('canvas').count(), 1);
  await checkCounter({ file, info: result.json }, result.json.firstFrame);
});

test('--after', async () => {
  const captured = await capture(counter('timers'), '--after', 1.5);
  assert.ok(captured.info.firstFrame > 10);
  await checkCounter(captured, captured.info.firstFrame);
});

longTest('frame 10,000', async () => {
  await checkCounter(await capture(counter('bitmaps'), '--frame', 10_000), 10_000);
});

test('two devices and canvases', async () => {
  const { file, info } = await capture(counter('twoDevices'), '--frame', 5);
  assert.equal(info.counts.draws, 2);
  assert.deepEqual(pixelAt(await verifiedPicture(file), 9, 3), colourOf(5));
  assert.deepEqual(pixelAt(await verifiedPicture(file, '--canvas', 1), 3, 3), colourOf(6));
});

test('with no canvas, each submit is a frame', async () => {
  const { file, info } = await capture(counter('noCanvas'), '--frame', 40, '--frames', 2);
  assert.deepEqual([info.frames, info.counts.dispatches, info.counts.submits], [2, 2, 2]);
  const { json } = await runOk(['replay', file, '--verify', '--json']);
  assert.deepEqual([json.identical, json.compared], [true, 1]);
});

test('a command buffer from long before is reported', async () => {
  const { info } = await capture(counter('veryOldCommands'), '--frame', 20);
  assert.equal(info.complete, false);
  assert.match(info.notes[0], /command buffer that was encoded more than three frames before/);
});
