import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { capture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchReader, page, run, runOk, scratch } from '../support/run.mjs';
import { openViewer, region, startView } from '../support/viewer.mjs';

const { file } = await capture(page('registers.html'), '--frame', 1);
const [few, many, draw] = (await runOk(['events', file, '--json'])).json.events
  .filter(({ kind }) => kind === 'dispatch' || kind === 'draw')
  .map(({ id }) => id);
const isa = (event, ...options) => ['isa', file, '--event', event, '--arch', 'navi21', ...options];
const isaJson = async (...args) => (await runOk([...isa(...args), '--json'])).json;
const kinds = ({ findings }) => findings.map(({ kind }) => kind);

test('many live values take more registers than few, and spill', async () => {
  const [light, heavy] = [await isaJson(few), await isaJson(many, '--brief')];
  const [[small], [large]] = [light.stages, heavy.stages];
  // Four and eighty vec4f values, on a chip with 256 vector registers for each lane and 512 of them on a SIMD.
  assert.ok(small.vgprs >= 16 && small.vgprs <= 32, `${small.vgprs}`);
  assert.deepEqual([small.spills, small.occupancy.waves, small.occupancy.slots], [0, 16, 16]);
  assert.deepEqual([large.vgprs, large.waveSize, large.occupancy.waves], [256, 64, 2]);
  assert.ok(large.spills >= 320 - 256 && large.mix.scratch > 0 && large.cycles > small.cycles);
  assert.deepEqual([kinds(light), kinds(heavy)], [[], ['spills', 'low-occupancy']]);
  assert.ok(heavy.estimate && heavy.findings.every(({ basis }) => basis === 'modelled'));
  assert.match(small.disassembly, /s_endpgm/);
  for (const { mix, statistics } of [small, large]) {
    assert.equal(
      Object.values(mix).reduce((sum, count) => sum + count),
      statistics.Instructions,
    );
  }
});

test('instructions are tied to lines and their counts, and waits to what they wait for', async () => {
  const { stages } = await isaJson(draw);
  assert.deepEqual(
    stages.map(({ stage }) => stage),
    ['vertex', 'fragment'],
  );
  const { instructions, unmatchedPercent } = stages[1];
  const find = (pattern) => instructions.find(({ text }) => pattern.test(text));
  const lines = [/^image_sample/, /^image_load/, /^v_sin/, /0x40e3ef9e/, /^exp mrt/].map((each) => find(each).line);
  assert.deepEqual(lines, [4, 5, 6, 9, 10]);
  assert.equal(find(/^v_sin/).lineExecutions, 16 * 8);
  assert.deepEqual([find(/^v_cos/).line, find(/^v_cos/).possibleLines], [undefined, [7, 8]]);
  assert.ok(Math.abs(unmatchedPercent - 100 * (1 - 5 / instructions.length)) < 1e-9);
  const awaited = instructions.filter(({ text }) => text.includes('vmcnt')).flatMap(({ waitsOn }) => waitsOn);
  assert.deepEqual(awaited.map((index) => instructions[index].line).sort(), [4, 5]);
});

test('an edit is shown against the original, and the profile of another shader is refused', async () => {
  const [edit, profile] = ['edit.wgsl', 'profile.json'].map((name) => join(scratch(), name));
  await runOk(['shader', file, '--event', few, '--extract', edit]);
  const { stdout } = await runOk(isa(many, '--replace', edit, '--brief'));
  assert.match(stdout, /All figures are estimates/);
  assert.match(stdout, /Vector registers +256 → \d\d\n/);

  writeFileSync(profile, (await runOk(['shader', file, '--event', few, '--budget', 0, '--json'])).stdout);
  assert.equal((await isaJson(few, '--profile', profile)).stages[0].stage, 'compute');
  writeFileSync(edit, readFileSync(edit, 'utf8').replace('+ round', '- round'));
  const refused = await run(isa(few, '--replace', edit, '--profile', profile));
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /profile is of another compute shader/);
  writeFileSync(profile, '{"stages": [1], "event": 2}');
  assert.match((await run(isa(few, '--profile', profile))).stderr, /is no line profile/);
});

test("a chip goes by either of AMD's names", async () => {
  const { json } = await runOk(['isa', file, '--event', few, '--arch', 'GFX900', '--brief', '--json']);
  assert.match(json.device, /VEGA10/);
  assert.equal(json.stages[0].occupancy.slots, 10);
});

test('what is missing is named, with its cure', async () => {
  for (const [options, env, status, cure] of [
    [[], { VK_DRIVER_FILES: '/nowhere.json' }, 3, /Choose a chip with --arch: navi21/],
    [['--arch', 'navi99'], {}, 2, /does not know the chip 'navi99'. Choose one such as navi21/],
    [['--arch', 'navi21'], { XDG_DATA_DIRS: scratch() }, 3, /Install the package mesa-vulkan-drivers/],
  ]) {
    const result = await run(['isa', file, '--event', few, ...options], { env });
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, cure);
  }
});

longTest('the explorer shows machine code beside the source, for the original and for a revision', async (t) => {
  const [view, browser] = [await startView(file), await launchReader()];
  t.after(() => Promise.all([view.stop(), browser.close()]));
  const ui = await openViewer(browser, view.url);
  const side = region('Machine code');
  await ui.go(`panel=shaders&event=${draw}&stage=fragment`);
  await ui.press('Machine code');
  await ui.page.getByLabel('Chip').selectOption('navi21');
  await ui.expect(side, /Estimates for navi21.*Spills 0.*% are tied to no line/);
  await ui.expect(side, /line \d+ ×128/);
  await ui.page.locator('.cm-line').nth(3).click();
  await ui.expect(`${side} .of-line`, /image_sample .* line 4 ×128$/);
  await ui.page
    .locator(side)
    .getByRole('button', { name: /s_waitcnt lgkmcnt/ })
    .click();
  await ui.expect(region('Waits for'), /s_load_dwordx8.*s_load_dwordx4/);

  const editor = ui.page.locator('.cm-content');
  await editor.press('Control+a');
  await editor.press('Delete');
  await ui.page.keyboard.insertText('@fragment fn main() -> @location(0) vec4f { return vec4f(1); }');
  await ui.expect(side, /A draft has no machine code yet/);
  await editor.press('Control+Enter');
  await ui.expect(side, /Instructions \d\d → \d .*exp mrt0.* line 1 ×128/);
  assert.deepEqual(ui.problems, []);
});

longTest('profile turns spills into a finding, and its report holds the machine code', async (t) => {
  const report = join(scratch(), 'report.html');
  const { json } = await runOk([
    'profile',
    file,
    '--arch',
    'navi21',
    '--budget',
    0,
    '--shaders',
    1,
    '-o',
    report,
    '--json',
  ]);
  assert.equal(json.findings.find(({ kind }) => kind === 'spills')?.event, many);
  const browser = await launchReader();
  t.after(() => browser.close());
  const ui = await openViewer(browser, pathToFileURL(report).href);
  await ui.go(`panel=shaders&event=${many}`);
  await ui.press('Machine code');
  await ui.expect(region('Machine code'), /Vector registers 256.*runs out of registers/);
});
