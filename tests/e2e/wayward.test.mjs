// Pages that leave, hang or show no work: every command ends, and says which it was.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { capture, pixelAt, verifiedPicture } from '../support/captures.mjs';
import { page, run, runOk, scratch, serve, start, until } from '../support/run.mjs';

const script = (code) => `<!doctype html><body><script type="module">import * as kit from './kit.js'; ${code}</script>`;
/** Draws the counter, and runs `action` in frame 5. */
const drawsThen = (action) =>
  script(`
    const device = await kit.openDevice();
    const [context, draw] = [kit.configure(device, kit.addCanvas(8, 8)), kit.counterScene(device)];
    await kit.loop((frame) => { draw(context); if (frame === 5) { ${action} } });`);

let server;
before(async () => {
  const routes = {
    '/leaves.html': drawsThen(`location.href = 'counter.html'`),
    '/reloads.html': drawsThen('location.reload()'),
    '/spins.html': drawsThen('for (;;);'),
    '/restless.html': script('location.reload()'),
    // A page cannot be kept from a navigation that another origin starts.
    '/pushed.html': drawsThen(`
      const frame = Object.assign(document.createElement('iframe'), { sandbox: 'allow-scripts allow-top-navigation' });
      frame.srcdoc = '<script>top.location = "' + location.origin + '/counter.html"<\\/script>';
      document.body.append(frame);`),
    '/computes.html': script(`
      const device = await kit.openDevice();
      kit.configure(device, kit.addCanvas(8, 8));
      await kit.loop(kit.counterScene(device).advance);`),
    '/webgl.html': script(`
      const gl = kit.addCanvas(8, 8).getContext('webgl2');
      await kit.loop((frame) => { gl.clear(gl.COLOR_BUFFER_BIT); if (frame === 5 && kit.option('leave')) location.reload(); });`),
    '/button.html': '<button onclick="navigator.gpu.requestAdapter()">Play</button>',
  };
  server = await serve(page(''), { routes });
});
after(() => server.close());

async function checkRefusal(command, url, options, message) {
  const output = join(scratch(), 'output');
  const { status, stderr } = await run([command, new URL(url, server.url), '-o', output, ...options]);
  assert.match(stderr, message);
  assert.equal(status, 2);
}

const leftForCounter = /the page navigated to http:\S+\/counter\.html/;
const refusals = {
  'navigates before the frame': ['capture', 'leaves.html', ['--frame', 20], leftForCounter],
  'is made to navigate': ['capture', 'pushed.html', ['--frame', 1e6], leftForCounter],
  'reloads before the frame': [
    'bridge',
    'reloads.html',
    ['--tool', 'none', '--frame', 20, '--frames', 1],
    /reloaded itself/,
  ],
  'reloads before any work': ['profile', 'restless.html', [], /keeps reloading/],
  'never returns': ['capture', 'spins.html', ['--frame', 20, '--timeout', 1], /endless loop/],
  'waits for input': ['capture', 'button.html', ['--timeout', 0.3], /waiting for input.*click on <button> "Play"/],
};
for (const [habit, [command, ...rest]] of Object.entries(refusals)) {
  test(`${command} reports a page that ${habit}`, () => checkRefusal(command, ...rest));
}

test('an insecure origin is named, with a cure that works', async () => {
  const origin = `http://insecure.test:${server.port}`;
  const toOurServer = '--browser-arg=--host-resolver-rules=MAP insecure.test 127.0.0.1';
  const cure = `--browser-arg=--unsafely-treat-insecure-origin-as-secure=${origin}`;
  await checkRefusal(
    'capture',
    `${origin}/counter.html`,
    [toOurServer, '--timeout', 0.3],
    RegExp(`is insecure.*${cure}`),
  );
  assert.equal((await capture(`${origin}/counter.html`, '--frame', 0, toOurServer, cure)).info.counts.draws, 1);
});

test('with no frame asked for, a page that keeps reloading gives one of its own frames', async () => {
  const { file, info } = await capture(`${server.url}/reloads.html`);
  assert.ok(info.firstFrame <= 5);
  assert.deepEqual(pixelAt(await verifiedPicture(file), 3, 3), [
    info.firstFrame + 1,
    2 * info.firstFrame + 2,
    200,
    255,
  ]);
});

test('a page that configures a canvas and then only computes is captured', async () => {
  const { info } = await capture(`${server.url}/computes.html`, '--frame', 3, '--timeout', 1);
  assert.deepEqual([info.firstFrame, info.counts.dispatches, info.counts.draws], [3, 1, 0]);
});

test('watch and migrate end where the page leaves', async () => {
  const { json } = await runOk(['watch', `${server.url}/leaves.html`, '--json']);
  assert.deepEqual([json.url, json.frames.length, json.timing.frame], [`${server.url}/leaves.html`, 6, 5]);
  assert.match(json.problems.join(), leftForCounter);
  assert.match((await runOk(['migrate', `${server.url}/webgl.html?leave=1`])).stderr, /reloaded itself/);
});

test('watch ends when its reader has gone', async () => {
  const { child, output, done } = start(['watch', `${server.url}/counter.html`], { timeout: 30_000 });
  await until(() => output.stdout);
  child.stdout.destroy();
  assert.equal((await done).status, 0);
});
