// Set FRAMESCOPE_SCREENSHOTS to a folder to get a picture of each panel.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { live } from './page.mjs';

const startApp = (options = {}) =>
  live.run(async ({ createProbe, plantedWebGPU, plantedWebGL, particles, runFrames, sleep }, options) => {
    document.head.innerHTML += `<style>* { color: red !important; font: 40px serif !important; letter-spacing: 9px }
      framescope-overlay, main, button { display: none !important }</style>`;
    const probe = (globalThis.probe = createProbe({ appName: 'Demo <b>app</b>', ...options }));
    const webgl = plantedWebGL('webgl2', 4);
    await runFrames(probe, 3, () => webgl.draw([1, 4, 1]));
    const { device, draw } = await plantedWebGPU(4);
    const { step } = particles(device);
    const labels = ['Shadow', 'Lighting <img src=x>', 'Post'];
    const render = () => draw([1, 4, 1], (index) => ({ label: labels[index] }));
    globalThis.advance = (frames) => runFrames(probe, frames, () => (step(), render()));
    await globalThis.advance(options.frames ?? 2);
    await sleep(0);
  }, options);

const openPanels = () =>
  live.page.locator('framescope-overlay section').evaluateAll((all) => all.map((each) => each.ariaLabel));

async function shows(pattern, screenshot) {
  const main = live.page.locator('framescope-overlay main');
  const text = async () => (await main.innerText()).replace(/\s+/g, ' ');
  for (let round = 0; round < 100 && !pattern.test(await text()); round++) await live.page.waitForTimeout(50);
  assert.match(await text(), pattern);
  const folder = process.env.FRAMESCOPE_SCREENSHOTS;
  if (folder && screenshot) await main.screenshot({ path: join(folder, `${screenshot}.png`) });
}

const click = (name) => live.page.getByRole('button', { name }).first().click();

test("each key opens its panel, which shows the page's figures and none of its styles", async () => {
  const { page } = live;
  await startApp({ frames: 100 });
  // Rather than wait for the next refresh.
  await page.evaluate('probe.showPanel()');
  await shows(/Demo <b>app<\/b> WebGPU .* 3 draws 3 triangles 5 state changes/, 'graph');
  const style = await page.$eval('framescope-overlay nav button', (button) => {
    const { color, fontSize, letterSpacing } = getComputedStyle(button);
    return [color, fontSize, letterSpacing];
  });
  assert.deepEqual(style, ['rgb(228, 231, 236)', '11px', 'normal']);
  assert.equal((await page.getAttribute('path.gpu', 'd')).split(/[ML]/).length - 1, 100);

  await page.keyboard.press('g');
  await shows(
    /Frame GPU time [\d.]+ ms Render passes Shadow .* Lighting <img src=x> [\d.]+ ms \d+% Post .* particleUpdate/,
    'timing',
  );
  await page.keyboard.press('p');
  await click('planted');
  await click('Group 0: simulation');
  await shows(
    /triangle-list, cull none, front ccw .* \[0\] particles particleBuffer, 4.00 KiB \[1\] params params, 32 B/,
    'pipelines',
  );
  await page.keyboard.press('c');
  await shows(/64 × 1 × 1 Workgroups 16 × 1 × 1 Invocations 1,024 GPU time [\d.]+ ms .* 6│ fn advance/, 'compute');
  await page.keyboard.press('Shift+G');
  await shows(/WebGL WebGPU Draw calls 6 3 Triangles 6 3 .* GPU memory 128 KiB 68.0 KiB .* written in GLSL/, 'compare');
  await page.keyboard.press('Shift+C');
  await page.evaluate('advance(2)');
  await shows(
    /dispatch particleUpdate \(16, 1, 1\) .* beginRenderPass Shadow .* draw 1 call, 1 triangle .* submit/,
    'commands',
  );
  await page.keyboard.press('Shift+C');
  assert.deepEqual(await openPanels(), []);
});

