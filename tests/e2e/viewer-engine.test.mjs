// A user's journeys through the viewer, on the bundled three.js scene.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { Color, CircleGeometry } from 'three';
import { capture } from '../support/captures.mjs';
import { launchReader, root, runOk } from '../support/run.mjs';
import { openViewer, pointerValue, region, startView } from '../support/viewer.mjs';

let file, view, browser, ui, floor, plinth, step;
before(async () => {
  ({ file } = await capture(join(root, 'build/examples/three-scene'), '--frame', 5, '--stacks'));
  const { events } = (await runOk(['events', file, '--json'])).json;
  const lastNamed = (start) => events.findLast(({ name }) => name.startsWith(start)).id;
  [floor, plinth, step] = ['floor', 'plinth', 'move embers'].map(lastNamed);
  view = await startView(file);
  browser = await launchReader();
  ui = await openViewer(browser, view.url);
});
afterEach(() => assert.deepEqual(ui.problems.splice(0), []));
after(() => Promise.all([browser?.close(), view?.stop()]));

const numbersIn = (text) => text.match(/-?[\d.]+(e-?\d+)?/g).map(Number);
const countIn = (text) => Number(/[\d,]+/.exec(text)[0].replaceAll(',', ''));
function assertNear(actual, expected, within) {
  assert.ok(
    expected.every((value, index) => Math.abs(actual[index] - value) <= within),
    `${actual} is not ${expected}`,
  );
}

test('from a finding to its state, its JavaScript and its vertices', async () => {
  await ui.go('');
  await ui.expect(region('Summary'), /GPU time, frame 5 [\d.,]+ ms.*identical to what the page produced/);
  await ui.press('State', '.findings li:has-text("floor")');
  assert.equal(new URL(ui.page.url()).hash, `#panel=pipeline&event=${floor}`);
  await ui.expect(region('Call'), /indexCount 144 /);
  await ui.expect(region('Bind groups'), /texture_2d<f32> fragment floor tiles 256x256 rgba8unorm-srgb/);
  await ui.expect(region('JavaScript'), /drawIndexed\(.*main\.ts:\d+ .*render\(/);

  await ui.press('floor position');
  await ui.expect('.buffer-table thead', /position$/);
  await ui.expect('.buffer-table tbody tr:nth-child(3)', /^24 \[2\]/);
  const shown = (await ui.texts('.buffer-table tbody tr:nth-child(3) span')).map(Number);
  assertNear(shown, new CircleGeometry(9, 48).rotateX(-Math.PI / 2).attributes.position.array.slice(6, 9), 1e-6);
});

test('a dispatch ages every ember by what the scene says', async () => {
  await ui.go(`panel=buffers&event=${step}`);
  await ui.page.getByLabel('Buffer', { exact: true }).selectOption({ label: 'ember ages (4.00 KiB)' });
  await ui.press('Compare with before');
  await ui.expect('.toolbar', /changed 1,024 of 1,024 words/);
  await ui.page.waitForSelector('.changed');
  const [now, was] = (await ui.texts('.buffer-table tbody tr:first-child span')).map(Number);
  assert.ok(now - was >= 0.002 && now - was <= 0.006);
  assertNear([now / was], [6 / 5], 1e-5);
});

test('a pixel of the plinth starts as the background, and hides the floor', async () => {
  await ui.go(`panel=textures&event=${floor}&overlay=draw&x=320&y=290`);
  await ui.expect('.history .unchanged', new RegExp(`^${floor} floor`));
  assertNear(
    numbersIn(await ui.text('.history li:first-child .texel:last-child code')),
    new Color(0x141a33).toArray(),
    1e-4,
  );
  const changed = `.history .changed:has-text("${plinth} plinth") .texel:last-child code`;
  const value = numbersIn(await ui.expect(pointerValue, /^\(320, 290\).*fragments: 1$/)).slice(2);
  assertNear(value, numbersIn(await ui.text(changed)), 1e-3);

  // The overlay and the line profile count in different ways.
  const passing = countIn(await ui.expect('[aria-label=Legend]', /pass depth/));
  await ui.press('Shaders');
  assert.equal(countIn(await ui.expect(`${region('Stage')} p:has-text("invocations")`, /\d/)), passing);
});

test('an edit greys out the costs, is checked and measured, and is kept beside the capture', async () => {
  await ui.go(`panel=shaders&event=${floor}`);
  await ui.expect('.toolbar', /Next costliest \(1 of/);
  const line = Number(await ui.text('.cm-lineNumbers .cm-activeLineGutter'));
  const margin = await ui.text(`.line-cost[data-line="${line}"]`);
  await ui.press('Lines');
  assert.equal(margin.split(' ')[0], (await ui.texts('.shader-table button'))[0].split(' ')[0]);
  await ui.press('Call stacks');
  await ui.expect('.flame button:first-child', /^main 100.0%$/);
  await ui.page.locator('.flame button').first().dblclick();
  await ui.expect('.cm-activeLine', /^fn main\(/);

  const editor = ui.page.locator('.cm-content');
  await editor.press('Control+End');
  await ui.page.keyboard.insertText('\nfn broken( {');
  await ui.expect('.editor.stale .head', /from before the edit/);
  await ui.expect('.problem', /^Line \d+:12: /);
  await ui.press('Compile and measure');
  await ui.expect('.problem-line.cm-activeLine', /fn broken/);
  await ui.expect('.shader .primary, [role=alert]', /^Compile and measure$/);
  await ui.page.reload();
  await ui.expect('.versions [aria-pressed=true]', /^Draft/);

  const flat = '@fragment fn main() -> @location(0) vec4f { return vec4f(1, 0, 1, 1); }';
  await editor.press('Control+a');
  await ui.page.keyboard.type(flat[0]);
  await ui.page.keyboard.insertText(flat.slice(1));
  await editor.press('Control+Enter');
  const result = await ui.expect('.versions [aria-pressed=true]', /^Revision 1 −\d+%.*, significant.*Output differs/);
  assert.ok(Number(/−(\d+)%/.exec(result)[1]) > 50, result);
  assert.equal(await ui.page.locator('.editor.stale').count(), 0);

  await ui.page.reload();
  await ui.expect('.versions', /^Baseline.*Revision 1 −\d+%/);
  const [folder] = readdirSync(`${file}.shaders`);
  assert.equal(readFileSync(join(`${file}.shaders`, folder, '1.wgsl'), 'utf8'), flat);
});

test('experiments run on demand, can be cancelled, and show their pictures', async () => {
  await ui.go('panel=analysis');
  await ui.press('Run experiments');
  await ui.expect('main [role=status]', /^Running the experiments… \w/);
  await ui.press('Cancel', 'main');
  await ui.expect('[role=alert]', /^Cancelled/);
  await ui.page.getByLabel('Time for the experiments').selectOption('5');
  await ui.press('Run experiments');
  await ui.expect('.experiments tbody', /floor/);
  await ui.press('viewport-1x1');
  // With every viewport one pixel wide, next to nothing of the picture is left.
  await ui.expect(region('Pictures: viewport-1x1'), /(9\d|100)\.\d% of pixels change visibly.*Baseline/);
  const widths = await ui.page.$$eval('.variants img', (all) =>
    Promise.all(all.map((image) => image.decode().then(() => image.naturalWidth))),
  );
  assert.deepEqual(widths, [640, 640, 640, 640]);
});
