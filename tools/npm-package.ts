// Writes the main package, ready for `npm pack`: the live probe, the Vite plugin, and the command that finds the program.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import typescript from 'typescript';
import { packageFor, PLATFORMS } from '../web/npm/platforms';
import { projectVersion, writeIfChanged } from './files';

const read = (path: string): string => readFileSync(path, 'utf8');

function declarationsOf(path: string): string {
  const { outputText, diagnostics = [] } = typescript.transpileDeclaration(read(path), {});
  const [problem] = diagnostics;
  if (problem) throw new Error(`${path}: ${typescript.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
  // The package has no folders, and Node's module resolution wants the extension.
  return outputText.replace(/from '\.[./\w]*\/(\w+)'/g, "from './$1.js'");
}

function scriptForNode(path: string): string {
  const options = { bundle: true, platform: 'node', format: 'esm', target: 'node18', write: false } as const;
  return buildSync({ ...options, entryPoints: [path] }).outputFiles[0]?.text ?? '';
}

export function writeNpmPackage(folder: string, scripts: Record<string, string>): void {
  const version = projectVersion();
  const manifest = {
    name: 'framescope',
    version,
    description: 'A profiler, frame debugger and live overlay for WebGPU and WebGL pages, in any engine',
    license: 'MIT',
    type: 'module',
    bin: { framescope: 'command.js' },
    main: './index.js',
    types: './index.d.ts',
    exports: {
      '.': { types: './index.d.ts', default: './index.js' },
      './vite': { types: './vite.d.ts', default: './vite.js' },
      './framescope.js': './framescope.js',
      './package.json': './package.json',
    },
    sideEffects: ['./framescope.js'],
    optionalDependencies: Object.fromEntries(PLATFORMS.map((platform) => [packageFor(platform), version])),
  };
  const files = {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    ...scripts,
    'command.js': `#!/usr/bin/env node\n${scriptForNode('web/npm/command.ts')}`,
    'vite.js': scriptForNode('web/npm/vite.ts'),
    'vite.d.ts': declarationsOf('web/npm/vite.ts'),
    'README.md': read('README.md'),
    'docs/probe.md': read('docs/probe.md'),
    LICENSE: read('LICENSE'),
    ...Object.fromEntries(
      ['index', 'api', 'results'].map((name) => [`${name}.d.ts`, declarationsOf(`web/probe/live/${name}.ts`)]),
    ),
  };
  // The names of the probe's parts change with their contents.
  for (const stale of existsSync(folder) ? readdirSync(folder) : []) {
    if (stale.endsWith('.js') && !(stale in files)) rmSync(join(folder, stale));
  }
  for (const [name, text] of Object.entries(files)) writeIfChanged(join(folder, name), text);
}