test('a buffer can be viewed, downloaded and compared', async () => {
  const { page } = live;
  await startApp();
  await page.keyboard.press('b');
  await click('params');
  await click('View data');
  await shows(/params.time 3.25 params.step 0.5 params.count 1024 params.wind 1, 2, 3/);
  await click('particleBuffer');
  const [download] = await Promise.all([page.waitForEvent('download'), click('Download')]);
  const bytes = readFileSync(await download.path());
  assert.deepEqual(
    [download.suggestedFilename(), bytes.length, bytes.readFloatLE(4 * 7)],
    ['particleBuffer.bin', 4096, 7],
  );
  await page.locator('.actions >> text=Compare').first().click();
  await shows(/Compare again/);
  await page.evaluate('advance(1)');
  await page.locator('.actions >> text=Compare').first().click();
  await shows(/255 of 256 named fields changed .* Field Before Now particles\[1\] 1 1.5 /, 'buffers');
  await page.getByLabel('Show as').first().selectOption('f32');
  await shows(/1,023 of 1,024 values changed .* \[1\] 1 1.5 \[2\] 2 3/);
});

test("a WebGL page's buffers are listed and read, and a page that stops drawing is idle", async () => {
  await live.run(async ({ createProbe, runFrames }) => {
    const probe = createProbe();
    const gl = document.createElement('canvas').getContext('webgl2');
    gl.bindBuffer(gl.ARRAY_BUFFER, (globalThis.kept = gl.createBuffer()));
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([1.5, 2, 3, 4]), gl.STATIC_DRAW);
    await runFrames(probe, 3, () => gl.clear(gl.COLOR_BUFFER_BIT));
  });
  await live.page.keyboard.press('b');
  await click('vertex buffer 1');
  await click('View data');
  await shows(/WebGL 2 · idle .* 1 buffer, 16 B .* \[0\] 1.5 2 3 4/, 'webgl-buffers');
});

test('keys are ignored while typing and with modifiers, and can be turned off', async () => {
  const { page } = live;
  await startApp({ overlay: { visible: false } });
  await page.evaluate(() => {
    document.body.insertAdjacentHTML('beforeend', '<input><p contenteditable>x</p><div></div>');
    document.querySelector('div').attachShadow({ mode: 'open' }).innerHTML = '<textarea></textarea>';
  });
  for (const field of ['input', 'p', 'textarea']) await page.locator(field).pressSequentially('gbpcG');
  for (const hidden of ['closed', 'context']) {
    await page.evaluate((kind) => {
      const host = document.body.appendChild(document.createElement('div'));
      if (kind === 'closed')
        return host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('input')).focus();
      Object.assign(host, { editContext: new globalThis.EditContext(), tabIndex: 0 }).focus();
    }, hidden);
    await page.keyboard.type('gbp');
  }
  await page.evaluate('document.activeElement.blur()');
  await page.keyboard.press('Control+b');
  await page.evaluate('probe.setKeysEnabled(false)');
  await page.keyboard.press('g');
  assert.equal(await page.locator('framescope-overlay').count(), 0);
  await page.evaluate('probe.setKeysEnabled(true)');
  for (const closing of ['g', 'Escape']) {
    await page.keyboard.press('g');
    await shows(/Frame GPU time/);
    assert.deepEqual(await openPanels(), ['Timing']);
    await page.keyboard.press(closing);
    assert.equal(await page.locator('framescope-overlay').count(), 0);
  }
});

test('a run kept on an earlier visit, or saved by watch, fills a side of the comparison', async () => {
  await startApp();
  await live.page.keyboard.press('Shift+G');
  await click('Keep this run');
  await live.run(({ createProbe }) => createProbe().showPanel('compare'));
  await shows(/WebGL \(saved\) WebGPU \(saved\) Draw calls 6 3/);
  const buffer = Buffer.from(JSON.stringify({ frames: [{ api: 'webgl2', drawCalls: 156, gpuTimeMs: 0.004 }] }));
  await live.page.setInputFiles('input[type=file]', { name: 'run.json', mimeType: 'application/json', buffer });
  await shows(/Draw calls 156 3 .* GPU time 0.00400 ms/);
});

test('the classic script shows the overlay under a strict content policy', async () => {
  await live.page.goto(`${live.server.url}/strict.html`);
  live.logs.length = 0;
  assert.equal(await live.page.evaluate('framescope.createProbe().showPanel("timing"), framescope.capture()'), false);
  await shows(/no frame yet .* not measured/);
  assert.equal(await live.page.$eval('framescope-overlay main', (main) => main.offsetWidth), 520);
  assert.deepEqual(
    live.logs.filter((line) => !/favicon/.test(line)),
    [],
  );
});
