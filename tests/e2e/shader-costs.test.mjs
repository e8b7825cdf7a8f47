// Costs, views and revisions, on shaders whose hot lines are planted.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { longTest } from '../support/long.mjs';
import { launchReader, page, run, runOk, scratch } from '../support/run.mjs';
import { captureShaders, taggedShader } from '../support/shaders.mjs';

const { source, lineOf, entryOf } = taggedShader('planted');

let capture;
before(async () => (capture = await captureShaders(page('shader/planted.html'))));

const shader = (pass, ...options) => run(['shader', capture.file, '--event', capture.eventIn(pass), ...options]);

function edited(from, to) {
  assert.ok(source.includes(from));
  const file = join(scratch(), 'édited shader.wgsl');
  writeFileSync(file, '\uFEFF' + source.replace(from, to).replaceAll('\n', '\r\n'));
  return file;
}

for (const pass of ['waves', 'blur', 'lights']) {
  test(`${pass}: the hottest line is the planted one, and timing agrees with the model`, async () => {
    const stage = (await capture.profile(capture.eventIn(pass), '--budget', 1.5)).json.stages.at(-1);
    assert.equal(stage.hotLines[0], lineOf(`${pass}: hot`));
    assert.ok(Math.abs(stage.lines.reduce((sum, { percent }) => sum + percent, 0) - 100) < 1e-6);
    const [{ modelledPercent, measuredPercent }] = stage.regions;
    assert.ok(modelledPercent > 50 && measuredPercent.median > 50, JSON.stringify(stage.regions));
    assert.ok(
      modelledPercent > measuredPercent.low - 15 && modelledPercent < measuredPercent.high + 15,
      JSON.stringify(stage.regions),
    );
    if (pass === 'lights') assert.equal(entryOf(stage, 'lights: dead').percent, 0);
    if (pass !== 'blur') return;
    const { waitsOn, cost } = entryOf(stage, 'blur: hot');
    assert.deepEqual(
      waitsOn.map(({ line }) => line),
      [lineOf('blur: hot'), lineOf('blur: first fetch')],
    );
    assert.ok(cost.waiting > cost.active);
  });
}

longTest('a calibration is kept, and measured again if its file is damaged', async () => {
  const env = { FRAMESCOPE_CACHE: scratch() };
  const origin = async () =>
    (await runOk(['shader', capture.file, '--event', capture.eventIn('tiny'), '--budget', 0, '--json'], { env })).json
      .calibration.origin;
  assert.match(await origin(), /measured|noisy/);
  const path = join(env.FRAMESCOPE_CACHE, ...readdirSync(env.FRAMESCOPE_CACHE));
  const kept = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...kept, noisy: false }));
  assert.equal(await origin(), 'cached');
  writeFileSync(path, '{"nanoseconds":');
  assert.match(await origin(), /measured|noisy/);
});

test('the terminal shows annotated source, and call stacks in milliseconds', async () => {
  const annotated = await shader('lights', '--budget', 0, '--stage', 'fragment');
  assert.match(annotated.stdout, new RegExp(`% .* 524,288 +100% +${lineOf('lights: hot')} +return pow`));
  assert.match(annotated.stdout, /modelled/i);
  const { stdout } = await shader(
    'lights',
    '--by',
    'stack',
    '--metric',
    'ms',
    '--checks',
    0,
    '--budget',
    1,
    '--stage',
    'fragment',
  );
  assert.match(
    stdout,
    new RegExp(
      ` ms +393,216 +${lineOf('lights: many')} +highlight\n.* ms +131,072 +${lineOf('lights: few')} +highlight`,
    ),
  );
});

test('an event that is too small to time gets a warning and no measured share', async () => {
  const { json, stderr } = await shader('tiny', '--json', '--budget', 0.2);
  assert.match(stderr, /too small to time/);
  assert.equal(json.stages[0].ms, undefined);
});

test('syntax that the front end does not know costs only that stage its profile', async () => {
  const { status, json, stderr } = await shader('unknown', '--json', '--budget', 0.2);
  assert.equal(status, 0);
  assert.equal(json.stages[0].invocations, 3);
  assert.match(json.stages[1].skipped, /chromium_experimental_resource_table/);
  assert.match(stderr, /fragment shader has no profile/);
});

