// How often `profile` gives each page its right first finding, and its cured form not. docs/page.md has the figures.
// usage: node bench/causes.mjs FOLDER CASES.json [RUNS] [OPTION...]
// FOLDER is served. CASES.json lists [page, kind, curedPage]; the options are passed to `profile`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, scratch, serve } from '../tests/support/run.mjs';

const [folder, list, runs = 10, ...options] = process.argv.slice(2);
const server = await serve(folder);

async function findingsOf(page) {
  const { json, stderr } = await run([
    'profile',
    `${server.url}/${page}`,
    '-o',
    join(scratch(), 'r.html'),
    '--json',
    ...options,
  ]);
  return json?.findings ?? [{ kind: `failed: ${stderr.trim().split('\n').at(-1)}` }];
}

for (const [page, kind, cured] of JSON.parse(readFileSync(list, 'utf8'))) {
  const wrong = [];
  for (let index = 0; index < Number(runs); index++) {
    const [first] = await findingsOf(page);
    if (first?.kind !== kind) wrong.push(`${first?.kind}: ${first?.text}`);
  }
  const kinds = cured ? (await findingsOf(cured)).map((each) => (each.minor ? `(${each.kind})` : each.kind)) : [];
  console.log(
    `${page}: ${kind} first in ${runs - wrong.length} of ${runs}${cured ? `; cured: ${kinds.join(' ') || 'nothing'}` : ''}`,
  );
  for (const line of wrong) console.log(`  ${line}`);
}
server.close();
