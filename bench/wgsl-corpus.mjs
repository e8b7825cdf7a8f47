// Holds the WGSL front end and the counting transform against Chromium, on a folder of shaders such as test/tint of
// the google/dawn repository:
//   node bench/wgsl-corpus.mjs --folder DAWN/test/tint [--cache FILE] [--list]
// --cache keeps Chromium's verdicts between runs. --list names every disagreement.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { run } from '../tests/support/run.mjs';
import { openCompiler } from '../tests/support/wgsl-compiler.mjs';

const { values: options } = parseArgs({
  options: { folder: { type: 'string' }, cache: { type: 'string' }, list: { type: 'boolean' } },
});
if (!options.folder) throw new Error('name the shaders with --folder');

// Expected outputs are not inputs. The rest are cases that fuzzers made.
const leftOut = /\.expected\.|fuzz|vk-gl-cts|bug\/chromium/i;
const files = readdirSync(options.folder, { recursive: true })
  .filter((name) => name.endsWith('.wgsl') && !leftOut.test(name))
  .sort()
  .map((name) => join(options.folder, name));

const cache = options.cache && existsSync(options.cache) ? JSON.parse(readFileSync(options.cache, 'utf8')) : {};
const compiler = await openCompiler();

/** Chromium's error for each source, or '' where it accepts it. */
async function verdicts(sources) {
  const keys = sources.map((source) => createHash('sha1').update(compiler.version).update(source).digest('base64'));
  const unknown = keys.flatMap((key, index) => (key in cache ? [] : [index]));
  const errors = await compiler.errors(unknown.map((index) => sources[index]));
  unknown.forEach((index, place) => (cache[keys[index]] = errors[place]));
  return keys.map((key) => cache[key]);
}

const tally = { accepted: 0, weAccept: 0, countable: 0, withEntryPoints: 0, weAlsoRefuse: 0 };
const disagree = (kind, file, message) => {
  if (options.list) console.log(`${kind}\t${relative(options.folder, file)}\t${message.split('\n')[0]}`);
};

for (let first = 0; first < files.length; first += 200) {
  const batch = files.slice(first, first + 200);
  const theirs = await verdicts(batch.map((file) => readFileSync(file, 'utf8')));
  const ours = (await run(['wgsl', '--json', '--counting', ...batch])).json.files;
  const formsOf = (index) => (theirs[index] ? [] : ours[index].counting.map((form) => form.source));
  await verdicts(batch.flatMap((_, index) => formsOf(index)));
  for (const [index, file] of batch.entries()) {
    const { valid, errors, counting } = ours[index];
    if (theirs[index]) {
      if (valid) disagree('only we accept', file, theirs[index]);
      else tally.weAlsoRefuse++;
      continue;
    }
    tally.accepted++;
    if (!valid) {
      disagree('only Chromium accepts', file, `${errors[0].line}: ${errors[0].message}`);
      continue;
    }
    tally.weAccept++;
    if (counting.length > 0) tally.withEntryPoints++;
    const error = (await verdicts(formsOf(index))).find(Boolean);
    if (error) disagree('counting form refused', file, error);
    else tally.countable++;
  }
}
await compiler.close();
if (options.cache) writeFileSync(options.cache, JSON.stringify(cache));

const share = (count) => `${count} (${((100 * count) / tally.accepted).toFixed(2)}%)`;
console.log(`${files.length} files; Chromium ${compiler.version} accepts ${tally.accepted}`);
console.log(`  framescope accepts ${share(tally.weAccept)}; ${tally.withEntryPoints} of them have an entry point`);
console.log(`  Chromium accepts every counting form of ${share(tally.countable)}`);
console.log(`Of the ${files.length - tally.accepted} that Chromium refuses, framescope refuses ${tally.weAlsoRefuse}`);