test('an edit that does less is faster, differs, and gets its own profile', async () => {
  const bytes = readFileSync(capture.file);
  const { json } = await shader(
    'waves',
    '--replace',
    edited('i < 120', 'i < 8'),
    '--json',
    '--checks',
    0,
    '--budget',
    1.5,
  );
  // 48 rounds in place of 160.
  assert.ok(json.low < 0.45 && json.high > 0.2 && json.significant, JSON.stringify([json.low, json.high]));
  assert.equal(json.identical, false);
  assert.equal(json.differences[0].name, "buffer 'values'");
  assert.ok(json.differences[0].largest > 0);
  assert.equal(json.stages[0].hotLines[0], lineOf('waves: warm'));
  assert.notEqual(
    json.stages[0].sourceHash,
    (await shader('waves', '--json', '--budget', 0)).json.stages[0].sourceHash,
  );
  assert.deepEqual(readFileSync(capture.file), bytes);
});

test('an edit that changes nothing is identical; one may stop using a binding', async () => {
  const same = await shader('blur', '--replace', edited('sum / 24', '(sum / 24)'), '--json', '--budget', 0);
  assert.equal(same.json.identical, true);
  const flat = join(scratch(), 'flat.wgsl');
  writeFileSync(flat, '@fragment fn blur() -> @location(0) vec4f { return vec4f(1); }');
  const { stdout } = await shader('blur', '--replace', flat, '--budget', 0.5);
  assert.match(stdout, /Faster: the edit takes 0\.\d+ times as long/);
  assert.match(stdout, /texture 'target': [\d,]+ of 16,384 texels differ, by /);
});

test("a bad edit gets the compiler's message", async () => {
  const cases = [
    [edited('return sum / 24', 'return total / 24'), /unresolved value 'total'/],
    [edited('@binding(1) var noise', '@binding(5) var noise'), /does not fit.*binding/is],
    [edited('fn blur', 'fn sharpen'), /@fragment fn blur/],
  ];
  for (const [file, message] of cases) {
    const { status, stderr } = await shader('blur', '--replace', file, '--stage', 'fragment');
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('bad usage is refused before a browser starts', async () => {
  const cases = [
    [['--event', 1], /event 1 is a pass/],
    [['--event', 999], /no event 999/],
    [['--event', capture.eventIn('waves'), '--stage', 'vertex'], /no vertex shader/],
    [['--event', capture.eventIn('waves'), '--extract', capture.file], /shaders\.fscope/],
  ];
  for (const [options, message] of cases) {
    const { status, stderr } = await run(['shader', capture.file, '--browser', 'none', ...options]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('wgsl reflects a valid file, and places the error in another', async () => {
  const bad = edited('sin(a + 1)', 'sin(a, 1)');
  const { status, json, stderr } = await run(['wgsl', page('shader/planted.wgsl'), bad, '--json']);
  assert.equal(status, 2);
  assert.deepEqual(
    json.files[0].entryPoints.find(({ name }) => name === 'blur').bindings.map(({ name }) => name),
    ['noise', 'linear'],
  );
  assert.deepEqual(json.files[0].entryPoints[0].workgroupSize, [64, 1, 1]);
  assert.ok(stderr.includes(`${bad}:${lineOf('waves: hot')}:9: error: no form of 'sin'`), stderr);
  assert.match(stderr, /\n {8}\^{9}\n/);
});

test("profile names the hot lines, and its report opens on the costliest shader's", async () => {
  const report = join(scratch(), 'report.html');
  const { stdout } = await runOk(['profile', capture.file, '-o', report, '--repeats', 6, '--budget', 0]);
  assert.match(
    stdout,
    new RegExp(`line ${lineOf('lights: hot')} of the fragment shader is \\d+% of its modelled cost`),
  );
  const browser = await launchReader();
  try {
    const tab = await browser.newPage();
    await tab.goto(pathToFileURL(report).href);
    await tab.getByRole('button', { name: 'Shaders', exact: true }).click();
    assert.match(await tab.locator('.cm-activeLine').innerText(), /: hot$/);
    await tab.getByRole('button', { name: 'Call stacks', exact: true }).click();
    assert.match(await tab.locator('.shader-table button').first().innerText(), /100\.0%/);
  } finally {
    await browser.close();
  }
});
