// Loads the TypeScript of web/ into Node, for the tests of logic that needs no browser.
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './run.mjs';

/** The exports of all these modules, named by their paths in web/. One bundle holds them, so they share their state. */
export function webModules(...paths) {
  const { outputFiles } = buildSync({
    stdin: { contents: paths.map((path) => `export * from './web/${path}';`).join('\n'), resolveDir: root },
    alias: { 'generated:webgpu': join(root, 'build', 'generated', 'webgpu-schema.json') },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  // The name keeps the whole address out of stack traces.
  const text = `${outputFiles[0].text}\n//# sourceURL=web-modules.js`;
  return import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`);
}
