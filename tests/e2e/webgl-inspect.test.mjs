// What happens inside a WebGL draw: counts from the GPU against the same loops run here, and the viewer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { launchReader, page, runOk, serve, webGlFlags } from '../support/run.mjs';
import { taggedShader } from '../support/shaders.mjs';
import { openViewer, pointerValue, region, startView } from '../support/viewer.mjs';

const options = webGlFlags.map((flag) => `--browser-arg=${flag}`);
const source = readFileSync(page('webgl/counts.frag'), 'utf8');
const files = {};
let server;
before(async () => {
  server = await serve(page(''));
  for (const version of [1, 2])
    files[version] = (
      await capture(`${server.url}/webgl/counts.html?version=${version}`, '--frame', 1, ...options)
    ).file;
});
after(() => server.close());

/** counts.frag for the pixel that far from the bottom left; `hit` gets the tag of each line that runs. */
function shade(x, y, hit = () => {}) {
  let steps = 0;
  ['start', 'call'].forEach(hit);
  for (let n = x + 3 * y + 1; steps < 40; steps++, hit('step')) {
    hit('test');
    if (n === 1) {
      hit('break');
      break;
    }
    hit(n % 2 === 0 ? 'even' : 'odd');
    n = n % 2 === 0 ? n / 2 : 3 * n + 1;
  }
  hit(steps > 20 ? 'discard' : 'kept');
  return steps;
}

const expected = {};
for (let pixel = 0; pixel < 32 * 16; pixel++)
  shade(pixel % 32, pixel >> 5, (tag) => (expected[tag] = (expected[tag] ?? 0) + 1));

const stagesOf = async (version, event, ...more) =>
  (await runOk(['shader', files[version], '--event', event, '--budget', 0, '--json', ...options, ...more])).json.stages;

for (const [version, head] of [
  [1, ''],
  [2, '#version 300 es\n'],
]) {
  test(`WebGL ${version}: counts are exact, on the lines as written, through macros, #if and #line`, async () => {
    const { entryOf } = taggedShader('counts', head + source);
    const [vertex, fragment] = await stagesOf(version, 2, '--verify');
    const counted = Object.keys(expected).map((tag) => [tag, entryOf(fragment, tag).executions]);
    assert.deepEqual(Object.fromEntries(counted), expected);
    assert.deepEqual([entryOf(fragment, 'unseen'), fragment.sameOutputs], [undefined, true]);
    // The corners (0, 0), (2, 0) and (0, 2) go round 0, 2 and 4 times.
    const executionsOn = (line) => vertex.lines.find((each) => each.line === line + version - 1).executions;
    assert.deepEqual([vertex.invocations, executionsOn(6), executionsOn(7)], [3, 9, 6]);
  });
}

test('a shader that cannot be read loses its own profile and no other', async () => {
  const [vertex, fragment] = await stagesOf(1, 3);
  assert.equal(vertex.invocations, 3);
  assert.match(fragment.skipped, /nested more than 200 levels deep/);
});

test("the viewer shows state, uniforms, buffers, overdraw and a pixel's history in WebGL's words", async (t) => {
  const [view, browser] = await Promise.all([startView(files[2], options), launchReader()]);
  t.after(() => Promise.all([browser.close(), view.stop()]));
  const ui = await openViewer(browser, view.url);
  await ui.go('panel=pipeline&event=2');
  await ui.expect(region('Call'), /drawArrays.*TRIANGLES/);
  await ui.expect('main', /DEPTH_TEST[^]*LESS/);
  await ui.expect(region('Uniforms'), /cut.* 20/);

  await ui.go('panel=buffers&event=2');
  await ui.expect('.buffer-table thead', /corner$/);
  await ui.expect('.buffer-table tbody tr:nth-child(2)', /^8 \[1\] 2 0$/);

  // The top left pixel starts at 46, which takes 16 steps. The third draw is nearer than the first.
  await ui.go('panel=textures&event=2&overlay=draw&x=0&y=0');
  await ui.expect('[aria-label=Legend]', new RegExp(`^${expected.kept} pixels pass`));
  await ui.expect(pointerValue, new RegExp(`^\\(0, 0\\) ${shade(0, 15) / 40}.*fragments: 1$`));
  await ui.expect('.history', /2 .*3 .*4 /);
  assert.deepEqual(ui.problems, []);
});
