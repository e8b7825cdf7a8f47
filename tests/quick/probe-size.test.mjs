import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../support/run.mjs';

test('importing the probe adds at most 80 KB to a minified app, with the overlay and the WGSL parser apart', async (t) => {
  const { outputs } = (
    await build({
      stdin: { contents: "import { createProbe } from './build/npm/index.js'; createProbe();", resolveDir: root },
      bundle: true,
      minify: true,
      splitting: true,
      format: 'esm',
      outdir: 'app',
      write: false,
      metafile: true,
    })
  ).metafile;
  const sizeOf = ({ bytes, imports }) =>
    imports.reduce((sum, { kind, path }) => sum + (kind === 'import-statement' ? sizeOf(outputs[path]) : 0), bytes);
  const bytes = sizeOf(outputs['app/stdin.js']);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 10_000 && bytes <= 80_000, `${bytes} bytes`);
});
