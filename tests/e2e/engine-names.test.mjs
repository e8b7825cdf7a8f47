// Each engine's costliest object, by its name and at the line of the page that added it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { brief, lineOf } from '../support/lines.mjs';
import { longTest } from '../support/long.mjs';
import { root, runOk, scratch } from '../support/run.mjs';

const built = (name) => join(root, 'build', 'engines', name);
const marked = (name, part) =>
  `main.js:${lineOf(readFileSync(join(root, 'tests/engines', name, 'main.js'), 'utf8'), part)}`;
const profile = async (page, ...options) =>
  (
    await runOk([
      'profile',
      page,
      '--json',
      '-o',
      join(scratch(), 'report.html'),
      '--budget',
      0,
      '--repeats',
      6,
      ...options,
    ])
  ).json;

for (const [name, usualApi, role, material] of [
  ['three-rocks', 'webgl', 'shadow', 'granite'],
  ['babylon-rocks', 'webgpu', 'shadow', 'granite'],
  ['playcanvas-rocks', 'webgpu', 'shadow', 'granite'],
  ['pixi-rocks', 'webgl', 'post-processing'],
]) {
  for (const api of ['webgpu', 'webgl']) {
    (api === usualApi ? test : longTest)(`${name} on ${api}`, async () => {
      const options = ['--watch', 0, '--frame', 5, '--shaders', 0];
      const { objects, materials, findings } = await profile(`${built(name)}?${api}`, ...options);
      const line = marked(name, 'the costly object');
      assert.deepEqual([objects[0].name, brief(objects[0].source)], ['boulder', line]);
      assert.equal(objects[0].source.file, `tests/engines/${name}/main.js`);
      assert.ok(objects[0].msByRole[role] > 0);
      assert.ok(objects.some((each) => each.name.startsWith('pebble')));
      if (material) assert.deepEqual([materials[0].name, materials[0].draws], [material, 4]);
      const hot = findings.find(({ kind }) => kind === 'hot-draw');
      assert.deepEqual([hot.text.split(/\W/)[0], brief(hot.source)], ['boulder', line]);
    });
  }
}

test("a generated line names the node's line, or the material's feature", async () => {
  const { shaders, findings } = await profile(
    `${built('three-rocks')}?nodes`,
    '--watch',
    0,
    '--frame',
    3,
    '--shaders',
    1,
  );
  assert.equal(brief(findings.find(({ kind }) => kind === 'hot-line').source), marked('three-rocks', 'the hot node'));
  const { lines } = shaders[0].stages.find(({ stage }) => stage === 'fragment');
  const features = new Set(lines.map(({ feature }) => feature));
  assert.ok(features.has('shadows') && features.has('lighting'), [...features].join());
  assert.ok(lines.every(({ source }) => !source?.text.includes('renderer.render')));
});

longTest(
  "many objects are found at their line with the engine's cure, and compared with the one that replaces them",
  async () => {
    const page = built('three-rocks');
    const { findings } = await profile(`${page}?many&webgl`, '--watch', 0.5, '--frame', 3, '--shaders', 0);
    const many = findings.find(({ kind }) => kind === 'many-draws');
    assert.equal(brief(many.source), marked('three-rocks', 'the many'));
    assert.match(many.details.join(), /InstancedMesh/);

    const [a, b] = [await capture(`${page}?many`, '--frame', 3), await capture(`${page}?many=instanced`, '--frame', 3)];
    const { stdout } = await runOk(['compare', a.file, b.file, '--budget', 0.1]);
    assert.match(stdout, /600 replaced by 1 +draw grains \(sand\), in place of grain \d+ \(sand\) and others/);
  },
);
