// `optimize` on planted pages: what it takes, what it leaves, and whether its patch does what it says.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchReader, page, run, runOk, scratch, start, until } from '../support/run.mjs';
import { openViewer, region, startView } from '../support/viewer.mjs';

const shaderOf = { webgpu: 'scene.wgsl', webgl: 'scene.frag' };
const without = (tags) => (text) => text.replace(new RegExp(`.*// (${tags})\r?\n`, 'g'), '');
const alwaysLate = (text) => text.replace('step(50.0', 'step(0.0');

function planted(api, change = (text) => text) {
  const folder = join(scratch(), 'my café');
  cpSync(page('optimize'), folder, { recursive: true });
  const shader = join(folder, shaderOf[api] ?? `${api}.js`);
  writeFileSync(shader, change(readFileSync(shader, 'utf8')));
  return { folder, shader, html: join(folder, `${api}.html`), patch: join(scratch(), 'faster.patch') };
}

const optimize = async (input, patch, ...more) =>
  (await runOk(['optimize', input, '--patch', patch, '--json', ...more], { timeout: 300_000 })).json;
const apply = ({ folder, patch }) => execFileSync('patch', ['-p1', '--binary', '-d', folder, '-i', patch]);
const overFrames = ['--deterministic', '--frame', 1, '--span', 1, '--budget', 30];

async function checkWaste(t, api, asSaved) {
  const scene = planted(api, asSaved);
  const before = readFileSync(scene.shader, 'utf8');
  const found = await optimize(scene.html, scene.patch, ...overFrames);
  t.diagnostic(JSON.stringify({ ratio: found.ratio, ...found.patch, diff: undefined }));
  assert.equal(readFileSync(scene.shader, 'utf8'), before);
  apply(scene);
  assert.equal(readFileSync(scene.shader, 'utf8'), without('waste')(before));
  assert.deepEqual(
    found.changes.map(({ kind, source }) => [kind, source.line]),
    [['dropped-term', before.split('\n').findIndex((line) => line.includes('// waste')) + 1]],
  );
  assert.equal(found.picture.visible, 0);
  // Three of its six equal loops go.
  for (const { ratio } of [found, found.patch.measured]) assert.ok(ratio > 0.35 && ratio < 0.7, `${ratio}`);
}

test('it drops what never shows, and leaves a glint and an effect of later frames', (t) =>
  checkWaste(t, 'webgpu', (text) => text.replaceAll('\n', '\r\n')));

longTest('and so on WebGL', (t) => checkWaste(t, 'webgl'));

longTest('a tight page is left as it is', async () => {
  for (let round = 0; round < Number(process.env.FRAMESCOPE_TEST_ROUNDS ?? 1); round++) {
    const api = round % 2 ? 'webgl' : 'webgpu';
    const scene = planted(api, (text) => without('waste')(alwaysLate(text)));
    const found = await optimize(scene.html, scene.patch, '--frame', 1, '--span', 0);
    assert.deepEqual([found.changes, found.ratio, found.untried, existsSync(scene.patch)], [[], 1, 0, false]);
    assert.ok(found.tried > 3);
  }
});

longTest('changes to the frame keep every byte, and those outside the patch are counted apart', async (t) => {
  const scene = planted('frame');
  const found = await optimize(scene.html, scene.patch, '--quality', 'exact', '--frame', 1, '--span', 0);
  t.diagnostic(JSON.stringify({ ratio: found.ratio, ...found.patch }));
  assert.deepEqual(Object.fromEntries(found.changes.map(({ kind, inPatch }) => [kind, inPatch])), {
    'workgroup-size': true,
    'cull-back': true,
    'unread-pass': false,
  });
  assert.ok(found.picture.identical && found.ratio < found.patch.predicted.ratio);
  const original = await capture(scene.html, '--frame', 1);
  apply(scene);
  const patched = await capture(scene.html, '--frame', 1);
  const { json } = await run(['compare', original.file, patched.file, '--json']);
  assert.ok(json.picture.identical && json.ratio < 0.8);
});

longTest('no file outside the root is patched, and Ctrl-C gives the best so far', async () => {
  const scene = planted('webgpu', alwaysLate);
  const { file } = await capture(scene.html, '--frame', 1);
  const elsewhere = await optimize(file, scene.patch, '--root', scratch());
  assert.deepEqual([elsewhere.patch, elsewhere.changes[0].inPatch, existsSync(scene.patch)], [undefined, false, false]);

  const running = start(['optimize', file, '--root', scene.folder, '--json']);
  await until(() => running.output.stderr.includes('Combining'), 60_000);
  running.child.kill('SIGINT');
  const { status, json } = await running.done;
  assert.deepEqual([status, json.significant, json.changes.length], [130, false, 1]);
  assert.match(json.partial, /stopped/);
});

longTest('the viewer plots the search, and shows a point', async (t) => {
  const scene = planted('webgpu', alwaysLate);
  const { file } = await capture(scene.html, '--frame', 1);
  const [view, browser] = [await startView(file, [], { cwd: scene.folder }), await launchReader()];
  t.after(() => Promise.all([view.stop(), browser.close()]));
  const viewer = await openViewer(browser, view.url);
  await viewer.go('panel=optimize');
  await viewer.press('Search');
  await viewer.expect(region('The best'), /leave out .* - colour \+= 0\.0002/);
  await viewer.keepScreenshots('optimize');
  await viewer.page.locator('.trade-off button:not([aria-pressed=true])').first().dispatchEvent('click');
  await viewer.expect(region('A point that was tried'), /from few samples.* In .* Baseline Changed/);
  assert.deepEqual(viewer.problems, []);
});
