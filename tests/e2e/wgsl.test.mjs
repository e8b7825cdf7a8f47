// `wgsl` against Chromium's own compiler.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, runOk, scratch } from '../support/run.mjs';
import { openCompiler } from '../support/wgsl-compiler.mjs';
import { ruleCases } from '../support/wgsl-rules.mjs';

const folder = scratch();

function saved(source, name) {
  writeFileSync(join(folder, `${name}.wgsl`), source);
  return join(folder, `${name}.wgsl`);
}

test('on each side of each rule, the verdict is that of Chromium', async () => {
  const sources = ruleCases.map(({ source }) => source);
  const compiler = await openCompiler();
  const theirs = await compiler.errors(sources).finally(compiler.close);
  const { files } = (await run(['wgsl', '--json', ...sources.map(saved)])).json;
  const disagreements = ruleCases.flatMap(({ source, valid }, index) =>
    valid === !theirs[index] && valid === files[index].valid
      ? []
      : `${source.slice(-110)}\n  Chromium: ${theirs[index].slice(0, 150)}\n  ours: ${files[index].errors[0]?.message}`,
  );
  assert.deepEqual(disagreements, []);
});

test('a broken rule is placed, and a shader that passes is told what was not checked', async () => {
  const broken = await run(['wgsl', saved('fn half(x: i32) -> i32 {\n  return x / 0;\n}', 'broken')]);
  assert.deepEqual([broken.status, broken.stdout], [2, '']);
  assert.match(broken.stderr, /broken.wgsl:2:14: error: division by zero/);
  const uneven = saved('@fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }', 'uneven');
  assert.match((await runOk(['wgsl', uneven])).stdout, /: valid\n[^]*Not checked.*uniformity/);
  assert.ok((await runOk(['wgsl', uneven, '--json'])).json.notChecked.includes('uniformity'));
});
