// Experiments on frames that they could make endless, or about which they could say something false.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { adapter, page, processesIn, runOk, scratch, start, until } from '../support/run.mjs';

const captured = async (scene) => (await capture(`${page('spoiled.html')}?${scene}`, '--frame', 1)).file;
async function analyse(scene, ...experiments) {
  const only = experiments.flatMap((name) => ['--only', name]);
  return (await runOk(['analyze', await captured(scene), '--repeats', 12, '--json', ...only])).json;
}
const decideBounds = 'viewport-1x1 shader-flat textures-quarter filter-point msaa-off target-narrow blend-off'.split(
  ' ',
);

test('spoiled indirect arguments are never acted on', async () => {
  const { experiments } = await analyse('indirect', 'shader-flat', 'resolution-half', 'msaa-4x');
  assert.match(experiments['shader-flat'].noPicture, /indirect arguments of idle .* 4,294,836,225 workgroups/);
  assert.ok(experiments['shader-flat'].ratio > 0);
  assert.match(experiments['resolution-half'].skipped, /indirect arguments/);
  assert.equal(experiments['msaa-4x'].picture.identical, true);
});

test('a dispatch that loops on spoiled data is stopped, and the draws are still timed', async () => {
  const { experiments } = await analyse('march', 'viewport-1x1', 'shader-flat');
  assert.match(experiments['viewport-1x1'].noPicture, /loop on line 4 of the shader of march .* 64 rounds/);
  assert.ok(experiments['viewport-1x1'].ratio > 0);
  assert.equal(experiments['shader-flat'].picture.visible, 1);
});

test('a texture that shortens a loop does not make a draw texture-bound', async () => {
  const { events } = await analyse('rounds', ...decideBounds);
  const { bound, variants } = events.find(({ name }) => name === 'sum');
  assert.match(variants['textures-quarter'].skipped, /also changes what the fragment shader runs/);
  assert.ok(Math.abs(variants['textures-quarter'].work - 0.25) < 0.1, variants['textures-quarter'].work);
  assert.equal(bound, 'fragment');
});

test('a shader that runs for each sample does not make a draw bandwidth-bound', async () => {
  const { events } = await analyse('samples', ...decideBounds);
  const { bound, variants } = events.find(({ name }) => name === 'sum');
  assert.equal(variants['msaa-off'].work, 0.25);
  assert.ok(variants['msaa-off'].ratio < 0.6);
  assert.equal(bound, 'fragment');
});

test("a draw's finding has the price of changing that draw alone", async () => {
  const { findings, events } = await analyse('pick', 'resolution-half');
  const [pick, shown] = ['pick', 'shown'].map((wanted) => events.find(({ name }) => name === wanted));
  const textOf = ({ id }) => findings.find(({ event }) => event === id).text;
  assert.match(textOf(pick), /; it changes what the page reads back from buffer 'picked'$/);
  assert.equal(pick.variants['resolution-half'].picture.identical, true);
  assert.match(textOf(shown), /; [\d.]+% of pixels change visibly$/);
});

test('a cut that leaves a loop endless is skipped, and a timed copy of a table outranks the model', async () => {
  const file = await captured('cuts');
  const profileOf = async (event) =>
    (await runOk(['shader', file, '--event', event, '--stage', 'fragment', '--budget', 0.5, '--json'])).json.stages[0];
  const { regions } = await profileOf(2);
  assert.match(regions.find(({ firstLine }) => firstLine === 3).unmeasured, /the loop on line 2 was stopped/);
  const lookup = await profileOf(4);
  assert.equal(lookup.regions[0].firstLine, 3);
  // A real GPU's compiler may drop the copy.
  if (adapter === 'software') assert.equal(lookup.hotLines[0], 3);
});

test('Ctrl-C or a lost GPU leaves a partial report of what was measured', async () => {
  const file = await captured('pick');
  const killGpu = (_, folder) =>
    processesIn(folder)
      .filter((line) => line.includes('--type=gpu-process'))
      .forEach((line) => process.kill(parseInt(line), 'SIGKILL'));
  for (const [disturb, expected, cause] of [
    [(child) => child.kill('SIGINT'), 130, /interrupted/],
    [killGpu, 3, /GPU was lost/],
  ]) {
    const [TMPDIR, report] = [scratch(), join(scratch(), 'report.html')];
    const args = ['profile', file, '-o', report, '--shaders', 0, '--budget', 600, '--json'];
    const { child, output, done } = start(args, { env: { TMPDIR } });
    await until(() => output.stderr.includes('Experimenting'));
    disturb(child, TMPDIR);
    const { status, json } = await done;
    assert.equal(status, expected);
    assert.match(json.partial, cause);
    assert.match(json.analysis.experiments['resolution-half'].skipped, /stopped/);
    assert.ok(json.timing.frame.ms.median > 0);
    assert.ok(json.analysis.events.some(({ counters }) => counters?.fragments === 128 * 128));
    assert.ok(readFileSync(report, 'utf8').includes('This result is partial'));
  }
});
