// WebGL pages, captured in mid-run. The judge is a screenshot of the page with no probe in it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import {
  assertSamePicture,
  capture,
  pixelAt,
  readPng,
  screenshotWhenStopped,
  verifiedPicture,
} from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchBrowser, page, run, runOk, scratch, serve, until, webGlFlags } from '../support/run.mjs';

let browser, server;
const routes = { '/framed.html': '<iframe src="/webgl/canvases.html?how=antialiased"></iframe>' };
before(async () => {
  [browser, server] = await Promise.all([launchBrowser(webGlFlags), serve(page(''), { routes })]);
  // A context that is made while the browser's GPU process starts may be lost.
  const tab = await browser.newPage();
  await until(() =>
    tab.evaluate(async () => {
      const gl = document.createElement('canvas').getContext('webgl');
      await new Promise((resolve) => setTimeout(resolve, 500));
      return gl?.getError() === 0;
    }),
  );
  await tab.close();
});
after(() => Promise.all([browser.close(), server.close()]));

const options = webGlFlags.map((flag) => `--browser-arg=${flag}`);
const tileOf = (picture, index) =>
  Array.from({ length: 64 }, (_, at) => pixelAt(picture, (index % 16) * 8 + (at % 8), (index >> 4) * 8 + (at >> 3)));

for (const version of [1, 2]) {
  test(`WebGL ${version}: old state, contents that the GPU made, uploads and failing calls`, async () => {
    const url = `${server.url}/webgl/habits.html?version=${version}&stop=7`;
    const { picture, inspected: names } = await screenshotWhenStopped(browser, url, () => globalThis.tileNames);
    const { file, info } = await capture(url, '--frame', 5, '--frames', 2, ...options);
    assert.equal(info.complete, true, info.notes.join('\n'));
    assert.ok(info.notes.includes('a call of drawArrays failed with INVALID_VALUE, and is left out'));
    // The page's heap is 128 MiB.
    assert.ok(info.counts.uploadBytes < 8192, `${info.counts.uploadBytes} bytes of uploads`);
    const replayed = await verifiedPicture(file, ...options);
    assert.ok(names.length >= (version === 1 ? 45 : 70));
    for (const [index, habit] of names.entries()) {
      const drew = tileOf(picture, index).some(([red, green, blue]) => red + green + blue > 0);
      // That one is black unless something has enabled an extension.
      assert.equal(drew || habit.includes('may not be filtered'), true, `${habit} drew nothing`);
      assert.deepEqual(tileOf(replayed, index), tileOf(picture, index), habit);
    }
  });
}

/** As the page shows it, on white. The browser and framescope round apart. */
function assertShownAs(replayed, screenshot, name) {
  assert.deepEqual([replayed.width, replayed.height], [screenshot.width, screenshot.height], name);
  const worst = replayed.data.reduce((most, byte, at) => {
    const alpha = replayed.data[at | 3] / 255;
    return at % 4 === 3 ? most : Math.max(most, Math.abs(byte * alpha + 255 * (1 - alpha) - screenshot.data[at]));
  }, 0);
  assert.ok(worst <= 2 && new Set(screenshot.data).size > 2, `${name} is ${worst} levels off`);
}

const canvases = (how, more = '') => `${server.url}/webgl/canvases.html?how=${how}&stop=6${more}`;

longTest('five contexts: kept, antialiased, not premultiplied, resized, and shown by a bitmaprenderer', async () => {
  const { file, info } = await capture(canvases('all'), '--frame', 4, '--frames', 2, ...options);
  assert.deepEqual([info.complete, info.counts.draws], [true, 12]);
  for (const [index, how] of ['kept', 'antialiased', 'straight', 'resized', 'bitmap'].entries()) {
    const png = join(scratch(), 'canvas.png');
    await runOk(['replay', file, '--png', png, '--canvas', index, ...(index === 0 ? ['--verify'] : []), ...options]);
    assertShownAs(readPng(png), (await screenshotWhenStopped(browser, canvases(how))).picture, how);
  }
});

for (const [how, more] of [['restored'], ['worker'], ['deleted', '&version=1&bare=1']]) {
  test(`a context that is ${how === 'worker' ? 'in a worker' : how === 'deleted' ? 'left with a deleted program' : 'lost and restored'}`, async () => {
    const { file } = await capture(canvases(how, more), '--frame', 5, ...options);
    const { picture } = await screenshotWhenStopped(browser, canvases(how, more));
    assertShownAs(await verifiedPicture(file, ...options), picture, how);
  });
}

test('a context in an iframe is captured from its very first frame', async () => {
  const { file, info } = await capture(`${server.url}/framed.html`, '--frame', 0, '--frames', 6, ...options);
  assert.equal(info.counts.draws, 6);
  assertShownAs(
    await verifiedPicture(file, ...options),
    (await screenshotWhenStopped(browser, canvases('antialiased'))).picture,
    'iframe',
  );
});

test(
  'a page with both APIs is captured by canvas',
  { skip: webGlFlags.length > 0 && 'that driver has no WebGPU' },
  async () => {
    const url = `${server.url}/webgl/canvases.html?how=both`;
    const { info } = await capture(url, '--frame', 30);
    assert.equal(info.api, 'webgpu');
    assert.match(info.notes.join(), /also draws with WebGL.*--canvas '#old'/);
    assert.equal((await capture(url, '--frame', 3, '--canvas', '#old')).info.api, 'webgl');
    const { status, stderr } = await run([
      'capture',
      url,
      '-o',
      join(scratch(), 'x'),
      '--canvas',
      '#gone',
      '--timeout',
      0.5,
    ]);
    assert.equal(status, 2);
    assert.match(stderr, /nothing was drawn to a canvas that '#gone' matches/);
  },
);

for (const [engine, path, drawNames, steps = []] of [
  ['three.js', 'three-webgl/?', ['floor (tiles)', 'knot (brass, shadow)']],
  ['Babylon.js', 'babylon/?webgl&', ['ground', 'ball', 'ring (shadow)']],
  ['MapLibre', 'maplibre/?', [], ['--wait-for', '.loaded']],
]) {
  (engine === 'three.js' ? test : longTest)(`${engine} replays as a screenshot with no probe shows it`, async () => {
    const engines = await serve();
    const url = `${engines.url}/build/engines/${path}stop=6`;
    const { picture } = await screenshotWhenStopped(browser, url);
    const { file, info } = await capture(url, '--frame', 5, ...steps, ...options);
    engines.close();
    assert.equal(info.complete, true);
    assert.ok(new Set(picture.data).size > 200, 'the scene is not blank');
    assertSamePicture(await verifiedPicture(file, ...options), picture);
    const names = (await runOk(['events', file, '--json'])).json.events.map(({ name }) => name);
    for (const name of drawNames) assert.ok(names.includes(name), `no ${name} among ${names}`);
  });
}
