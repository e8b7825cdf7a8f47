import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { after, before, test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { launchReader, page, run, runOk, scratch, serve } from '../support/run.mjs';

let server, plain, changed;
before(async () => {
  server = await serve(page(''));
  plain = (await capture(`${server.url}/bounds.html`, '--frame', 1)).file;
  changed = (await capture(`${server.url}/bounds.html?rounds=300&extra=1`, '--frame', 1)).file;
});
after(() => server.close());

test('profile names the limit of each planted event, leads with advice, and shows the table', async (t) => {
  const report = join(scratch(), 'report.html');
  const { json } = await runOk(['profile', plain, '-o', report, '--shaders', 0, '--budget', 25, '--json']);
  const bounds = Object.fromEntries(
    json.analysis.events.filter(({ bound }) => bound).map(({ name, bound }) => [name, bound]),
  );
  assert.deepEqual(bounds, {
    simulate: 'compute',
    smoke: 'bandwidth',
    terrain: 'texture',
    clouds: 'fragment',
    crowd: 'vertex',
  });
  const crowd = json.timing.events.find(({ name }) => name === 'crowd');
  const { savedMs: ceiling, atMost } = json.findings.find(
    ({ event, kind }) => kind === 'hot-draw' && event === crowd.id,
  );
  assert.deepEqual([ceiling.median, atMost], [crowd.ms.median, true]);
  const savings = json.findings.map(({ savedMs }) => savedMs?.median ?? 0);
  assert.deepEqual(
    savings,
    [...savings].sort((a, b) => b - a),
  );
  assert.ok(
    json.findings.some(({ text }) =>
      /^terrain \(event \d+\): texture-bound; .* saves [\d.]+ ms \([\d.]+ to [\d.]+\), \d+% of the frame/.test(text),
    ),
  );

  const browser = await launchReader();
  t.after(() => browser.close());
  const tab = await browser.newPage();
  await tab.goto(pathToFileURL(report).href);
  assert.ok((await tab.locator('.finding').first().innerText()).includes(json.findings[0].text));
  await tab.getByRole('button', { name: /^Show all/ }).click();
  const vertexBound = tab.getByRole('listitem').filter({ hasText: /crowd \(event \d+\): vertex-bound/ });
  await vertexBound.getByRole('button', { name: 'Shader', exact: true }).first().click();
  await tab.getByText('crowd: vertex shader').waitFor();
  await tab.getByRole('button', { name: 'Analysis' }).click();
  const clouds = json.analysis.events.find(({ name }) => name === 'clouds');
  const row = tab.locator('tbody tr', { hasText: 'clouds' });
  await row.locator('.cell').last().hover();
  assert.equal(
    await row.locator('.faster, .slower').count(),
    Object.values(clouds.variants).filter((cell) => cell.significant).length,
  );
  assert.match(await tab.getByRole('tooltip').innerText(), /clouds: shader-flat[^]*count\s+min\s+median\s+mean\s+max/);
  assert.equal(await tab.locator('.dots i').count(), 2 * clouds.variants['shader-flat'].samples.baseline.count);
});

test('analyze refuses an experiment that it does not know', async () => {
  assert.equal((await run(['analyze', plain, '--only', 'mipmap'])).status, 2);
});

test('compare finds a slower draw among added ones, and fails on it', async () => {
  const { status, json } = await run(['compare', plain, changed, '--fail-over', 5, '--budget', 10, '--json']);
  assert.equal(status, 1);
  assert.ok(json.significant && json.ratio > 1.1 && !json.identical);
  assert.deepEqual(
    json.events.filter(({ status }) => status !== 'matched').map(({ name, status }) => `${name} ${status}`),
    ['spare pass added', 'extra added'],
  );
  const clouds = json.events.find(({ name }) => name === 'clouds');
  assert.ok(clouds.significant && clouds.ratio > 2 && clouds.ratio < 4, `${clouds.ratio}`);
  assert.equal(clouds.idB, clouds.idA + 2);
  assert.deepEqual(json.counts.draws, { a: 4, b: 5 });
});

test('compare passes a capture against itself', async () => {
  const { stdout } = await runOk(['compare', plain, plain, '--fail-over', 25, '--budget', 3]);
  assert.match(stdout, /counts +the same\nmemory +the same\npicture +identical/);
});

test('compare counts the geometry of direct, indirect and strip draws', async () => {
  const [a, b] = await Promise.all([1, 10].map((n) => capture(`${server.url}/geometry.html?n=${n}`, '--frame', 1)));
  const { stdout } = await runOk(['compare', a.file, b.file, '--budget', 0.1]);
  // Each instance is a triangle, two more from a buffer, strips of one and of two, and two lines.
  assert.match(stdout, /counts +vertices 20 to 200; triangles 6 to 60; lines 2 to 20; workgroups 5 to 50\n/);
  assert.match(stdout, /leave out the size of 1 event in A and 1 in B/);
});

test('check gates on counts and memory without a browser, and on time with one', async () => {
  const check = (budget, ...options) => {
    const file = join(scratch(), 'budget é.json');
    writeFileSync(file, '\ufeff' + JSON.stringify(budget, null, 1).replaceAll('\n', '\r\n'));
    return run(['check', plain, '--budget', file, ...options]);
  };
  const noBrowser = ['--browser', join(scratch(), 'none')];
  assert.equal((await check({ draws: 4, memoryBytes: '18 MiB' }, ...noBrowser)).status, 0);
  assert.equal((await check({ draws: 3 }, ...noBrowser)).status, 1);
  assert.equal((await check({ textureBytes: 2048 * 2048 * 4 }, ...noBrowser)).status, 1);
  const misspelt = await check({ drwas: 4 });
  assert.equal(misspelt.status, 2);
  assert.match(misspelt.stderr, /"drwas" is an unknown key.*draws/);
  assert.equal((await check({ passMs: { 'mian pass': 1 } })).status, 2);
  const { status, json } = await check({ frameMs: 60_000, passMs: { 'main pass': 0.0001 } }, '--repeats', 6, '--json');
  assert.equal(status, 1);
  assert.deepEqual(
    json.checks.map(({ passed }) => passed),
    [true, false],
  );
});

test('the calls alone show waste, and an error that the probe hid', async () => {
  const { json } = await runOk([
    'profile',
    `${server.url}/wasteful.html`,
    '--frame',
    2,
    '--budget',
    0,
    '--watch',
    0,
    '--shaders',
    0,
    '--repeats',
    6,
    '-o',
    join(scratch(), 'r.html'),
    '--json',
  ]);
  const counted = json.findings.filter(({ basis }) => basis === 'counted').map(({ text }) => text);
  assert.deepEqual(counted, [
    "Error: buffer 'colour' is copied from but lacks COPY_SRC usage",
    "1 pipeline made during the frame: 'paint'",
    "main stores texture 'depth' (16.0 KiB), which is never read",
    "80 B of unchanged data uploaded again, in 2 calls: texture 'stamp' and buffer 'colour'",
    '4 calls set redundant state, which was already in force: 2 setBindGroup, 2 setPipeline',
  ]);
});
