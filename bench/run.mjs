// `./dev bench`: each speed target, as a ratio within one run. docs/benchmarks.md gives the methods.
import { parseArgs } from 'node:util';
import { root } from '../tests/support/run.mjs';

const NAMES = [
  'script-time',
  'webgl-script-time',
  'whole-frame',
  'transport',
  'replay-overhead',
  'scaling',
  'wgsl-speed',
];
const USAGE = `usage: ./dev bench [NAME...] [--inspector webgpu_inspector.js] [--spector spector.bundle.js]
  [--many-draws PAGE.html] [--short-frame PAGE.html] [--released PROGRAM] [--only] [--loads N]
NAME is one of ${NAMES.join(', ')}; by default all of them.`;

function refuse(cause) {
  console.error(`bench: ${cause}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const options = {
    inspector: { type: 'string' },
    spector: { type: 'string' },
    'many-draws': { type: 'string', default: `${root}/bench/pages/many-draws.html` },
    'short-frame': { type: 'string', default: `${root}/bench/pages/short-frame.html` },
    released: { type: 'string' },
    only: { type: 'boolean' },
    loads: { type: 'string' },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

const { values, positionals } = readArguments();
for (const name of positionals) if (!NAMES.includes(name)) refuse(`there is no benchmark '${name}'`);
for (const name of positionals.length > 0 ? positionals : NAMES) {
  console.log(`\n${name}`);
  await (await import(`./speed/${name}.mjs`)).default(values);
}
process.exit();
