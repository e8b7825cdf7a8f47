// What the probes add to the script time of a frame of 5,000 draws, and the size of its capture.
// Under ?manual the page must define `measure(n)`, which draws n frames and gives their script times.
import { readFileSync, statSync } from 'node:fs';
import { capture } from '../../tests/support/captures.mjs';
import { median } from '../../tests/support/live.mjs';
import { launchBrowser } from '../../tests/support/run.mjs';
import { pairedRatio, print } from './figures.mjs';
import { captureProbe, inTurns, liveProbe, serveIsolated } from './pages.mjs';

const WARM_UP = 25;
const FRAMES = 15;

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

/** A variant gives the script time of its usual frame, and of the one frame after those, which some of them capture. */
function variantsFor(inspector) {
  const variants = {
    bare: {},
    counting: { script: `(${countCalls})()` },
    live: { script: liveProbe({ overlay: false }), proof: 'timed' },
    waiting: { script: captureProbe(1e9) },
    capturing: { script: captureProbe(WARM_UP + FRAMES), proof: 'captured' },
  };
  if (!inspector) return variants;
  const beforeLast = `sessionStorage.setItem('WEBGPU_INSPECTOR_CAPTURE_FRAME', '{"frame": -1}')`;
  return { ...variants, inspector: { script: readFileSync(inspector, 'utf8'), beforeLast } };
}

export default async function ({ 'many-draws': file, inspector, loads = 15 }) {
  const server = await serveIsolated({ '/page.html': readFileSync(file) });
  const browser = await launchBrowser();
  // A frame is captured once in a page's life, when the code that records it is cold, so each sample is a new load.
  const results = await inTurns(variantsFor(inspector), Number(loads), async ({ script, proof, beforeLast = '' }) => {
    const page = await browser.newPage();
    if (script) await page.addInitScript(script);
    await page.goto(`${server.url}/page.html?manual`);
    await page.waitForFunction('globalThis.measure');
    const frames = await page.evaluate(`(async () => {
      const usual = (await measure(${WARM_UP + FRAMES})).slice(${WARM_UP});
      ${beforeLast};
      return { usual, last: (await measure(1))[0] };
    })()`);
    if (proof) await page.waitForFunction(`globalThis.${proof}`);
    await page.close();
    return { usual: median(frames.usual), last: frames.last };
  });
  await browser.close();

  const of = (name, figure) => results[name].map((result) => result[figure]);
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
