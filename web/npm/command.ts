// What `npx framescope` runs. It only finds this platform's program, and stands by while that runs.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packageFor, PLATFORMS, programFor } from './platforms';

const FROM_SOURCE = 'The probe can still be imported here, and the program can be built from its source.';

function fail(message: string): never {
  console.error(`framescope: ${message}`);
  process.exit(2);
}

const versionIn = (manifest: string): string =>
  (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;

/** Windows on Arm runs x64 programs. */
const platform =
  process.platform === 'win32' && process.arch === 'arm64' ? 'win32-x64' : `${process.platform}-${process.arch}`;

function findManifest(name: string): string | undefined {
  try {
    return createRequire(import.meta.url).resolve(`${name}/package.json`);
  } catch {
    return undefined;
  }
}

function findProgram(): string {
  if (!PLATFORMS.includes(platform))
    fail(`there is no program for ${platform}, only for ${PLATFORMS.join(', ')}. ${FROM_SOURCE}`);
  const name = packageFor(platform);
  const version = versionIn(fileURLToPath(new URL('package.json', import.meta.url)));
  const manifest = findManifest(name);
  if (!manifest) {
    fail(
      `the optional package ${name}, which holds the program, is not installed. That happens with --omit=optional or ` +
        `--no-optional, and when node_modules comes from another system. Run: npm install --include=optional ${name}@${version}`,
    );
  }
  if (versionIn(manifest) !== version)
    fail(`${name} is at ${versionIn(manifest)}, and framescope at ${version}. Run: npm install ${name}@${version}`);
  return join(dirname(manifest), 'bin', programFor(platform));
}

// The program takes the end of the fourth pipe as Ctrl-C, so it stops however this process is told to, or killed. On
// Windows the console tells it, and Node.js ends it with us.
const hasLifeline = process.platform !== 'win32';
const program = findProgram();
const child = spawn(program, process.argv.slice(2), {
  stdio: hasLifeline ? ['inherit', 'inherit', 'inherit', 'pipe'] : 'inherit',
  env: hasLifeline ? { ...process.env, FRAMESCOPE_LAUNCHED: '1' } : process.env,
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.stdio[3]?.destroy());

child.on('error', (error: NodeJS.ErrnoException) => {
  // A program that is there, and is reported missing, lacks its loader.
  const lacksGlibc = process.platform === 'linux' && error.code === 'ENOENT' && existsSync(program);
  fail(
    lacksGlibc
      ? `the program needs glibc, which this system lacks, as Alpine does. ${FROM_SOURCE}`
      : `cannot start ${program}: ${error.message}. Install framescope again`,
  );
});
child.on('exit', (status, signal) => process.exit(status ?? 128 + constants.signals[signal ?? 'SIGKILL']));
