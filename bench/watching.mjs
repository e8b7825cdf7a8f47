// How much watching lengthens a page's frame interval, by the page's own clock. docs/page.md has the figures.
// usage: node bench/watching.mjs FOLDER PAIRS PAGE...
// Each page pushes to `window.spent` once a frame. It is run bare and under `profile`, in turns.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, scratch, serve, start } from '../tests/support/run.mjs';

const [folder, pairs, ...pages] = process.argv.slice(2);
/** It lies within the watch, which starts after a second and lasts four. */
const timer = `<script>
  const ends = [];
  window.spent = { push() {
    const now = performance.now();
    if (ends.push(now) && now - ends[0] < 4500 || window.told) return;
    const timed = ends.filter((end) => end - ends[0] > 2000);
    window.told = fetch('/told?' + (timed.at(-1) - timed[0]) / (timed.length - 1));
  } };
</script>`;

let hear;
const routes = { '/told': (request, response) => (hear(Number(request.url.split('?')[1])), response.end()) };
for (const path of pages.map((page) => page.split('?')[0]))
  routes[`/${path}`] = readFileSync(join(folder, path), 'utf8') + timer;
const server = await serve(folder, { routes });
const told = () => new Promise((resolve) => (hear = resolve));

async function bare(url) {
  const browser = await launchBrowser();
  const [ms] = await Promise.all([told(), (await browser.newPage()).goto(url, { waitUntil: 'commit' })]);
  await browser.close();
  return ms;
}

async function watched(url) {
  const { child, done } = start(['profile', url, '-o', join(scratch(), 'r.html')]);
  const ms = await told();
  child.kill('SIGINT');
  await done;
  return ms;
}

for (const page of pages) {
  const ratios = [];
  for (let pair = 0; pair < Number(pairs); pair++) {
    const times = new Map();
    for (const side of pair % 2 ? [bare, watched] : [watched, bare])
      times.set(side, await side(`${server.url}/${page}`));
    ratios.push(times.get(watched) / times.get(bare));
  }
  ratios.sort((a, b) => a - b);
  console.log(
    `${page}: ${ratios[ratios.length >> 1].toFixed(3)} (${ratios[0].toFixed(2)} to ${ratios.at(-1).toFixed(2)})`,
  );
}
server.close();
