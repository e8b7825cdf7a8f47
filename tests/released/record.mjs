// Pins a release: `FRAMESCOPE_PROGRAM=PATH node tests/released/record.mjs [CASE...]`, and then `./dev format`.
import { withBrowser, withoutBrowser } from './cases.mjs';
import { record } from './pins.mjs';

// Pins that came from the build under test would prove nothing.
if (!process.env.FRAMESCOPE_PROGRAM) throw new Error('set FRAMESCOPE_PROGRAM to the released program');

const cases = { ...withoutBrowser, ...withBrowser };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases)) {
  await record(name, cases[name]);
  console.log(`pinned ${name}`);
}
