// Runs a TypeScript script on any supported Node: `node tools/run.mjs SCRIPT.ts ARGUMENTS...`.
import { mkdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const [script] = process.argv.splice(2, 1);
// Inside the checkout, so that the script's packages resolve.
mkdirSync('build', { recursive: true });
const outfile = resolve(`build/script-${process.pid}.mjs`);
buildSync({ entryPoints: [script], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
try {
  await import(pathToFileURL(outfile).href);
} finally {
  rmSync(outfile);
}
