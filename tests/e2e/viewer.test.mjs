// The viewer on a frame whose values are planted. tests/pages/inspect.js says what its events are.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { capture, pixelAt, readPng } from '../support/captures.mjs';
import { launchReader, page, processesIn, run, runOk, scratch, until } from '../support/run.mjs';
import { openViewer, pointerValue, region, startView } from '../support/viewer.mjs';

const markup = '</script><img src=x onerror="alert(1)"><!--';
const temporary = scratch();
let file, ids, view, browser, ui;
before(async () => {
  const captured = await capture(page('inspect.html'), '--frame', 2, '--stacks');
  file = captured.file;
  const { resources } = (await runOk(['info', file, '--json'])).json;
  ids = Object.fromEntries(resources.map(({ label, id }) => [label.split(' ')[0], id]));
  view = await startView(file, [], { env: { TMPDIR: temporary } });
  browser = await launchReader();
  ui = await openViewer(browser, view.url);
});
afterEach(() => assert.deepEqual(ui.problems.splice(0), []));
after(() => Promise.all([browser?.close(), view?.stop()]));

async function valueAt(x, y, pattern) {
  await ui.pointAt(x, y);
  await ui.expect(pointerValue, new RegExp(`^\\(${x}, ${y}\\) ${pattern}`));
}

test('the pipeline panel has the state at a draw, the values at its dynamic offset, and its JavaScript', async () => {
  await ui.go('panel=pipeline&event=6');
  await ui.expect(region('Pass state'), /scissorRect 8, 0, 8, 16/);
  await ui.expect(region('Depth and stencil'), /depthCompare less depthWriteEnabled true.*pass increment-clamp/);
  await ui.expect(region('Multisample'), /count 4/);
  await ui.expect(region('Target: colour 0'), /resolveTarget resolved.*storeOp discard.*blend off/);
  await ui.expect(region('Bind groups'), /0\.0 paint Paint uniform vertex, fragment paints 768 B, 16 B from byte 256/);
  const line = readFileSync(page('inspect.js'), 'utf8').split('\n').indexOf('    pass.draw(3); // </script>') + 1;
  await ui.expect(
    region('JavaScript'),
    new RegExp(`inspect\\.js:${line} pass\\.draw\\(3\\); // </script>.*paintBands`),
  );
  await ui.press('Values');
  await ui.expect('.opened', /paint.colour 0, 1, 0 paint.depth 0.75/);
  await ui.page.keyboard.press('ArrowDown');
  await ui.expect('.opened', /paint.colour 0, 0, 0.5 paint.depth 0.25/);
  await ui.press('paints');
  await ui.expect('.buffer-table tbody', /^512 paint.colour 0 0 0.5 524 paint.depth 0.25$/);
});

test('a texture follows the selection, with its overlays', async () => {
  await ui.go('panel=textures&event=5');
  await valueAt(14, 9, '0, 0, 0, 0$');
  await ui.page.keyboard.press('ArrowDown');
  await valueAt(14, 9, '0, 1, 0, 1$');
  await ui.press('Draw');
  await ui.expect('[aria-label=Legend]', /^64 pixels pass depth and stencil 64 are hidden$/);
  const [hidden, passing] = [await ui.colourAt(10, 9, 1), await ui.colourAt(14, 9, 1)];
  assert.ok(hidden[0] > hidden[1] && passing[1] > passing[0]);

  await ui.press('Overdraw');
  await ui.expect('[aria-label=Legend]', /at most 2$/);
  await ui.page.keyboard.press('ArrowDown');
  await ui.expect('[aria-label=Legend]', /at most 3$/);
  // Half of linear light is 188 of 255 in sRGB, in the resolved texture and in the samples alike.
  await valueAt(10, 1, '0, 0, 0.737\\d*, 1 · fragments: 3$');
  await valueAt(2, 9, '1, 0, 0, 1 · fragments: 1$');
  await ui.press('colour 0');
  await ui.expect('main h2', /^samples$/);
  await valueAt(10, 1, '0, 0, 0.73[67]');
  await ui.press('depth');
  await ui.expect('main h2', /^depth$/);
  await valueAt(14, 9, '0.7(5|4999)');
  await ui.press('Stencil');
  await valueAt(10, 1, '2 ');
});

