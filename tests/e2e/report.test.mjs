import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { around, manyDrawsReport, sampleReport, writeReport } from '../support/report-data.mjs';
import { launchReader, serve } from '../support/run.mjs';
import { openViewer, region } from '../support/viewer.mjs';

let browser, page, problems, text, texts;
before(async () => {
  browser = await launchReader();
  ({ page, problems, text, texts } = await openViewer(browser));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
});
after(() => browser.close());

async function open(data, hash = '') {
  problems.length = 0;
  await page.goto(writeReport(data) + hash);
  await page.waitForSelector('main');
}

const selectedName = () => text('aside h2');
const openPanel = (name) => page.click(`header nav >> text=${name}`);

test('opens on the picture, the time and the ranked passes and draws', async () => {
  await open(sampleReport());
  assert.equal(await page.$eval('img', (image) => image.decode().then(() => image.naturalWidth)), 64);
  assert.match(
    await text(region('Summary')),
    /GPU time, frame 10 10.0 ms 95% interval 9.00 to 12.0 ms Adapter SwiftShader \(software\)/,
  );
  assert.deepEqual(await texts(`${region('Passes')} .row`), [
    'main 7.00 ms 70.0%',
    'shadows 2.00 ms 20.0%',
    'particles 1.00 ms 10.0%',
  ]);
  const draws = await texts(`${region('Costliest draws and dispatches')} .row .number:not(.muted)`);
  assert.deepEqual(draws, ['4.00 ms', '2.50 ms', '1.50 ms', '0.800 ms']);

  await openPanel('Memory');
  assert.deepEqual(await texts('[role=listitem]'), [
    '3 scene 512x512 rgba16float 2.00 MiB',
    '2 old sky 512x512 rgba8unorm unused 1.00 MiB',
    '1 camera uniform 2.00 KiB',
  ]);
  await openPanel('Notes');
  assert.deepEqual(await texts('main li'), ['A video frame was not captured.']);
  assert.deepEqual(problems, []);
});

test('the timeline selects and zooms, and the address keeps the selection', async () => {
  await open(sampleReport());
  const { width } = await page.locator('canvas').boundingBox();
  const clickDraws = (share) => page.click('canvas', { position: { x: width * share, y: 82 } });
  await clickDraws(0.8);
  assert.equal(await selectedName(), 'trees');
  await page.click('text=Fit selection');
  assert.equal(await text('output'), '3.00 ms');
  await clickDraws(0.04);
  assert.match(await text('aside'), /terrain .*4.00 ms 95% interval 3.60 to 4.80 ms .*Pipeline ground pipeline/);

  await page.keyboard.press('s');
  assert.equal(await text('output'), '4.50 ms');

  await page.keyboard.press('2');
  await page.reload();
  await page.waitForSelector('[aria-selected=true]');
  assert.equal(new URL(page.url()).hash, '#panel=events&event=6');
  assert.match(await text('[aria-selected=true]'), /^6 terrain/);
});

test('the keyboard walks, folds and searches the tree', async () => {
  await open(sampleReport(), '#panel=events');
  await page.keyboard.press('End');
  assert.match(await text('aside'), /sky .*Not timed: it is inside a bundle/);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await selectedName(), 'main');
  assert.deepEqual(await texts('[role=treeitem] > :first-child'), ['0', '1', '2', '3', '4']);

  await page.keyboard.press('1');
  await page.keyboard.press('/');
  await page.keyboard.type('GROUND');
  assert.deepEqual(await texts('[role=treeitem] > :first-child'), ['4', '5', '6']);
  await page.keyboard.type('x');
  assert.match(await text('main'), /No event matches/);
});

test('markup in labels stays text, and the page cannot use the network', async () => {
  const label = '<!--<script></script><img src=x onerror="alert(1)">{data}&amp; é';
  const data = sampleReport();
  data.info.url = data.info.notes[0] = data.info.resources[0].label = label;
  data.timing.adapter.name = data.timing.events[4].name = label;
  await open(data, '#event=4');
  assert.equal(await selectedName(), label);
  for (const panel of ['Overview', 'Events', 'Memory', 'Notes']) {
    await openPanel(panel);
    assert.ok((await text('main')).includes(label), panel);
    assert.equal(await page.locator('img[src=x]').count(), 0);
  }
  assert.deepEqual(problems, []);

  const server = await serve(undefined, { routes: { '/ping': 'pong' } });
  const tryFetch = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'fetched',
      () => 'refused',
    );
  assert.equal(await page.evaluate(tryFetch, `${server.url}/ping`), 'refused');
  server.close();
});

test('says what is missing when there is no canvas and no timestamps', async () => {
  const data = { ...sampleReport(), picture: undefined, verified: { identical: false } };
  Object.assign(data.timing, { method: 'wall-clock', frame: { wallClockMs: around(25) } });
  for (const item of data.timing.events) Object.assign(item, { ms: undefined, unmeasured: 'no timestamp queries' });
  await open(data);
  const shown = await text('main');
  assert.match(
    shown,
    /No picture .*Wall-clock time, frame 10 25.0 ms .*replay differs .*No timeline .*particles not timed/,
  );
  assert.doesNotMatch(shown, /NaN|undefined|\b0.00 ms/);
});

test("a finding says which time is its saving, and messages name the viewer's controls", async () => {
  const data = sampleReport();
  const finding = { kind: 'hot-draw', basis: 'measured', event: 6, savedMs: around(3) };
  data.findings = [{ ...finding, text: 'terrain takes 4.00 ms', details: ['Call `discard` less often.'] }];
  data.timing.notes = ['There was no time for 2 experiments. Raise --budget.'];
  await open(data);
  assert.equal(await text('.finding'), '−3.00 ms to be saved terrain takes 4.00 ms Call discard less often.');
  await openPanel('Notes');
  assert.match(await text('main'), /2 experiments. Raise the budget\./);
});

test('times of microseconds keep their digits', async () => {
  await open(manyDrawsReport(20_000), '#panel=events&event=1');
  assert.match(await text('aside'), /0.000500 ms 95% interval 0.000450 to 0.000600 ms .*<0.1% Starts at 0 ms/);
});

test('a tree of 50,000 draws makes only the rows in view', async () => {
  await open(manyDrawsReport(50_000), '#panel=events&event=43211');
  assert.match(await page.innerText('[aria-selected=true]'), /mesh 43210/);
  assert.ok((await page.locator('[role=treeitem]').count()) < 100);
  await page.fill('input', 'mesh 49999');
  assert.deepEqual(await texts('[role=treeitem] > :first-child'), ['0', '50000']);
  await page.fill('input', '#12');
  assert.deepEqual(await texts('[role=treeitem] > :first-child'), ['0', '12']);
});
