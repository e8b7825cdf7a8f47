import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { launchBrowser, page, root, run, scratch, serve, until } from '../support/run.mjs';

let browser, server;
const reports = [];
before(async () => {
  const routes = {
    '/seen': async (request, response) => {
      reports.push(JSON.parse(await text(request)));
      response.end();
    },
  };
  [browser, server] = await Promise.all([
    launchBrowser(['--js-flags=--expose-gc', '--enable-precise-memory-info']),
    serve(page(''), { routes }),
  ]);
});
after(() => Promise.all([browser.close(), server.close()]));

test('a page sees the same usages, features, exceptions, errors and calls while it is captured', async () => {
  const tab = await browser.newPage();
  await tab.goto(`${server.url}/observer.html?stop=3`);
  await until(() => reports.length === 1);
  await tab.close();
  await capture(`${server.url}/observer.html`, '--frame', 1, '--frames', 4);
  const [bare, probed] = reports;
  assert.ok(bare.seen.filter(([name]) => name === 'uncaptured').length >= 9);
  assert.deepEqual(probed, bare);
});

test("every method on the browser's WebGPU prototypes has a role", async () => {
  const { methods } = JSON.parse(readFileSync(join(root, 'build/generated/webgpu-schema.json'), 'utf8'));
  const classified = new Set(methods.map(({ owner, name }) => `${owner}.${name}`));
  const tab = await browser.newPage();
  await tab.goto(`${server.url}/counter.html?stop=0`);
  const live = await tab.evaluate(() =>
    Object.getOwnPropertyNames(globalThis)
      .filter((owner) => owner.startsWith('GPU') && globalThis[owner].prototype)
      .flatMap((owner) =>
        Object.entries(Object.getOwnPropertyDescriptors(globalThis[owner].prototype))
          .filter(([name, { value }]) => typeof value === 'function' && name !== 'constructor')
          .map(([name]) => `${owner}.${name}`),
      ),
  );
  await tab.close();
  assert.ok(live.includes('GPUQueue.submit') && live.length > 90);
  assert.deepEqual(
    live.filter((name) => !classified.has(name)),
    [],
  );
});

async function openWaitingTab(path = 'counter.html?stop=0') {
  const tab = await browser.newPage();
  const probe = readFileSync(join(root, 'build/web/capture-probe.js'), 'utf8');
  await tab.addInitScript(`((framescopeSettings) => {${probe}})({ frame: 1e6, afterMs: 0, frames: 1 })`);
  await tab.goto(`${server.url}/${path}`);
  return tab;
}

test("the probe's memory is flat while it waits for a late frame", async () => {
  const tab = await openWaitingTab();
  const [early, late] = await tab.evaluate(async () => {
    const { bind, bufferOf, computePipeline, dispatch, openDevice, submit } = await import('./kit.js');
    const device = await openDevice();
    const pipeline = computePipeline(
      device,
      '@group(0) @binding(0) var<storage, read_write> n: u32; @compute @workgroup_size(1) fn main() { n++; }',
    );
    const heapAfter = async (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        const buffer = bufferOf(device, GPUBufferUsage.STORAGE, new Uint32Array(1));
        submit(device, (encoder) => dispatch(encoder, pipeline, bind(device, pipeline, [buffer])));
        if (frame % 2) buffer.destroy();
        if (frame % 500 === 499) await device.queue.onSubmittedWorkDone().then(() => globalThis.gc());
      }
      for (let round = 0; round < 3; round++)
        await new Promise((resolve) => setTimeout(resolve, 20)).then(() => globalThis.gc());
      return performance.memory.usedJSHeapSize;
    };
    return [await heapAfter(2000), await heapAfter(10_000)];
  });
  assert.ok(await tab.evaluate(() => '__framescope' in globalThis));
  await tab.close();
  // One remembered call takes more than a hundred bytes, and each frame makes ten.
  assert.ok(late - early < 10_000 * 20, `${late - early} bytes in 10,000 frames`);
});

test('saving stops the animation of a page that has kept requestAnimationFrame', async () => {
  const tab = await openWaitingTab();
  const ran = await tab.evaluate(async () => {
    const [kept, ran] = [requestAnimationFrame, []];
    const tick = new Promise((resolve) => kept(() => resolve(ran.push('before'))));
    globalThis.__framescope.stopAnimation();
    kept(() => ran.push('after'));
    await tick.then(() => new Promise((resolve) => setTimeout(resolve)));
    return ran;
  });
  await tab.close();
  assert.deepEqual(ran, ['before']);
});

test("a fault in the probe leaves the page's calls as they were, and fails the capture by name", async () => {
  const tab = await openWaitingTab('trips-probe.html');
  const outcome = await (await tab.waitForFunction(() => globalThis.outcome)).jsonValue();
  await tab.close();
  assert.deepEqual(outcome, { exceptions: ['TypeError', 'URIError'], error: null, copied: 42 });

  const folder = scratch();
  const { status, stderr } = await run([
    'capture',
    page('trips-probe.html'),
    '--frame',
    0,
    '-o',
    join(folder, 'a.fscope'),
  ]);
  assert.match(stderr, /own script failed in the page: RangeError: planted in limits, during createBuffer/);
  assert.deepEqual([status, readdirSync(folder)], [3, []]);
});
