// Bundles each web/**/NAME.entry.ts(x) to BUILD/web/NAME.js (and NAME.css), and writes them all as C++ data.
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { readSchema } from '../api/read-idl';
import { filesUnder, writeIfChanged } from './files';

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

const { outputFiles } = await build({
  entryPoints: filesUnder('web')
    .filter((path) => entrySuffix.test(path))
    .map((path) => ({ in: path, out: basename(path).replace(entrySuffix, '') })),
  outdir: join(buildFolder, 'web'),
  bundle: true,
  format: 'iife',
  target: 'es2022',
  write: false,
  plugins: [generatedSchema],
});

function cppString(bytes: Uint8Array): string {
  const pieces = Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    if (character === '\n') return '\\n"\n"';
    const plain = byte >= 32 && byte < 127 && !'"\\?'.includes(character);
    return plain ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${pieces.join('')}"`;
}

for (const file of outputFiles) writeIfChanged(file.path, file.text);
writeIfChanged(
  join(buildFolder, 'generated', 'embedded_assets.inc'),
  outputFiles
    .map((file) => `{"${basename(file.path)}", {${cppString(file.contents)}, ${file.contents.length}}},\n`)
    .join(''),
);
