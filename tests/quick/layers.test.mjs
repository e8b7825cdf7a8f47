// The check of the layers that the build runs, on planted sources.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root, scratch } from '../support/run.mjs';

function check(files, layers = ['low', 'middle', 'high']) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const args = ['tools/run.mjs', 'tools/check-layers.ts', folder, ...layers];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  return { status, complaints: stderr.replaceAll(`${folder}/`, '').split('\n').filter(Boolean).sort() };
}

test("a layer may include itself, earlier layers and others' libraries", () => {
  const text = '#include "middle/a.hpp"\n#include "low/b.hpp"\n#include <fmt/format.h>\n// #include "high/c.hpp"\n';
  assert.deepEqual(check({ 'middle/a.cpp': text }), { status: 0, complaints: [] });
});

test('an include of a later layer fails with its line, however it is spelled', () => {
  const files = {
    'low/a.cpp': '#include "low/a.hpp"\n#include "middle/b.hpp"\n',
    'low/b.hpp': '#  include <high/c.hpp>\n',
    'middle/deep/c.cpp': '#include "../../high/c.hpp"\n',
  };
  assert.deepEqual(check(files), {
    status: 1,
    complaints: [
      'low/a.cpp:2: may not include from middle/, a later layer',
      'low/b.hpp:1: may not include from high/, a later layer',
      'middle/deep/c.cpp:1: may not include from high/, a later layer',
    ],
  });
});

test('what serves every API may not include from one, though that comes earlier', () => {
  const text = '#include "webgpu/model/model.hpp"\n#include "shader/stage.hpp"\n#include "shader/wgsl/module.hpp"\n';
  const files = { 'measure/a.cpp': text, 'query/apis.cpp': text, 'webgpu/b.cpp': text };
  assert.deepEqual(check(files, ['shader', 'webgpu', 'measure', 'query']).complaints, [
    'measure/a.cpp:1: serves every API, so it may not include webgpu/model/model.hpp; ask through frame/',
    'measure/a.cpp:3: serves every API, so it may not include shader/wgsl/module.hpp; ask through frame/',
  ]);
});

test('a folder that is not listed as a layer fails', () => {
  assert.deepEqual(check({ 'stray/a.hpp': '' }), {
    status: 1,
    complaints: ['stray/a.hpp: is in no layer; CMakeLists.txt lists them'],
  });
});
