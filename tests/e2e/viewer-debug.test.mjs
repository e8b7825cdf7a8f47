// The viewer's mesh, debugger and graph, and what must not trap someone who edits a shader.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import { capture, pixelAt } from '../support/captures.mjs';
import { longSuite } from '../support/long.mjs';
import { launchReader, page, scratch } from '../support/run.mjs';
import { openViewer, region, startView } from '../support/viewer.mjs';

const source = '[aria-label="Shader source"]';
const revisions = '[aria-label=Revisions]';
const currentLine = '.listing [aria-current=true]';
let file, view, browser, viewer;

async function typeAtEnd(tab, text) {
  await tab.expect(revisions, /Type in|Kept in/);
  await tab.page.locator(source).click();
  await tab.page.keyboard.press('Control+End');
  await tab.page.keyboard.type(text);
}

longSuite('the viewer', () => {
  before(async () => {
    ({ file } = await capture(page('debug/webgpu.html?more=1'), '--frame', 1));
    [view, browser] = [await startView(file), await launchReader()];
    viewer = await openViewer(browser, view.url);
  });
  after(() => Promise.all([view.stop(), browser.close()]));

  test('opens on the costliest shader, even before the times have come', async () => {
    await viewer.go('panel=shaders');
    await viewer.expect('[aria-label="Costliest shaders"] button:first-child[aria-pressed=true]', / ms/);
  });

  test('goes to the byte that was asked for, in a slice or outside it', async () => {
    await viewer.go('panel=buffers&event=24');
    const marked = 'main tr[aria-current=true]';
    await viewer.press('Compare with before');
    await viewer.press('Next change');
    await viewer.expect(marked, /^512 /);
    await viewer.page.getByLabel('Go to byte').fill('40');
    await viewer.page.keyboard.press('Enter');
    await viewer.expect(marked, /^40 /);
  });

  test("follows a link to an experiment's cell", async () => {
    await viewer.go('panel=analysis');
    await viewer.page.getByLabel('Time for the experiments').selectOption('5');
    await viewer.press('Run experiments');
    await viewer.expect('.experiments', /Bound/);
    await viewer.go('panel=analysis&event=17&experiment=msaa-off');
    await viewer.expect('.cell.linked', /./);
    const { y } = await viewer.page.locator('.cell.linked').boundingBox();
    assert.ok(y > 0 && y < 700);
    assert.equal(await viewer.page.getByLabel('Time for the experiments').inputValue(), '5');
  });

  test('marks the draws that show nothing, and says why', async () => {
    await viewer.go('panel=events');
    await viewer.expect('#event-6', /changes no pixel/);
    assert.doesNotMatch(await viewer.text('#event-2'), /changes no pixel/);
    await viewer.page.getByLabel('Search events').fill('drawIndexedIndirect');
    await viewer.expect('#event-6', /call: drawIndexedIndirect/);
    await viewer.page.locator('#event-6').click();
    await viewer.press('Mesh');
    await viewer.expect('.mesh', /right of the view.*u\.model.* 0 0 2 0, 0.5 5, 0.5, 0.25, 1/);
    await viewer.keepScreenshots('mesh');
    const canvas = viewer.page.locator('.wireframes canvas').last();
    const pictured = () => canvas.evaluate((element) => element.toDataURL());
    const still = await pictured();
    await canvas.dragTo(canvas, { targetPosition: { x: 20, y: 20 } });
    assert.notEqual(await pictured(), still);
    await viewer.page.locator('.mesh tbody tr').nth(1).click();
    await viewer.press('Debug vertex 1');
    await viewer.expect('[aria-label=Values]', /position -0.5, -0.5/);
  });

  test("goes from a pixel's history into its shader, and steps both ways", async () => {
    await viewer.go('panel=textures&event=12&x=27&y=40');
    await viewer.expect(region('Pixel history'), /culled.*scissor.*depth test.*stencil test.*discards.*write mask/);
    await viewer.keepScreenshots('rejected');
    await viewer.press('Debug', region('Pixel history'));
    for (const line of [/fn shade/, /slope = 0.03125/, /large = -1999999974/, /false/]) {
      await viewer.expect(currentLine, line);
      await viewer.press('Over');
    }
    await viewer.expect(currentLine, /rounds = 111/);
    await viewer.press('Break at line 3');
    await viewer.press('Run back');
    await viewer.expect('.stepper', /var n = start; n = 27.*shade › collatz/);
    await viewer.page.getByLabel('Expression').fill('n');
    await viewer.page.keyboard.press('Enter');
    await viewer.expect('.expression', /over 512 pixels/);
    await viewer.keepScreenshots('debug');
    await viewer.press('Out');
    await viewer.expect(currentLine, /rounds = 111/);
  });

  test('steps over pages, and runs to the first NaN', async () => {
    await viewer.go('panel=debug&event=14&x=2');
    await viewer.press('Run');
    await viewer.expect(currentLine, /counts\[id.x\] = 524/);
    await viewer.go('panel=debug&event=20');
    await viewer.press('First NaN or infinity');
    await viewer.expect(currentLine, /root = NaN/);
  });

  test('draws the frame graph, and remembers its theme', async () => {
    await viewer.go('panel=graph');
    await viewer.expect(
      region('Frame graph'),
      /blooming reads ?light .*ms writes ?bloom: nothing reads it.*Queries are resolved writes ?answers.*The page maps reads ?staging/,
    );
    await viewer.keepScreenshots('graph');
    await viewer.press('Switch between light and dark');
    await viewer.go('panel=overview');
    await viewer.expect('.dark .findings code', /framescope debug/);
    await viewer.page.context().clearCookies();
  });

  test('loses no edit to a reload, a discard or another tab', async () => {
    const other = await openViewer(browser, view.url);
    for (const tab of [viewer, other]) await tab.go('panel=shaders&event=22&stage=fragment');
    await other.expect(revisions, /Type in/);
    await typeAtEnd(viewer, '// mine');
    await viewer.page.keyboard.press('Tab');
    await viewer.page.keyboard.type('1');
    await viewer.page.reload();
    await viewer.press('Discard draft');
    await viewer.press('Undo discard');
    await viewer.expect(source, /\/\/ mine1/);
    await viewer.page.waitForResponse(/draft/);
    await typeAtEnd(other, '// theirs');
    await other.page.waitForResponse(/draft/);
    await other.page.reload();
    await other.expect(source, /\/\/ theirs/);
    await other.page
      .locator(revisions)
      .getByText(/Revision/)
      .last()
      .click();
    await other.expect(source, /\/\/ mine1/);
    await other.page.close();
  });

  test('marks a typo, and measures what is on the screen, whichever panel is open', async (t) => {
    await viewer.go('panel=shaders&event=2&stage=fragment');
    await typeAtEnd(viewer, ' oops');
    await viewer.press('Compile and measure');
    await viewer.expect('.problem-line', /oops/);
    await viewer.page.locator(source).click();
    await viewer.page.keyboard.press('Control+End');
    for (let count = 0; count < 4; count++) await viewer.page.keyboard.press('Backspace');
    await viewer.expect('.problem-line, .callout.bad', /^$/);
    await viewer.press('Compile and measure');
    await viewer.press('Cancel', '.shader');
    await viewer.expect('.refusal', /Cancelled/);
    await viewer.page
      .locator(source)
      .fill((await viewer.page.locator(source).innerText()).replace('slope, 0, 1', 'slope, 1, 1'));
    await viewer.press('Try again');
    await viewer.press('Memory');
    await viewer.press('Shaders');
    await viewer.expect(region('Pictures of the revision'), /The change is visible: 12.5%/);
    await viewer.keepScreenshots('revised');
    // A white difference needs an edge, to show against the light theme.
    const difference = viewer.page.locator('.difference span');
    await difference.scrollIntoViewIfNeeded();
    const { x, y } = await difference.boundingBox();
    const edge = await viewer.page.screenshot({ clip: { x: x - 2, y: y + 4, width: 1, height: 1 } });
    assert.deepEqual(pixelAt(PNG.sync.read(edge), 0, 0), [0, 0, 0, 255]);

    const copy = join(scratch(), 'copy.fscope');
    for (const ending of ['', '.shaders']) cpSync(file + ending, copy + ending, { recursive: true });
    const copied = await startView(copy);
    t.after(copied.stop);
    const tab = await openViewer(browser, copied.url);
    await tab.go('panel=shaders&event=2&stage=fragment');
    await tab.expect(revisions, /Output differs/);
    await tab.page.close();
  });

  test('saves a picture, however soon it is asked to', async () => {
    await viewer.go('panel=textures&event=12');
    await viewer.page.locator('#event-22').click();
    assert.equal(readFileSync(await viewer.download('Save PNG')).toString('latin1', 1, 4), 'PNG');
    assert.deepEqual(viewer.problems, []);
  });
});
