// The WGSL front end against the wgsl_reflect package, on the shaders of the three.js scene:
//   node bench/wgsl-speed.mjs
// framescope's time is that of the whole command, less its start-up: it also reads the files, checks types and prints.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { program, root, runOk, scratch } from '../tests/support/run.mjs';
import { captureShaders, eventsWithDistinctShaders } from '../tests/support/shaders.mjs';

const COPIES = 40;
const capture = await captureShaders(join(root, 'build/examples/three-scene'), 5);
const folder = scratch();
const files = [];
for (const event of await eventsWithDistinctShaders(capture)) {
  files.push(join(folder, `${event}.wgsl`));
  await runOk(['shader', capture.file, '--event', event, '--extract', files.at(-1)]);
}
const sources = files.map((file) => readFileSync(file, 'utf8'));
const repeated = (list) => Array.from({ length: COPIES }, () => list).flat();
const check = (list) => execFileSync(program, ['wgsl', ...list], { stdio: 'ignore' });
const contenders = {
  startUp: () => check([files[0]]),
  ours: () => check([files[0], ...repeated(files)]),
  theirs: () => repeated(sources).forEach((source) => new WgslReflect(source)),
};

const best = { startUp: Infinity, ours: Infinity, theirs: Infinity };
for (let round = 0; round < 7; round++) {
  for (const [name, work] of Object.entries(contenders)) {
    const start = performance.now();
    work();
    best[name] = Math.min(best[name], performance.now() - start);
  }
}
const bytes = COPIES * sources.join('').length;
const speed = (ms) => `${(bytes / ms / 1000).toFixed(1)} MB/s`;
const ours = best.ours - best.startUp;
console.log(`${files.length} shaders: framescope ${speed(ours)}, wgsl_reflect ${speed(best.theirs)}`);
console.log(`${(best.theirs / ours).toFixed(1)} times as fast`);
