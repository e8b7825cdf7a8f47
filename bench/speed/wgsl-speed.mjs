// The WGSL front end against the wgsl_reflect package, on the shaders of the three.js scene. framescope's time is that
// of the whole command, less its start-up: it also reads the files, checks types and prints.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { program, root, runOk, scratch } from '../../tests/support/run.mjs';
import { captureShaders, eventsWithDistinctShaders } from '../../tests/support/shaders.mjs';
import { pairedRatio, print } from './figures.mjs';
import { inTurns } from './pages.mjs';

const COPIES = 40;
const repeated = (list) => Array.from({ length: COPIES }, () => list).flat();
const check = (files) => execFileSync(program, ['wgsl', ...files], { stdio: 'ignore' });

async function engineShaders() {
  const capture = await captureShaders(join(root, 'build/examples/three-scene'), 5);
  const folder = scratch();
  const files = [];
  for (const event of await eventsWithDistinctShaders(capture)) {
    files.push(join(folder, `${event}.wgsl`));
    await runOk(['shader', capture.file, '--event', event, '--extract', files.at(-1)]);
  }
  return files;
}

export default async function ({ loads = 9 }) {
  const files = await engineShaders();
  const sources = files.map((file) => readFileSync(file, 'utf8'));
  const contenders = {
    startUp: () => check([files[0]]),
    ours: () => check([files[0], ...repeated(files)]),
    theirs: () => repeated(sources).forEach((source) => new WgslReflect(source)),
  };
  const { startUp, ours, theirs } = await inTurns(contenders, Number(loads), (work) => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  const speed = pairedRatio(
    theirs,
    ours.map((ms, round) => ms - startUp[round]),
  );
  print(`speed over wgsl_reflect, ${files.length} shaders`, speed, { least: 10 });
}
