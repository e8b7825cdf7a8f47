// Each page draws one tile for each habit. The judge is a screenshot of the page with no probe in it.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { capture, pixelAt, screenshotWhenStopped, verifiedPicture } from '../support/captures.mjs';
import { adapter, launchBrowser, page, runOk, serve } from '../support/run.mjs';

let browser, server;
before(async () => {
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  [browser, server] = await Promise.all([launchBrowser(), serve(page(''), { headers })]);
});
after(() => Promise.all([browser.close(), server.close()]));

async function checkHabits(name, frame = 6) {
  const url = `${server.url}/habits/${name}.html?stop=${frame + 1}`;
  const {
    picture,
    complaints,
    inspected: names,
  } = await screenshotWhenStopped(browser, url, () => globalThis.tileNames);
  assert.deepEqual(complaints, []);
  const captured = await capture(url, '--frame', frame, '--browser-arg=--js-flags=--expose-gc');
  assert.equal(captured.info.complete, true, captured.info.notes.join('\n'));
  const replayed = await verifiedPicture(captured.file);
  for (const [index, habit] of names.entries()) {
    const [shown, expected] = [replayed, picture].map((each) => pixelAt(each, (index % 16) * 8, (index >> 4) * 8));
    assert.notDeepEqual(expected, [0, 0, 0, 255], `${habit} drew nothing`);
    assert.deepEqual(shown, expected, habit);
  }
  return { ...captured, names };
}

/** Timing rewrites the stream, and must not trip on anything that a page can do. */
async function checkTiming(file) {
  for (const method of ['inside', 'split']) {
    const { json } = await runOk(['time', file, '--timestamps', method, '--repeats', 6, '--json']);
    assert.deepEqual(
      json.events.filter((event) => !event.ms),
      [],
    );
  }
}

test('every colour format, with mips, layers, cubes and 3D', async () => {
  const { names } = await checkHabits('formats', 1);
  // A desktop GPU has no ETC2 or ASTC.
  assert.ok(names.length >= (adapter === 'software' ? 90 : 55));
});

test('depth, stencil, multisampling, old bundles and old command buffers', async () => {
  await checkTiming((await checkHabits('contents')).file);
});

test('uploads from heaps, mappings, iterables, images and video', async () => {
  const { info } = await checkHabits('uploads');
  // The page's two heaps are 256 MiB each.
  assert.ok(info.counts.uploadBytes < 8192, `${info.counts.uploadBytes} bytes of uploads`);
  const twoFrames = await capture(`${server.url}/habits/uploads.html`, '--frame', 2, '--frames', 2);
  await verifiedPicture(twoFrames.file);
});

test('indirect calls, offsets, immediates, overrides, queries, destruction and failing calls', async () => {
  const { file, info } = await checkHabits('calls');
  for (const call of ['submit', 'writeBuffer', 'writeTexture']) {
    assert.ok(
      info.notes.some((note) => note.startsWith(`a call of ${call} had no effect`)),
      call,
    );
  }
  await checkTiming(file);
});
