// A page gets the WebGPU that it asks for and that its users have, no more and no less.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { capture, pixelAt, verifiedPicture } from '../support/captures.mjs';
import { adapter, browserPath, page, serve } from '../support/run.mjs';

async function checkCompatibilityPage(query, ...options) {
  const { file, info } = await capture(`${page('compatibility.html')}${query}`, '--frame', 2, ...options);
  assert.deepEqual([info.complete, info.notes], [true, []]);
  const picture = await verifiedPicture(file);
  const corners = [pixelAt(picture, 0, 0), pixelAt(picture, 7, 0), pixelAt(picture, 0, 7), pixelAt(picture, 7, 7)];
  assert.deepEqual(corners.map(String), ['0,0,0,255', '255,0,0,255', '0,0,255,255', '0,255,255,255']);
}

test('a compatibility-mode device is captured completely', () => checkCompatibilityPage(''));

test('so is one on a GPU that can do no more', { skip: adapter !== 'software' }, () =>
  checkCompatibilityPage('?limited=1', '--browser-arg=--use-webgpu-adapter=opengles'),
);

test('a page sees no experimental feature, and the WGSL of a browser with no flags', async (t) => {
  const { chromium } = await import('playwright-core');
  let seen;
  const routes = {
    '/seen': (request, response) => response.end(void (seen = new URL(request.url, 'http://localhost').searchParams)),
    '/empty.html': '',
    '/look.html': `<body><script type="module">
      import * as kit from './kit.js';
      const device = await kit.openDevice({ allFeatures: true });
      const [features, wgsl] = [[...device.features], [...navigator.gpu.wgslLanguageFeatures].sort()];
      await (await fetch('/seen?' + new URLSearchParams({ features, wgsl }))).text();
      kit.counterScene(device)(kit.configure(device, kit.addCanvas(8, 8)));
    </script>`,
  };
  const server = await serve(page(''), { routes });
  const plain = await chromium.launch({ executablePath: browserPath() });
  t.after(() => plain.close().finally(server.close));
  const tab = await plain.newPage();
  await tab.goto(`${server.url}/empty.html`);
  await capture(`${server.url}/look.html`, '--frame', 0);
  assert.match(seen.get('features'), /timestamp-query/);
  assert.doesNotMatch(seen.get('features'), /chromium-experimental/);
  assert.equal(seen.get('wgsl'), await tab.evaluate('[...navigator.gpu.wgslLanguageFeatures].sort().join()'));
});
