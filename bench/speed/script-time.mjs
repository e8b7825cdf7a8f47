// What the probes add to the script time of a frame of 5,000 draws, and the size of its capture.
// Under ?manual the page must define `measure(n)`, which draws n frames and gives their script times.
import { readFileSync, statSync } from 'node:fs';
import { capture } from '../../tests/support/captures.mjs';
import { median } from '../../tests/support/live.mjs';
import { launchBrowser } from '../../tests/support/run.mjs';
import { pairedRatio, print } from './figures.mjs';
import { captureProbe, inTurns, liveProbe, serveIsolated } from './pages.mjs';

const [WARM_UP, ROUNDS, FRAMES] = [20, 6, 4];
/** The probe records from three frames ahead. */
const LAST_FRAMES = 4;

/** Runs in the page: the least that any probe must do. */
function countCalls() {
  let calls = 0;
  for (const { prototype } of [GPURenderPassEncoder, GPUQueue]) {
    for (const [name, { value: inner }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof inner !== 'function' || name === 'constructor') continue;
      prototype[name] = function (...args) {
        calls++;
        return inner.apply(this, args);
      };
    }
  }
  globalThis.calls = () => calls;
}

/** `proof` is a global that shows that the variant did its work. */
function variantsFor(inspector) {
  const variants = {
    bare: {},
    counting: { script: `(${countCalls})()` },
    live: { script: liveProbe({ overlay: false }), proof: 'timed' },
    waiting: { script: captureProbe(1e9) },
    capturing: { script: captureProbe(WARM_UP + ROUNDS * FRAMES + LAST_FRAMES - 1), proof: 'captured' },
  };
  if (!inspector) return variants;
  const beforeLast = `sessionStorage.setItem('WEBGPU_INSPECTOR_CAPTURE_FRAME', '{"frame": -1}')`;
  return { ...variants, inspector: { script: readFileSync(inspector, 'utf8'), beforeLast } };
}

/** Opens every variant, and gives the script times of their turns and of each one's last frame. */
async function measureLoad(browser, url, variants) {
  const pages = {};
  for (const [name, { script }] of Object.entries(variants)) {
    const page = (pages[name] = await browser.newPage());
    if (script) await page.addInitScript(script);
    await page.goto(url);
    await page.waitForFunction('globalThis.measure');
    await page.evaluate(`measure(${WARM_UP})`);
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
  return { usual, last };
}

export default async function ({ 'many-draws': file, inspector, loads = 11 }) {
  const server = await serveIsolated({ '/page.html': readFileSync(file) });
  const browser = await launchBrowser();
  // A frame is captured once in a page's life, when the code that records it is cold, so that takes many loads.
  const results = [];
  while (results.length < Number(loads))
    results.push(await measureLoad(browser, `${server.url}/page.html?manual`, variantsFor(inspector)));
  await browser.close();

  const of = (name, figure) => results.flatMap((result) => result[figure][name]);
  const ratio = (name, figure = 'usual') => pairedRatio(of(name, figure), of('bare', figure));
  print('bare frame', { text: `${median(of('bare', 'usual')).toFixed(2)} ms` });
  print('live probe, with GPU timing', ratio('live'), { most: 1.25 });
  print('waiting to capture', ratio('waiting'), { most: 1.25 });
  print('the captured frame', ratio('capturing', 'last'), { most: 2.5 });
  print('wrappers that only count', ratio('counting'));
  if (inspector) {
    print('WebGPU Inspector, idle', ratio('inspector'));
    print('WebGPU Inspector, the captured frame', ratio('inspector', 'last'));
  }
  const kilobytes = statSync((await capture(file, '--frame', 10)).file).size / 1000;
  print("the capture's size, KB", { value: kilobytes, text: kilobytes.toFixed(1) }, { most: 200 });
}
