// Pictures of wide and bright canvases, against screenshots of the pages themselves.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import { capture, readPng, screenshotWhenStopped } from '../support/captures.mjs';
import { launchBrowser, page, runOk, scratch, serve } from '../support/run.mjs';
import { askView } from '../support/view-routes.mjs';
import { startView } from '../support/viewer.mjs';

let server, browser;
before(async () => ([server, browser] = await Promise.all([serve(page('')), launchBrowser()])));
after(() => browser.close().then(server.close));

const folder = scratch();
const pngFrom = (bytes) => PNG.sync.read(Buffer.from(bytes));

/** Gives the capture, and a function that holds a picture to within a level of the page's screenshot. */
async function captured(query) {
  const url = `${server.url}/colours.html?${query}`;
  const { picture: shown, complaints } = await screenshotWhenStopped(browser, `${url}&stop=2`);
  assert.deepEqual(complaints, []);
  const assertAsShown = ({ data }, what) => {
    assert.equal(data.length, shown.data.length);
    const error = Math.max(...data.map((level, index) => Math.abs(level - shown.data[index])));
    assert.ok(error <= 1, `${what} is off by ${error} levels`);
  };
  return { file: (await capture(url, '--frame', 1)).file, assertAsShown };
}

test('every picture of a display-p3 canvas has the colours that the page shows', async (t) => {
  const { file, assertAsShown } = await captured('format=rgba16float&colorSpace=display-p3&mode=extended');
  const png = join(folder, 'picture.png');
  assert.match((await runOk(['replay', file, '--png', png])).stdout, /colours beyond sRGB/);
  assertAsShown(readPng(png), 'replay');

  const [canvas] = (await runOk(['info', file, '--json'])).json.resources;
  const { json } = await runOk(['texture', file, '--resource', canvas.id, '--png', png, '--x', 20, '--y', 0, '--json']);
  assertAsShown(readPng(png), 'texture');
  assert.deepEqual(json.value, [0, 1, 0, 1], 'values stay as they are stored');

  const view = await startView(file);
  t.after(view.stop);
  const ask = (route) => askView(view, route);
  const { picture } = (await (await ask('report')).json()).report;
  assertAsShown(pngFrom(Buffer.from(picture.split(',')[1], 'base64')), 'the report');
  for (const route of [`texture.png?resource=${canvas.id}&channels=rgb`, 'variant.png?name=shader-flat&baseline=true'])
    assertAsShown(pngFrom(await (await ask(route)).arrayBuffer()), route);
});

test('a change above white counts on an extended-range canvas', async () => {
  const query = 'format=rgba16float&colorSpace=srgb&mode=extended';
  const { file, assertAsShown } = await captured(query);
  await runOk(['analyze', file, '--only', 'shader-flat', '--no-timing', '--pictures', folder]);
  assertAsShown(readPng(join(folder, 'baseline.png')), 'analyze');
  const brighter = await capture(`${server.url}/colours.html?${query}&glare=3`, '--frame', 1);
  const { json } = await runOk(['compare', file, brighter.file, '--budget', 0.1, '--json']);
  assert.deepEqual([json.identical, json.picture.visible], [false, 1 / 6]);
});
