// Each way in which a capture can fail ends with its cause and status, and leaves nothing behind but the old file.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { capture, pixelAt, readPng } from '../support/captures.mjs';
import { page, processesIn, run, scratch, serve, start, until } from '../support/run.mjs';

let server;
let drawing = false;
const script = (code) => `<!doctype html><body><script type="module">import * as kit from './kit.js'; ${code}</script>`;
before(async () => {
  const routes = {
    '/plain.html': script('throw new Error("no renderer today")'),
    '/drawing': (_, response) => response.end(String((drawing = true))),
    '/waiting.html': script(`await fetch('/drawing').then((reply) => reply.text());`),
    '/endless.html': script(`
      const device = await kit.openDevice();
      const [context, draw] = [kit.configure(device, kit.addCanvas(8, 8)), kit.counterScene(device)];
      await kit.loop((frame) => (frame === 3 ? fetch('/drawing').then((reply) => reply.text()) : draw(context)));`),
    // Its picture depends on the GPU's clock, as another page's may on a race.
    '/unrepeatable.html': script(`
      const device = await kit.openDevice({ allFeatures: true });
      const context = kit.configure(device, kit.addCanvas(8, 4));
      const querySet = device.createQuerySet({ type: 'timestamp', count: 1 });
      const buffer = (label, usage) => device.createBuffer({ label, size: 8, usage: usage | GPUBufferUsage.STORAGE });
      const [time, seed] = [buffer('time', GPUBufferUsage.QUERY_RESOLVE), buffer('seed', 0)];
      const mix = kit.computePipeline(device, \`
        @group(0) @binding(0) var<storage> time: u32; @group(0) @binding(1) var<storage, read_write> seed: u32;
        @compute @workgroup_size(1) fn main() { seed = time * 2654435761; }\`);
      const show = kit.coverPipeline(device, \`@group(0) @binding(0) var<storage> seed: u32;
        @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
          return select(vec4f(1), unpack4x8unorm(seed), at.x > 4);
        }\`);
      await kit.loop(() => kit.submit(device, (encoder) => {
        encoder.beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: 0 } }).end();
        encoder.resolveQuerySet(querySet, 0, 1, time, 0);
        kit.dispatch(encoder, mix, kit.bind(device, mix, [time, seed]));
        const pass = kit.beginPass(encoder, context.getCurrentTexture());
        pass.setPipeline(show);
        pass.setBindGroup(0, kit.bind(device, show, [seed]));
        pass.draw(3);
        pass.end();
      }));`),
  };
  server = await serve(page(''), { routes });
});
after(() => server.close());

async function checkFailure(args, status, message, disturb) {
  const [TMPDIR, folder] = [scratch(), scratch()];
  const file = join(folder, 'old.fscope');
  writeFileSync(file, 'the last good capture');
  drawing = false;
  const { child, done } = start(['capture', ...args, '-o', file], { env: { TMPDIR } });
  if (disturb) await until(() => drawing).then(() => disturb(child, processesIn(TMPDIR)));
  const result = await done;
  assert.match(result.stderr, message);
  assert.equal(result.status, status);
  assert.deepEqual([readdirSync(folder), readFileSync(file, 'utf8')], [['old.fscope'], 'the last good capture']);
  assert.deepEqual(readdirSync(TMPDIR), []);
  await until(() => processesIn(TMPDIR).length === 0, 5000);
}

const endless = () => [`${server.url}/endless.html`, '--frame', 1e6];
const kill = (lines) => lines.forEach((line) => process.kill(parseInt(line), 'SIGKILL'));

test('no browser', () => checkFailure([server.url, '--browser', '/no/chrome'], 3, /\/no\/chrome/));
test('a file that is not there', () => checkFailure(['no such page.html'], 2, /no such page\.html/));
test('a page that does not load', () => checkFailure([`${server.url}/gone.html`], 2, /404/));
test('a GPU process that dies before the page has a device is no fault of the page', () =>
  checkFailure([`${server.url}/waiting.html`, '--timeout', 2], 3, /GPU process ended/, (_, processes) =>
    kill(processes.filter((line) => line.includes('--type=gpu-process'))),
  ));
test('a page that never uses WebGPU', () =>
  checkFailure([`${server.url}/plain.html`, '--timeout', 1], 2, /never used WebGPU[^]*no renderer today/));
test('a page that stops too soon', () =>
  checkFailure(
    [`${server.url}/counter.html?stop=4`, '--frame', 9, '--timeout', 3],
    2,
    /stopped after 4 frames, before the end of frame 9/,
  ));
test('options that contradict each other', () => checkFailure([server.url, '--frame', 1, '--manual'], 2, /only one/));
test('Ctrl-C', () => checkFailure(endless(), 130, /interrupted/, (child) => child.kill('SIGINT')));
test('a lost device', () =>
  checkFailure(endless(), 3, /device was lost/, (_, processes) =>
    kill(processes.filter((line) => line.includes('--type=gpu-process'))),
  ));
test('a crashed browser', () =>
  checkFailure(endless(), 3, /browser crashed/, (_, processes) =>
    kill(processes.filter((line) => /--remote-debugging-pipe/.test(line) && !/--type=/.test(line))),
  ));

test('an unwritable output fails before a browser is needed', async () => {
  for (const command of ['capture', 'profile']) {
    const { status, stderr } = await run([command, server.url, '-o', '/no/folder/out', '--browser', '/no/chrome']);
    assert.equal(status, 2);
    assert.match(stderr, /\/no\/folder/);
  }
});

test('a failed --verify names the first resource that differs, and draws where', async () => {
  const { file } = await capture(`${server.url}/unrepeatable.html`, '--frame', 2);
  const { status, json } = await run(['replay', file, '--verify', '--json']);
  assert.deepEqual([status, json.identical], [1, false]);
  assert.deepEqual(
    json.skipped.map(({ name }) => name),
    ["buffer 'time'"],
  );
  assert.deepEqual(
    json.differences.map(({ name }) => name),
    ["buffer 'seed'", 'the canvas'],
  );
  assert.deepEqual([json.differences[1].differing, json.differences[1].first], [16, '(4, 0)']);
  assert.equal(json.differences[0].unrepeatable, true);
  const picture = readPng(json.differencePicture);
  assert.deepEqual(
    [pixelAt(picture, 3, 1), pixelAt(picture, 4, 1)],
    [
      [128, 128, 128, 255],
      [255, 0, 0, 255],
    ],
  );
});
