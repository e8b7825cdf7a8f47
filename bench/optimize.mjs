// Runs `optimize` on pages that are not ours: `node bench/optimize.mjs [--quality Q] [--out FOLDER] PAGE... [-- OPTION...]`.
// Each page's result, patch and pictures are kept in FOLDER. A page that fails counts as no gain.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { run, scratch } from '../tests/support/run.mjs';

const args = process.argv.slice(2);
const more = args.includes('--') ? args.splice(args.indexOf('--')).slice(1) : [];
const options = { quality: { type: 'string', default: 'invisible' }, out: { type: 'string', default: scratch() } };
const { values, positionals: pages } = parseArgs({ args, options, allowPositionals: true });
const shown = (ratio) => (ratio ? `${(1 / ratio).toFixed(2)}×` : '');

let sumOfLogs = 0;
console.log('| Page | Faster | Patch: predicted | Measured | Mean error | Worst | Search | In all | Changes |');
for (const page of pages) {
  const name = page
    .replace(/\/?(index)?\.html/, '')
    .split('/')
    .findLast(Boolean)
    .replace(/\W+/g, '-');
  const folder = join(values.out, `${name}-${values.quality}`);
  mkdirSync(folder, { recursive: true });
  const began = Date.now();
  const kept = ['--patch', join(folder, 'faster.patch'), '--pictures', folder];
  const { json, stderr } = await run(['optimize', page, '--quality', values.quality, '--json', ...kept, ...more], {
    timeout: 300_000,
  });
  writeFileSync(join(folder, 'result.json'), JSON.stringify(json ?? { stderr }, null, 1));
  if (!json) {
    console.log(`| ${name} | failed: ${stderr.trim().split('\n').at(-1)} |`);
    continue;
  }
  sumOfLogs += Math.log(json.ratio);
  const { ratio, patch, picture, seconds, changes } = json;
  const times = [seconds, (Date.now() - began) / 1000].map((each) => `${each.toFixed(0)} s`);
  const ratios = [ratio, patch?.predicted?.ratio, patch?.measured?.ratio].map(shown);
  const errors = [picture.mean.toFixed(3), picture.worst.toFixed(2)];
  console.log(`| ${[name, ...ratios, ...errors, ...times, changes.map(({ kind }) => kind).join(', ')].join(' | ')} |`);
}
console.log(`Geometric mean: ${shown(Math.exp(sumOfLogs / pages.length))}`);
