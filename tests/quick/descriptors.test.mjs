// What api/ generates for C++, and that the C++ keeps to it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../support/run.mjs';

/** Indexing with a literal, or a dictionary that is written out with literals for keys. */
const stringKey = /[\w)\]]\["|(\.|->)(at|has|erase)\("|\bDict( \w+)?\s*\{\{"|Op::\w+,\s*\{\{"/g;

const keysIn = (text) => text.match(stringKey)?.length ?? 0;

test('each way to spell a key is recognised', () => {
  for (const line of [
    'pipeline["primitive"]',
    'call.arg(0)["usage"]',
    'stage.at("module")',
    'target->has("blend")',
    'pass.erase("timestampWrites")',
    'Dict{{"size", 4}}',
    'const Dict add{{"srcFactor", "one"}}',
    'make(Op::createBuffer,\n  {{"size", 4}})',
  ])
    assert.equal(keysIn(line), 1, line);
  assert.equal(keysIn('colour.loadOp() == "load" && colours[slot] && uses.at(id)'), 0);
});

test('the WebGPU backend reaches descriptors only through their typed views', () => {
  const folder = join(root, 'src/webgpu');
  const sources = readdirSync(folder, { recursive: true }).filter((name) => /\.[ch]pp$/.test(name));
  const withKeys = sources.filter((name) => keysIn(readFileSync(join(folder, name), 'utf8')) > 0);
  assert.ok(sources.length > 50);
  assert.deepEqual(withKeys, [], 'see src/webgpu/model/descriptors.hpp');
});

test("a second API's operations stand beside WebGPU's of the same names, and share the steps", async () => {
  const options = { entryPoints: [join(root, 'api/operations.ts')], bundle: true, format: 'esm', write: false };
  const [{ text }] = buildSync(options).outputFiles;
  const { operationTable } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const finish = { name: 'finish', role: 'encode', returns: 'GPUCommandBuffer' };
  const rows = operationTable([
    { methods: [finish, { ...finish, returns: 'GPURenderBundle' }, { name: 'destroy', role: 'lifetime' }] },
    { prefix: 'gl', methods: [{ name: 'finish', role: 'queue' }] },
  ]);
  assert.equal(
    rows,
    `FRAMESCOPE_OP(contents, "contents", Step, false)
FRAMESCOPE_OP(writeMapped, "writeMapped", Step, false)
FRAMESCOPE_OP(endFrame, "endFrame", Step, false)
FRAMESCOPE_OP(read, "read", Step, false)
FRAMESCOPE_OP(finish, "finish", Encode, true)
FRAMESCOPE_OP(glFinish, "gl.finish", Queue, false)
`,
  );
});
