// Captures and verifies every page of a built collection: `node bench/samples.mjs FOLDER [NAME...]`.
// FOLDER is served as a site. A NAME is a page's path in it; with none, every sample/NAME/index.html is taken, as the
// built webgpu/webgpu-samples has them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { run, scratch, serve } from '../tests/support/run.mjs';

const [folder, ...only] = process.argv.slice(2);
if (!folder) throw new Error('usage: node bench/samples.mjs FOLDER [NAME...]');
const names = only.length
  ? only
  : readdirSync(join(folder, 'sample')).filter((name) => existsSync(join(folder, 'sample', name, 'index.html')));
const server = await serve(folder);
const file = join(scratch(), 'sample.fscope');
const lastLines = ({ stderr }) => stderr.slice(stderr.indexOf('framescope:')).trim().replaceAll('\n', ' | ');

async function outcomeOf(name) {
  const options = { timeout: 900_000 };
  const captured = await run(
    ['capture', `${server.url}/${name.includes('.html') ? name : `sample/${name}/`}`, '-o', file, '--json'],
    options,
  );
  if (captured.status !== 0) return `not captured: ${lastLines(captured)}`;
  const replayed = await run(['replay', file, '--verify', '--json'], options);
  if (!replayed.json) return `not replayed: ${lastLines(replayed)}`;
  const [first] = replayed.json.differences;
  if (first)
    return `different: ${first.name}, ${first.differing} of ${first.total}${first.unrepeatable ? ', and from run to run' : ''}`;
  return `identical: ${replayed.json.compared} resources, ${captured.json.counts.draws} draws ${captured.json.notes.join(' | ')}`;
}

let identical = 0;
for (const name of names) {
  const outcome = await outcomeOf(name);
  identical += outcome.startsWith('identical');
  console.log(name.padEnd(44), outcome);
}
console.log(`${identical} of ${names.length} replay identically`);
server.close();