test('any mip, face and slice, with channels, a range and NaN', async () => {
  await ui.go(`panel=textures&texture=${ids.cube}`);
  await ui.page.getByLabel('Mip').selectOption('1');
  await ui.page.getByLabel('Layer').selectOption({ label: 'Layer 5 (−Z)' });
  await valueAt(1, 1, String(50 / 255).slice(0, 7));
  await ui.page.getByLabel('White').fill(String(100 / 255));
  await ui.press('G');
  await until(async () => (await ui.colourAt(0, 0)).join() === '128,0,128,255');
  assert.deepEqual(pixelAt(readPng(await ui.download('Save PNG')), 1, 0), [128, 0, 128, 255]);

  await ui.go(`panel=textures&texture=${ids.volume}&layer=2`);
  await valueAt(0, 1, '20$');
  await ui.go('panel=textures&event=2');
  await valueAt(1, 2, 'NaN$');
  await valueAt(3, 2, '∞$');
  await ui.press('2 NaN or infinite');
  await until(async () => (await ui.colourAt(3, 2)).join() === '255,0,255,255');
  assert.deepEqual(await ui.colourAt(5, 2), [0, 0, 0, 255]);
});

test("a pixel's history has the draws that changed it, through a resolve, and the one that was hidden", async () => {
  const steps = async (pattern) => {
    await ui.expect('.history li:last-child', pattern);
    return (await ui.texts('.history li > :first-child')).map((each) => each.replace(/ <\/script>.*31m/, ''));
  };
  await ui.go('panel=textures&event=7');
  await ui.pointAt(10, 1);
  await ui.page.mouse.down();
  await ui.page.mouse.up();
  assert.deepEqual(await steps(/^7/), [
    '3 bandspass begins before not kept after 0, 0, 0, 0',
    '5 paint before 0, 0, 0, 0 after 1, 0, 0, 1',
    '6 paint Rejected by the depth test',
    '7 paint before 1, 0, 0, 1 after 0, 0, 0.7373, 1',
  ]);
  await ui.page.locator('.history li button').nth(1).click();
  await valueAt(10, 1, '1, 0, 0, 1$');

  await ui.go(`panel=textures&texture=${ids.resolved}&x=1&y=1`);
  assert.match((await steps(/^10/)).at(-1), /copyTextureToTexture before 0, 0, 0.7373, 1 after 0.1569, /);
  await ui.go(`panel=textures&texture=${ids.depth}&x=14&y=1&event=3`);
  assert.deepEqual(
    (await steps(/^3.*discard/)).map((each) => each.replace(/ .* after/, '')),
    ['3 1', '5 paint Rejected by the scissor', '6 0.75', '7 0.25', '3 0'],
  );
  await ui.go(`panel=textures&texture=${ids.heat}&x=5&y=2`);
  await ui.expect('.history li', /^2 dispatchWorkgroups No change: it wrote an equal value, or none here$/);
});

test('a large buffer is decoded, compared across an event, scrolled and downloaded', async () => {
  await ui.go('panel=buffers&event=2');
  await ui.expect('.buffer-table thead', /^Byte Element count level$/);
  await ui.press('Compare with before');
  await ui.expect('.toolbar', /changed 1 of 2,097,152 words/);
  await ui.press('Next change');
  await ui.expect('.buffer-table [aria-current=true]', /^5,600,000 cells\[700000\] 21 14 0$/);
  await ui.page.locator('.buffer-table').press('End');
  await ui.expect('.buffer-table tbody tr:last-child', /^8,388,600 cells\[1048575\] 0 0.1$/);
  await ui.page.getByLabel('Decode as').fill('vec4u');
  await ui.page.getByLabel('Go to byte').fill('5600003');
  await ui.page.keyboard.press('Enter');
  await ui.expect('.buffer-table [aria-current=true]', /^5,600,000 \[350000\] 21 0 0 0 14/);
  const bytes = readFileSync(await ui.download('Download'));
  assert.deepEqual([bytes.length, bytes.readUInt32LE(5_600_000)], [8 << 20, 21]);
  await ui.page.getByLabel('Decode as').fill('bool');
  await ui.page.keyboard.press('Enter');
  await ui.expect('[role=alert]', /'bool' is not a WGSL type/);
});

