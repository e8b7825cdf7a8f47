import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchReader, page, root, run, runOk, scratch } from '../support/run.mjs';
import { pixelAt, verifiedPicture } from '../support/captures.mjs';

test('one command takes a local folder to a ranked table and a report that needs nothing else', async (t) => {
  const folder = join(scratch(), 'mon café');
  mkdirSync(folder);
  copyFileSync(page('planted.html'), join(folder, 'index.html'));
  copyFileSync(page('kit.js'), join(folder, 'kit.js'));
  const report = join(folder, 'le résumé.html');
  const { stdout } = await runOk([
    'profile',
    `${folder}/index.html?size=96`,
    '--frame',
    1,
    '-o',
    report,
    '--budget',
    0,
    '--watch',
    1,
    '--shaders',
    0,
    '--repeats',
    12,
  ]);
  assert.match(stdout, /Passes\n +5 .*█.*main pass/);
  assert.match(stdout, /copies\n +9 .*\n +7 /);

  const browser = await launchReader();
  t.after(() => browser.close());
  const tab = await browser.newPage();
  const requests = [];
  tab.on('request', (request) => requests.push(request.url()));
  await tab.goto(pathToFileURL(report).href);
  await tab.getByText('main pass').first().waitFor();
  assert.equal(
    await tab
      .locator('img')
      .first()
      .evaluate((image) => image.naturalWidth),
    96,
  );
  assert.deepEqual(
    requests.filter((url) => !/^(data|blob):/.test(url)),
    [pathToFileURL(report).href],
  );
});

test('a draw that is hot in each of many frames is a finding, once', async () => {
  const options = ['--frame', 1, '--frames', 40, '--budget', 0, '--shaders', 0, '--repeats', 6, '--watch', 0, '--json'];
  const { json } = await runOk(['profile', page('counter.html'), '-o', join(scratch(), 'r.html'), ...options]);
  const hot = json.findings.filter(({ kind }) => kind === 'hot-draw');
  assert.equal(hot.length, 1);
  assert.match(hot[0].text, /\d+% of a frame/);
});

test('a capture in format version 1 opens whole and replays', async () => {
  const file = join(root, 'tests/fixtures/counter-v1.fscope');
  const { json } = await runOk(['info', file, '--json']);
  assert.deepEqual(
    [json.api, json.frames, json.complete, json.counts.draws, json.counts.dispatches],
    ['webgpu', 2, true, 2, 2],
  );
  assert.deepEqual(pixelAt(await verifiedPicture(file), 0, 0), [7, 14, 200, 255]);
});

test('no command writes over its own input, or one output over another', async () => {
  const file = join(scratch(), 'only.fscope');
  copyFileSync(join(root, 'tests/fixtures/counter-v1.fscope'), file);
  for (const args of [
    ['profile', file, '-o'],
    ['replay', file, '--png'],
    ['time', file, '--trace'],
  ]) {
    const { status, stderr } = await run([...args, file]);
    assert.equal(status, 2);
    assert.match(stderr, /is the input/);
  }
  const twice = await run(['profile', page('counter.html'), '--save', 'out', '-o', './out'], { cwd: scratch() });
  assert.equal(twice.status, 2);
  assert.match(twice.stderr, /two outputs/);
});
