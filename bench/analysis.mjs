// The proofs of docs/analysis.md and docs/compare.md, on tests/pages/bounds.html.
//   node bench/analysis.mjs [bounds] [savings] [busy] [--runs N] [--budget SECONDS]
import { spawn } from 'node:child_process';
import { parseArgs } from 'node:util';
import { capture } from '../tests/support/captures.mjs';
import { page, runOk, serve } from '../tests/support/run.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '10' }, budget: { type: 'string', default: '30' } },
});
const runs = Number(values.runs);
const server = await serve(page(''));
const captureWith = async (query) => (await capture(`${server.url}/bounds.html?${query}`, '--frame', 1)).file;
const measure = async (...args) =>
  (await runOk([...args, '--budget', values.budget, '--json'], { timeout: 600_000 })).json;
const named = ({ events }, name) => events.find((event) => event.kind !== 'pass' && event.name === name);
const plain = await captureWith('');

async function bounds() {
  const planted = { simulate: 'compute', smoke: 'bandwidth', terrain: 'texture', clouds: 'fragment', crowd: 'vertex' };
  const right = Object.fromEntries(Object.keys(planted).map((name) => [name, 0]));
  for (let run = 0; run < runs; run++) {
    const analysis = await measure('analyze', plain);
    for (const [name, bound] of Object.entries(planted)) {
      const found = named(analysis, name).bound;
      right[name] += found === bound;
      if (found !== bound) console.log(`run ${run + 1}: ${name} came out as ${found}`);
    }
  }
  console.log(`Right bound, of ${runs} runs:`, right);
  return Object.values(right).every((count) => count === runs);
}

const percent = (ratio) => `${(100 * (1 - ratio)).toFixed(1)}%`;
const saving = ({ ratio, low, high }) => `${percent(ratio)} (${percent(high)} to ${percent(low)})`;

/** As shares of the draw's time, since the machine's speed changes between two commands. */
async function savings() {
  const changes = [
    ['terrain', 'filter-point', 'point=1'],
    ['terrain', 'mipmaps', 'mips=1'],
    ['smoke', 'msaa-off', 'samples=1'],
  ];
  const analysis = await measure('analyze', plain, ...changes.flatMap(([, experiment]) => ['--only', experiment]));
  let close = true;
  for (const [draw, experiment, query] of changes) {
    const predicted = named(analysis, draw).variants[experiment];
    const actual = named(await measure('compare', plain, await captureWith(query)), draw);
    console.log(
      `${experiment} on ${draw}: predicted to save ${saving(predicted)}, and in the source saves ${saving(actual)}`,
    );
    close &&= Math.abs(predicted.ratio - actual.ratio) <= 0.2 * Math.abs(1 - actual.ratio);
  }
  return close;
}

async function busy() {
  const [alone, slower] = [await captureWith('alone=1'), await captureWith('alone=1&rounds=110')];
  const rival = spawn(process.execPath, ['-e', 'for (;;);'], { stdio: 'ignore' });
  process.on('exit', () => rival.kill());
  let [cells, flagged, found] = [0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const same = await measure('compare', plain, plain);
    for (const cell of [same, ...same.events].filter(({ ratio }) => ratio)) {
      cells++;
      flagged += cell.significant;
    }
    const { significant, ratio } = await measure('compare', alone, slower);
    found += significant && ratio > 1;
    console.log(
      `run ${run + 1}: ${flagged} of ${cells} cells flagged against itself; 10% more work found ${found} times (${ratio.toFixed(3)})`,
    );
  }
  rival.kill();
  return flagged <= 0.02 * cells && found >= 0.9 * runs;
}

const proofs = { bounds, savings, busy };
for (const name of positionals.length > 0 ? positionals : Object.keys(proofs)) {
  const held = await proofs[name]();
  console.log(`${name}: ${held ? 'holds' : 'FAILS'}`);
  if (!held) process.exitCode = 1;
}
server.close();
