// Bundles each web/**/NAME.entry.ts(x) to BUILD/web/NAME.js (and NAME.css), and writes them all as C++ data.
// Also writes the live probe's npm package to BUILD/npm.
import { basename, join } from 'node:path';
import { build, type BuildOptions, type BuildResult, type Plugin } from 'esbuild';
import { readSchema } from '../api/read-idl';
import { readWebGlSchema } from '../api/webgl/read-idl';
import { filesUnder, writeIfChanged } from './files';
import { internalNames, liveSchemaModule } from './light-probe';
import { npmNotices, systemNotices } from './notices';
import { writeNpmPackage } from './npm-package';

const buildFolder = process.argv[2] ?? 'build';
const entrySuffix = /\.entry\.tsx?$/;

const webgpu = readSchema();
const schemas: Record<string, object> = { webgpu, webgl: readWebGlSchema() };

const generated = (moduleOf: (name: string) => string): Plugin => ({
  name: 'generated',
  setup(bundler) {
    bundler.onResolve({ filter: /^generated:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'generated' }));
    bundler.onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => ({ contents: moduleOf(path) }));
  },
});

const common = {
  bundle: true,
  target: 'es2022',
  write: false,
  metafile: true,
  plugins: [generated((name) => `export default JSON.parse(${JSON.stringify(JSON.stringify(schemas[name]))});`)],
} satisfies BuildOptions;

type Bundles = BuildResult<typeof common>;

function bundle(paths: string[], options: BuildOptions = {}): Promise<Bundles> {
  const entryPoints = paths.map((path) => ({ in: path, out: basename(path).replace(entrySuffix, '') }));
  return build({ ...options, ...common, entryPoints, outdir: join(buildFolder, 'web'), format: 'iife' });
}

const entries = filesUnder('web').filter((path) => entrySuffix.test(path));
const isViewer = (path: string): boolean => basename(path).startsWith('viewer.');
// Every report carries the viewer. The line limit keeps each of C++'s string literals short.
const viewer = await bundle(entries.filter(isViewer), { minify: true, lineLimit: 2000 });
const others = await bundle(entries.filter((path) => !isViewer(path)));
const viewerNotices = npmNotices(Object.keys(viewer.metafile.inputs)).join('\n\n');
const viewerScript = viewer.outputFiles.find(({ path }) => path.endsWith('.js'))!;
viewerScript.contents = Buffer.from(`/*! framescope's viewer contains:\n\n${viewerNotices}\n*/\n${viewerScript.text}`);
const outputFiles = [...viewer.outputFiles, ...others.outputFiles];
// The overlay and the WGSL parser are files of their own, which an app loads only once they are asked for.
const libraryOptions = {
  ...common,
  entryPoints: ['web/probe/live/index.ts'],
  format: 'esm',
  splitting: true,
  chunkNames: '[name]-[hash]',
  outdir: join(buildFolder, 'npm'),
  plugins: [generated(() => liveSchemaModule(webgpu))],
} satisfies BuildOptions;
const librarySources = Object.keys((await build(libraryOptions)).metafile.inputs);
const library = await build({ ...libraryOptions, mangleProps: internalNames(librarySources) });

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
function bannerOf(inputs: object): string {
  const contained = npmNotices(Object.keys(inputs)).join('\n\n');
  return `/*! framescope's live probe, under the MIT licence.${contained && ` It contains:\n\n${contained}\n`} */\n`;
}
const bannerFor = (path: string): string =>
  bannerOf(
    Object.entries(library.metafile.outputs).find(([name]) => basename(name) === basename(path))?.[1].inputs ?? {},
  );
const classic = bannerOf(library.metafile.inputs) + (outputFiles.find(isClassic)?.text ?? '');
for (const file of outputFiles) writeIfChanged(file.path, isClassic(file) ? classic : file.text);
writeNpmPackage(join(buildFolder, 'npm'), {
  'framescope.js': classic,
  ...Object.fromEntries(library.outputFiles.map(({ path, text }) => [basename(path), bannerFor(path) + text])),
});
const notices = [
  ...npmNotices(Object.keys({ ...viewer.metafile.inputs, ...others.metafile.inputs })),
  ...systemNotices(),
];
writeIfChanged(join(buildFolder, 'generated', 'third-party.txt'), `${notices.join('\n\n')}\n`);
writeIfChanged(
  join(buildFolder, 'generated', 'embedded_assets.inc'),
  outputFiles
    .filter((file) => !isClassic(file))
    .map((file) => `{"${basename(file.path)}", {${cppString(file.contents)}, ${file.contents.length}}},\n`)
    .join(''),
);
