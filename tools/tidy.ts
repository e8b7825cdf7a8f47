// Runs clang-tidy on all C++, or on the folders named. The files that share precompiled headers, or else a target, are
// joined into one translation unit, since nearly all of clang-tidy's time goes into the system headers.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { writeIfChanged } from './files';

interface CompileCommand {
  file: string;
  command: string;
  directory: string;
}

const [buildFolder = 'build', ...only] = process.argv.slice(2);
const tidyFolder = resolve(buildFolder, 'tidy');
const commands = JSON.parse(readFileSync(join(buildFolder, 'compile_commands.json'), 'utf8')) as CompileCommand[];

/** The files that a command compiles, of which a unity build has several. */
function sourcesOf({ file }: CompileCommand): string[] {
  if (!file.includes('/Unity/')) return [file];
  return [...readFileSync(file, 'utf8').matchAll(/^#include "(.+)"/gm)].map(([, source = '']) => source);
}

function isWanted(source: string): boolean {
  const path = relative('.', source);
  return !path.startsWith('build') && (only.length === 0 || only.some((folder) => path.startsWith(folder)));
}

const byTarget = new Map<string, CompileCommand[]>();
for (const entry of commands) {
  if (!sourcesOf(entry).some(isWanted)) continue;
  // The precompiled headers' folder comes first in a command.
  const target = /CMakeFiles\/([^/]+)\.dir/.exec(entry.command)?.[1] ?? entry.file;
  byTarget.set(target, [...(byTarget.get(target) ?? []), entry]);
}

const units = [...byTarget].map(([target, entries]): CompileCommand => {
  const first = entries[0] as CompileCommand;
  const file = join(tidyFolder, `${target}.cpp`);
  const sources = entries.flatMap(sourcesOf).filter(isWanted);
  writeIfChanged(file, sources.map((source) => `#include "${source}" // NOLINT\n`).join(''));
  const withoutPrecompiled = first.command.replace(/ -Winvalid-pch .*cmake_pch\.hxx\S*/, '');
  const flags = new Set(entries.flatMap(({ command }) => command.match(/(?<= )(-[DI]|-isystem )\S+/g) ?? []));
  const command = `${withoutPrecompiled.replace(first.file, file)} ${[...flags].join(' ')} -Wno-unknown-warning-option`;
  return { file, command, directory: first.directory };
});
writeIfChanged(join(tidyFolder, 'compile_commands.json'), JSON.stringify(units));

async function work(): Promise<void> {
  for (let unit = units.shift(); unit; unit = units.shift()) {
    const options = ['--quiet', '--config-file=.clang-tidy', '-p', tidyFolder, unit.file];
    await promisify(execFile)('clang-tidy', options, { maxBuffer: 1 << 26 }).catch((failure: unknown) => {
      const { stdout, message } = failure as { stdout?: string; message: string };
      console.error(stdout?.length ? stdout : message);
      process.exitCode = 1;
    });
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, work));
