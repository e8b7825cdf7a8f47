// Builds pages that use npm packages: `bundle-pages.ts SOURCES OUTPUT` turns each SOURCES/NAME/ that has an index.html
// and a main.ts or main.js into OUTPUT/NAME/.
import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const [sources, output] = process.argv.slice(2);
if (sources === undefined || output === undefined) throw new Error('usage: bundle-pages.ts SOURCES OUTPUT');

for (const name of readdirSync(sources)) {
  const main = ['main.ts', 'main.js'].map((file) => join(sources, name, file)).find((path) => existsSync(path));
  if (main === undefined) continue;
  await build({
    entryPoints: [main],
    outfile: join(output, name, 'main.js'),
    bundle: true,
    format: 'iife',
    target: 'es2022',
    minifyWhitespace: true,
    // For `capture --stacks`.
    sourcemap: true,
  });
  copyFileSync(join(sources, name, 'index.html'), join(output, name, 'index.html'));
}
