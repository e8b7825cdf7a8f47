// Measures a page's script time under several injected scripts. Under ?manual the page must define `measure(n)`, which
// draws n frames and gives their script times.
import { readFileSync } from 'node:fs';
import { median } from '../../tests/support/live.mjs';
import { launchBrowser } from '../../tests/support/run.mjs';
import { pairedRatio, print } from './figures.mjs';
import { inTurns, serveIsolated } from './pages.mjs';

const [WARM_UP, ROUNDS, FRAMES] = [20, 6, 4];
/** The probe records from three frames ahead. */
const LAST_FRAMES = 4;
export const EARLY_FRAME = 1;
export const LAST_FRAME = WARM_UP + ROUNDS * FRAMES + LAST_FRAMES - 1;

/** Opens every variant, and gives the script times of their turns and of each one's last frame. */
async function measureLoad(browser, url, variants) {
  const [pages, early] = [{}, {}];
  for (const [name, { script }] of Object.entries(variants)) {
    const page = (pages[name] = await browser.newPage());
    if (script) await page.addInitScript(script);
    await page.goto(url);
    await page.waitForFunction('globalThis.measure');
    early[name] = (await page.evaluate(`measure(${WARM_UP})`))[EARLY_FRAME];
  }
  // The first frame of a turn finds cold caches.
  const usual = await inTurns(pages, ROUNDS, async (page) =>
    median((await page.evaluate(`measure(${FRAMES})`)).slice(1)),
  );
  const last = {};
  for (const [name, { proof, beforeLast = '' }] of Object.entries(variants)) {
    last[name] = await pages[name].evaluate(
      `measure(${LAST_FRAMES - 1}).then(() => { ${beforeLast}; return measure(1) })`,
    );
    if (proof) await pages[name].waitForFunction(`globalThis.${proof}`);
  }
  for (const page of Object.values(pages)) await page.context().close();
  return { usual, last, early };
}

/**
 * A variant has a `script`, code to run `beforeLast` frame, and a `proof`: a global that shows that it did its work.
 * Gives `ratio(name, figure)`, which is to the variant named bare, of the 'usual' frames, the 'early' one or the 'last'.
 */
export async function scriptRatios(file, variants, loads) {
  const server = await serveIsolated({ '/page.html': readFileSync(file) });
  const browser = await launchBrowser();
  // A frame is captured once in a page's life, when the code that records it is cold, so that takes many loads.
  const results = [];
  while (results.length < Number(loads))
    results.push(await measureLoad(browser, `${server.url}/page.html?manual`, variants));
  await browser.close();

  const of = (name, figure) => results.flatMap((result) => result[figure][name]);
  print('bare frame', { text: `${median(of('bare', 'usual')).toFixed(2)} ms` });
  return (name, figure = 'usual') => pairedRatio(of(name, figure), of('bare', figure));
}
