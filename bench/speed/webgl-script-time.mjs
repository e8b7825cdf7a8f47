// What the capture probe adds to the script time of a WebGL frame of 5,000 draws.
import { readFileSync } from 'node:fs';
import { root } from '../../tests/support/run.mjs';
import { print } from './figures.mjs';
import { captureProbe } from './pages.mjs';
import { LAST_FRAME, scriptRatios } from './script-turns.mjs';

/** As its browser extension has it: watching every canvas from the start, with no view of the results. */
const spectorVariant = (file) => ({
  // It needs the document's head, and an observer hears of that before the page's first script runs.
  script: `new MutationObserver((_, observer) => {
    if (!document.head) return;
    observer.disconnect();
    ${readFileSync(file, 'utf8')}
    globalThis.spector = new SPECTOR.Spector();
    spector.spyCanvases();
    spector.onCapture.add(({ commands }) => (globalThis.captured = commands.length));
  }).observe(document, { childList: true, subtree: true });`,
  // Its quick capture, which takes no picture after each draw.
  beforeLast: `spector.captureCanvas(document.querySelector('canvas'), 0, true)`,
  proof: 'captured',
});

export default async function ({ spector, loads = 11 }) {
  const variants = {
    bare: {},
    waiting: { script: captureProbe(1e9) },
    capturing: { script: captureProbe(LAST_FRAME), proof: 'captured' },
    ...(spector && { spector: spectorVariant(spector) }),
  };
  const ratio = await scriptRatios(`${root}/bench/pages/many-draws-webgl.html`, variants, loads);
  print('waiting to capture', ratio('waiting'), { most: 1.3 });
  print('the captured frame', ratio('capturing', 'last'), { most: 3 });
  if (!spector) return;
  print('Spector.js, waiting', ratio('spector'));
  print('Spector.js, the captured frame', ratio('spector', 'last'));
}
