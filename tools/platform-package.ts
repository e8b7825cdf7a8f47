// Writes BUILD/npm-platform, the optional package that holds one platform's program, ready for `npm pack`.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFor, programFor } from '../web/npm/platforms';
import { projectVersion } from './files';

/** What `bridge` and `isa` load into other processes. */
const COMPANIONS: Record<string, string[]> = {
  linux: ['libframescope_layer.so', 'framescope_layer.json', 'framescope-compile'],
  win32: ['framescope_shim.dll', 'framescope-launch.exe'],
};

const [buildFolder = '', platform = ''] = process.argv.slice(2);
const [os = '', cpu = ''] = platform.split('-');
const folder = join(buildFolder, 'npm-platform');

rmSync(folder, { recursive: true, force: true });
for (const name of [programFor(platform), ...(COMPANIONS[os] ?? [])])
  cpSync(join(buildFolder, name), join(folder, 'bin', name));
cpSync('LICENSE', join(folder, 'LICENSE'));
for (const name of ['third-party.txt', 'results.schema.json'])
  cpSync(join(buildFolder, 'generated', name), join(folder, name));
if (os === 'win32') cpSync('build/cross/kit/conda/lib/zig/libc/mingw/COPYING', join(folder, 'third-party-mingw.txt'));

const manifest = {
  name: packageFor(platform),
  version: projectVersion(),
  description: `The framescope program for ${platform}. Install the package framescope, which brings this one`,
  license: 'MIT',
  os: [os],
  cpu: os === 'win32' ? [cpu, 'arm64'] : [cpu],
  // Yarn would otherwise keep it in an archive, from which it cannot run.
  preferUnplugged: true,
};
writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