test('memory says who reads and writes each resource, and which are unused', async () => {
  await ui.go('panel=memory');
  await ui.expect('[role=listitem]:has-text("spare")', /unused/);
  await ui.page.click('[role=listitem]:has-text("resolved")');
  await ui.expect(`${region('Written by')} .row`, /^3 bands.* resolve\n10 copyTextureToTexture copy$/);
  await ui.expect(`${region('Read by')} .row`, /^9 draw binding$/);
});

test('a dead replay browser is restarted, and the edit is kept and measured', async () => {
  await ui.go('panel=shaders&event=9');
  await ui.expect(region('Stage'), /256 invocations/);
  await ui.page.locator('.cm-content').press('Control+End');
  await ui.page.keyboard.insertText('\n// mine');
  const replaying = processesIn(temporary).filter((line) => /--user-data-dir/.test(line) && !/--type=/.test(line));
  assert.equal(replaying.length, 1);
  process.kill(parseInt(replaying[0]), 'SIGKILL');
  await ui.press('Compile and measure');
  await ui.expect('.versions [aria-pressed=true]', /^Revision 1.*Output identical/);
  await ui.expect('.cm-content', /\/\/ mine$/);
  assert.match(view.output.stderr, /restarting the replay browser/);
});

async function assertMarkupIsText(viewer, hashes) {
  for (const hash of hashes) {
    await viewer.go(hash);
    await until(async () => (await viewer.text('main')).includes(markup));
    assert.equal(await viewer.page.locator('img[src=x]').count(), 0, hash);
  }
  assert.deepEqual(viewer.problems, []);
}

test('markup in labels and shaders stays text in the viewer, the report and the terminal', async () => {
  const inBoth = ['panel=overview', 'panel=events', 'panel=pipeline&event=5', 'panel=shaders&event=2', 'panel=memory'];
  await assertMarkupIsText(ui, [...inBoth, 'panel=textures&event=5', 'panel=buffers&event=2']);

  const html = join(scratch(), 'report.html');
  const printed = [
    await runOk(['profile', file, '-o', html, '--budget', 0, '--shaders', 0, '--repeats', 6]),
    await runOk(['buffer', file, '--resource', ids.cells, '--count', 1]),
    await run(['texture', file, '--label', 'none']),
  ].map(({ stdout, stderr }) => stdout + stderr);
  for (const output of printed) assert.ok(output.includes('\\x1b[31m') && !output.includes('\x1b'), output);
  assert.match(printed[0], /framescope view .*capture\.fscope/);

  const report = await openViewer(browser, pathToFileURL(html).href);
  await assertMarkupIsText(report, inBoth);
  await report.go('panel=pipeline&event=6');
  await report.expect('main', /0\.0 paint Paint.*scissorRect 8, 0, 8, 16.*pass\.draw\(3\)/);
  await report.press('paints');
  await report.expect('main', /Looking at buffers needs framescope view/);
});

test('with no browser to replay in, all that needs no GPU works, and the rest says why not', async (t) => {
  const bare = await startView(file, ['--browser', '/no/chrome']);
  t.after(bare.stop);
  const offline = await openViewer(browser, bare.url);
  await offline.go('');
  await offline.expect('[role=alert]', /\/no\/chrome/);
  assert.equal(await offline.page.$eval('main img', (image) => image.naturalWidth), 16);
  await offline.go('panel=buffers&event=6');
  await offline.expect('.buffer-table tbody', /^256 paint.colour 0 1 0/);
  await offline.press('Textures');
  await offline.expect('[role=alert]', /\/no\/chrome.*Try again/);
  assert.deepEqual(offline.problems, []);
});
