// Writes the live probe as a package that is ready for `npm pack`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import typescript from 'typescript';
import { writeIfChanged } from './files';

const read = (path: string): string => readFileSync(path, 'utf8');

function declarationsOf(name: string): string {
  const { outputText, diagnostics = [] } = typescript.transpileDeclaration(read(`web/probe/live/${name}.ts`), {});
  const [problem] = diagnostics;
  if (problem) throw new Error(`${name}.ts: ${typescript.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
  // Node's module resolution wants the extension.
  return outputText.replace(/from '(\.\/\w+)'/g, "from '$1.js'");
}

export function writeNpmPackage(folder: string, scripts: { module: string; classic: string }): void {
  const manifest = {
    name: 'framescope',
    version: /project\(framescope VERSION (\S+)/.exec(read('CMakeLists.txt'))?.[1],
    description: 'Live GPU timing, inspection and an overlay for WebGPU and WebGL pages, in any engine',
    license: 'MIT',
    type: 'module',
    main: './index.js',
    types: './index.d.ts',
    exports: { '.': { types: './index.d.ts', default: './index.js' }, './framescope.js': './framescope.js' },
    sideEffects: ['./framescope.js'],
  };
  const files = {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'index.js': scripts.module,
    'framescope.js': scripts.classic,
    'README.md': read('docs/probe.md'),
    LICENSE: read('LICENSE'),
    ...Object.fromEntries(['index', 'api', 'results'].map((name) => [`${name}.d.ts`, declarationsOf(name)])),
  };
  for (const [name, text] of Object.entries(files)) writeIfChanged(join(folder, name), text);
}
