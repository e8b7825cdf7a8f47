import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertBetween, assertHas, blankPage } from '../support/live.mjs';
import { page, root, run, runOk, scratch, serve, start, until } from '../support/run.mjs';

const planted = (query) => `${page('live/planted.html')}?${query}`;
const folder = scratch();
const saved = (api) => join(folder, `${api} run é.json`);

async function withPage(script, use, routes = {}) {
  const server = await serve(root, {
    routes: { '/index.html': `${blankPage}<script type="module">${script}</script>`, ...routes },
  });
  try {
    return await use(server.url);
  } finally {
    server.close();
  }
}

for (const [api, draws] of [
  ['webgpu', 3],
  ['webgl2', 6],
]) {
  test(`watch gives each ${api} frame of an unedited page`, async () => {
    const { json } = await runOk(['watch', planted(`api=${api}`), '--frames', 20, '--json', '-o', saved(api)]);
    assert.equal(json.api, api);
    assert.deepEqual(
      json.frames.map(({ frame, drawCalls }) => [frame, drawCalls]),
      Array.from({ length: 20 }, (_, frame) => [frame, draws]),
    );
    assert.ok(json.frames.every(({ cpuTimeMs, gpuTimeMs }) => cpuTimeMs >= 0 && gpuTimeMs > 0));
    assertHas(json.summary.drawCalls, { median: draws, kind: 'counted' });
    assert.deepEqual(JSON.parse(readFileSync(saved(api), 'utf8')), json);
  });
}

test('compare puts two saved runs side by side', async () => {
  const { json } = await runOk(['compare', saved('webgl2'), saved('webgpu'), '--json']);
  assert.deepEqual([json.a.api, json.b.api, json.metrics.drawCalls.ratio], ['webgl2', 'webgpu', 0.5]);
  assertBetween(json.ratio, json.low, json.high);
  const { stdout } = await runOk(['compare', saved('webgl2'), saved('webgpu')]);
  assert.match(
    stdout,
    /Draw calls +6 +3 [^]*State changes +3 +3 [^]*CPU \+ GPU [^]*GPU memory +128.0 KiB +64.0 KiB[^]*Shader compile/,
  );
  writeFileSync(join(folder, 'other.json'), '{}');
  assertHas(await run(['compare', saved('webgpu'), join(folder, 'other.json')]), { status: 2, stdout: '' });
});

test('watch streams until Ctrl-C, with the overlay on the page, and then sums up', async () => {
  let overlay;
  const script = `import { planted } from 'kit';
    const { draw } = await planted('webgpu', 4);
    setInterval(() => fetch('/overlay?' + document.querySelectorAll('framescope-overlay').length), 300);
    for (;;) await new Promise(requestAnimationFrame).then(() => draw([1, 1], () => ({ label: 'evil \\x1b[2J' })));`;
  const routes = { '/overlay': (request, response) => response.end((overlay = request.url)) };
  const { status, stdout } = await withPage(
    script,
    async (url) => {
      const { child, output, done } = start(['watch', url]);
      await until(() => output.stdout.split('\n').length > 3 && overlay === '/overlay?1').finally(() =>
        child.kill('SIGINT'),
      );
      return done;
    },
    routes,
  );
  assert.equal(status, 0);
  assert.match(stdout, /GPU ms.*\n +\d+ +[\d.-]+ +[\d.]+ +[\d.]+ +2 +2 +2 +[CG]PU\n/);
  assert.match(stdout, /frames of WebGPU on SwiftShader \(software\)[^]*evil/);
  assert.ok(!stdout.includes('\x1b'));
});

test('watch follows a worker with no canvas, and keeps what came before it stopped', async () => {
  const worker = `const { newDevice, particles } = await import('/tests/pages/live/kit.js');
    const { step } = particles(await newDevice());
    for (let frame = 0; frame < 5; frame++) step();`;
  const script = `globalThis.worker = new Worker('/worker.js', { type: 'module' })`;
  const { json, stderr } = await withPage(script, (url) => runOk(['watch', url, '--frames', 9, '--json']), {
    '/worker.js': worker,
  });
  assert.deepEqual(
    json.frames.map(({ dispatches, presented, gpuTimeMs }) => [dispatches, presented, gpuTimeMs > 0]),
    Array(5).fill([1, false, true]),
  );
  assert.match(stderr, /ended after 5 frames of the 9/);
});

test('watch says why a page gave nothing', async () => {
  const { status, stderr } = await withPage('throw new Error("no assets")', (url) =>
    run(['watch', url, '--timeout', 0.5]),
  );
  assert.equal(status, 2);
  assert.match(stderr, /drew nothing with WebGPU or WebGL[^]*no assets/);
});

test('migrate lists what the page really used', async () => {
  const { json } = await runOk(['migrate', page('live/legacy.html'), '--json']);
  assert.equal(json.compatible, false);
  const ofSeverity = (wanted) =>
    json.issues
      .filter(({ severity }) => severity === wanted)
      .map(({ feature }) => feature)
      .join(' ');
  assert.deepEqual(['error', 'warning', 'info'].map(ofSeverity), [
    'call:beginTransformFeedback call:readPixels format:RGB565 glsl:gl_PointSize ' +
      'primitive:LINE_LOOP primitive:TRIANGLE_FAN state:lineWidth',
    'format:LUMINANCE glsl:language',
    'extension:EXT_color_buffer_float glsl:gl_VertexID glsl:mod',
  ]);
  assert.ok(json.issues.every(({ message, suggestion }) => /^[A-Z][^$]+\.$/.test(message) && suggestion.endsWith('.')));
  const { stdout } = await runOk(['migrate', planted('api=webgl')]);
  assert.match(
    stdout,
    /warning Shaders are written in GLSL.*\n +Rewrite them[^]*has a counterpart in WebGPU: 0 errors/,
  );
});

test('a page with the live probe in it is captured as if it had none', async () => {
  const script = `import '/build/web/framescope.js';
    import { capture } from 'framescope';
    import { planted, particles, runFrames } from 'kit';
    const probe = framescope.createProbe();
    const { device, draw } = await planted('webgpu', 4);
    const { step } = particles(device);
    const frames = await runFrames(probe, 8, () => (step(), draw([1, 1])));
    const timed = frames[7].gpuTimeMs > 0 && frames[7].drawCalls === 2;
    if (timed && capture()) await runFrames(probe, 99, () => (step(), draw([1, 1, 1])));`;
  const file = join(folder, 'both.fscope');
  await withPage(script, (url) => runOk(['capture', url, '-o', file, '--manual', '--timeout', 10]));
  const { events } = (await runOk(['events', file, '--json'])).json;
  assert.equal(events.map(({ kind }) => kind).join(' '), 'pass dispatch pass draw pass draw pass draw');
  assert.equal((await runOk(['replay', file, '--verify', '--json'])).json.identical, true);
});
