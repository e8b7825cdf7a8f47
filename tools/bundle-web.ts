// Bundles each web/**/NAME.entry.ts(x) to BUILD/web/NAME.js (and NAME.css), and writes them all as C++ data.
// Also writes the live probe's npm package to BUILD/npm.
import { basename, join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { readSchema } from '../api/read-idl';
import { filesUnder, writeIfChanged } from './files';
import { npmNotices, systemNotices } from './notices';
import { writeNpmPackage } from './npm-package';

const buildFolder = process.argv[2] ?? 'build';
const entrySuffix = /\.entry\.tsx?$/;

const generatedSchema: Plugin = {
  name: 'generated:webgpu',
  setup(bundler) {
    bundler.onResolve({ filter: /^generated:webgpu$/ }, () => ({ path: 'webgpu', namespace: 'generated' }));
    bundler.onLoad({ filter: /./, namespace: 'generated' }, () => ({
      contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(readSchema()))});`,
    }));
  },
};

const common = {
  bundle: true,
  target: 'es2022',
  write: false,
  metafile: true,
  plugins: [generatedSchema],
} satisfies BuildOptions;

const { outputFiles, metafile } = await build({
  ...common,
  entryPoints: filesUnder('web')
    .filter((path) => entrySuffix.test(path))
    .map((path) => ({ in: path, out: basename(path).replace(entrySuffix, '') })),
  outdir: join(buildFolder, 'web'),
  format: 'iife',
});
const library = await build({ ...common, entryPoints: ['web/probe/live/index.ts'], format: 'esm' });

function cppString(bytes: Uint8Array): string {
  const pieces = Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    if (character === '\n') return '\\n"\n"';
    const plain = byte >= 32 && byte < 127 && !'"\\?'.includes(character);
    return plain ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${pieces.join('')}"`;
}

// The classic script is for pages to load. The program injects a probe of its own, and so does not embed it.
const isClassic = (file: { path: string }): boolean => basename(file.path) === 'framescope.js';
const probeNotices = npmNotices(Object.keys(library.metafile.inputs)).join('\n\n');
const banner = `/*! framescope's live probe, under the MIT licence. It contains:\n\n${probeNotices}\n*/\n`;
const classic = banner + (outputFiles.find(isClassic)?.text ?? '');
for (const file of outputFiles) writeIfChanged(file.path, isClassic(file) ? classic : file.text);
writeNpmPackage(join(buildFolder, 'npm'), { classic, module: banner + (library.outputFiles[0]?.text ?? '') });
const notices = [...npmNotices(Object.keys(metafile.inputs)), ...systemNotices()];
writeIfChanged(join(buildFolder, 'generated', 'third-party.txt'), `${notices.join('\n\n')}\n`);
writeIfChanged(
  join(buildFolder, 'generated', 'embedded_assets.inc'),
  outputFiles
    .filter((file) => !isClassic(file))
    .map((file) => `{"${basename(file.path)}", {${cppString(file.contents)}, ${file.contents.length}}},\n`)
    .join(''),
);
