// How long the viewer takes to answer on a report of 50,000 draws, from the key press to the next painted frame.
// Run `./dev build test_fixtures`, then `node bench/viewer.mjs`.
import { manyDrawsReport, writeReport } from '../tests/support/report-data.mjs';
import { launchBrowser } from '../tests/support/run.mjs';

const repeats = 15;
const url = writeReport(manyDrawsReport(50_000));
const browser = await launchBrowser(['--disable-gpu']);
const page = await browser.newPage();

async function timed(act) {
  const start = performance.now();
  await act();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return performance.now() - start;
}

async function report(name, act) {
  const times = [];
  for (let i = 0; i < repeats; i++) times.push(await timed(() => act(i)));
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${times[repeats >> 1].toFixed(0)} ms, longest ${times.at(-1).toFixed(0)} ms`);
}

const opening = await timed(() => page.goto(`${url}#panel=events`).then(() => page.waitForSelector('[role=treeitem]')));
console.log(`open: ${opening.toFixed(0)} ms`);
await report('select', (i) => page.keyboard.press(i % 2 ? 'Home' : 'End'));
await report('zoom', (i) => page.keyboard.press(i % 2 ? 's' : 'w'));
await report('search', (i) => page.fill('input', `mesh ${i}`));
await browser.close();
