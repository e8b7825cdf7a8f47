// What `profile` says of a running page, in the parts that only a browser can show. tests/timeline has the reasoning.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { capture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchReader, page, run, runOk, scratch, serve } from '../support/run.mjs';

let server;
before(async () => (server = await serve(page(''))));
after(() => server.close());

const addressOf = (name) => `${server.url}/faults/${name}`;

async function profile(name, ...options) {
  const quick = ['--watch', 1.5, '--budget', 0, '--shaders', 0, '--repeats', 6];
  const given = quick.filter((_, index) => !options.includes(quick[index - (index % 2)]));
  const { json } = await runOk([
    'profile',
    addressOf(name),
    '-o',
    join(scratch(), 'r.html'),
    '--json',
    ...given,
    ...options,
  ]);
  const of = (kind) =>
    json.findings.find((finding) => finding.kind === kind) ??
    assert.fail(`no ${kind} in ${JSON.stringify(json.findings)}`);
  return { ...json, of, kinds: json.findings.filter(({ minor }) => !minor).map(({ kind }) => kind) };
}

function lineOf(name, text) {
  return (
    readFileSync(page(`faults/${name}`), 'utf8')
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1
  );
}

test('script between WebGL draws is not GPU time, and objects that the page lets go of are no leak', async () => {
  const { page: seen, kinds, of } = await profile('webgl.html?busy=9&litter');
  assert.deepEqual([seen.limit, kinds[0], kinds.includes('leak'), seen.unknown], ['script', 'hot-script', false, []]);
  assert.deepEqual(
    [of('hot-script').source.function, of('hot-script').source.line],
    ['keepBusy', lineOf('webgl.html', 'function keepBusy')],
  );
  assert.ok(seen.usual.scriptMs > 35 && seen.intervalMs.median >= 44, JSON.stringify(seen));
  assert.ok(!(seen.usual.gpuMs > 20));
});

longTest('WebGL: the draw that keeps the GPU busy is named', async () => {
  const { page: seen, of } = await profile('webgl.html?heavy');
  assert.deepEqual([seen.limit, of('hot-draw').source.function], ['gpu', 'drawHaze']);
});

longTest('WebGL: blocking calls, many draws and a leak are each counted, at their lines', async () => {
  const { of } = await profile('webgl.html?stall&draws=400&leak');
  assert.match(of('blocking-call').text, /^getError blocks .* in 400 calls a frame/);
  assert.equal(of('blocking-call').source.line, lineOf('webgl.html', 'gl.getError'));
  assert.match(of('many-draws').text, /^400 draws a frame, of which 400 repeat one geometry/);
  assert.match(of('leak').text, /buffers pile up at 1 a frame, which is 64.0 KiB a frame/);
  assert.equal(of('leak').source.function, 'addTrail');
});

test("a shader's error comes first with its echoes folded; hitches can be clicked, and reach the trace", async (t) => {
  const trace = join(scratch(), 'trace.json');
  const { page: seen, kinds, of, report } = await profile('webgl.html?broken&hitch=200', '--trace', trace);
  assert.deepEqual(kinds.slice(0, 2), ['page-error', 'hitch']);
  assert.match(of('page-error').text, /line 2 of a fragment shader: 'tint'/);
  assert.match(of('page-error').details.join(), /more errors followed/);
  const planted = seen.hitches.filter(({ cause, ms }) => cause === 'script' && ms > 190);
  assert.ok(planted.length >= 2 && planted.every(({ frame }) => frame % 20 === 0), JSON.stringify(seen.hitches));
  assert.ok(JSON.parse(readFileSync(trace)).traceEvents.some(({ name, dur }) => name === 'keepBusy' && dur > 50_000));

  const browser = await launchReader();
  t.after(() => browser.close());
  const tab = await browser.newPage();
  await tab.goto(pathToFileURL(report).href);
  assert.equal(await tab.locator('main h2').first().innerText(), seen.text);
  await tab
    .getByRole('navigation', { name: 'Hitches' })
    .getByText(/\d\d\d ms, script/)
    .first()
    .click();
  assert.match(await tab.locator('p[role=status]').innerText(), /^Frame \d+0 took \d+ ms: script ran .* keepBusy/);
});

test('WebGPU: an invalid pipeline, a leak and unchanged uploads, which a saved capture keeps', async () => {
  const file = join(scratch(), 'app.fscope');
  const { kinds, of, page: seen } = await profile('webgpu.html?invalid&leak&uploads', '--save', file);
  assert.equal(kinds[0], 'page-error');
  assert.match(of('page-error').text, /render pipeline 'mist'.*count \(3\)/);
  assert.match(of('page-error').details.join(), /dropped whole/);
  assert.equal(of('leak').source.line, lineOf('webgpu.html', "'snapshot'"));
  assert.match(of('uploads').text, /^8.0 MiB is uploaded in 1 call a frame, and 75% of it had not changed/);
  const { json } = await runOk([
    'profile',
    file,
    '-o',
    join(scratch(), 'r.html'),
    '--budget',
    0,
    '--shaders',
    0,
    '--repeats',
    6,
    '--json',
  ]);
  assert.deepEqual(json.page, seen);
});

test('discards, tiny workgroups and a pass that never changes are found in the frame', async () => {
  const { of } = await profile('webgpu.html?gpu', '--shaders', 2);
  // All but 8 of 256 columns.
  assert.match(of('mostly-discarded').text, /97% of its 65,536 fragments/);
  assert.match(of('small-workgroup').text, /^'step' has workgroups of 1 invocation/);
  assert.match(of('static-pass').text, /^baking /);
});

test('a hitch is traced to the pipeline that was compiled some frames before, and --on-hitch catches that frame', async () => {
  const { kinds, of } = await profile('webgpu.html?compiles');
  assert.equal(kinds[0], 'hitch');
  assert.match(of('hitch').text, /compiled 1 pipeline with createRenderPipeline, such as 'weather'/);
  const { info } = await capture(addressOf('webgpu.html?compiles'), '--on-hitch', 150);
  assert.equal(info.firstFrame % 30, 29);
  const none = await run([
    'capture',
    addressOf('webgpu.html'),
    '-o',
    join(scratch(), 'c'),
    '--on-hitch',
    5000,
    '--timeout',
    1.5,
  ]);
  assert.deepEqual([none.status, /took longer than 5000 ms/.test(none.stderr)], [2, true]);
});

test('a model in a service worker is captured by the token, with its kernels summed by pipeline', async () => {
  const { page: seen, info, pipelines, of } = await profile('model.html?service');
  assert.deepEqual([seen.unit, info.counts.submits, info.counts.dispatches], ['unit', 41, 40]);
  assert.match(of('many-submits').text, /^41 submits a unit/);
  assert.deepEqual(
    pipelines.map(({ name, count }) => `${count} ${name}`),
    ['37 mix', '3 norm'],
  );
});

test("watch gives the same summary, and counts a shared worker's round trips", async () => {
  const { json } = await runOk(['watch', addressOf('model.html?trips'), '--frames', 450, '--json']);
  assert.deepEqual(
    [json.page.unit, Math.round(json.page.usual.submits), Math.round(json.page.usual.roundTrips)],
    ['unit', 45, 4],
  );
});
