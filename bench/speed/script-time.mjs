// What the probes add to the script time of a frame of 5,000 draws, and the size of its capture.
import { readFileSync, statSync } from 'node:fs';
import { capture } from '../../tests/support/captures.mjs';
import { print } from './figures.mjs';
import { captureProbe, liveProbe } from './pages.mjs';
import { EARLY_FRAME, LAST_FRAME, scriptRatios } from './script-turns.mjs';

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

function variantsFor(inspector) {
  const variants = {
    bare: {},
    counting: { script: `(${countCalls})()` },
    live: { script: liveProbe({ overlay: false }), proof: 'timed' },
    waiting: { script: captureProbe(1e9) },
    early: { script: captureProbe(EARLY_FRAME), proof: 'captured' },
    capturing: { script: captureProbe(LAST_FRAME), proof: 'captured' },
  };
  if (!inspector) return variants;
  const beforeLast = `sessionStorage.setItem('WEBGPU_INSPECTOR_CAPTURE_FRAME', '{"frame": -1}')`;
  return { ...variants, inspector: { script: readFileSync(inspector, 'utf8'), beforeLast } };
}

export default async function ({ 'many-draws': file, inspector, loads = 11 }) {
  const ratio = await scriptRatios(file, variantsFor(inspector), loads);
  print('live probe, with GPU timing', ratio('live'), { most: 1.12 });
  print('waiting to capture', ratio('waiting'), { most: 1.25 });
  print('the captured frame', ratio('capturing', 'last'), { most: 1.8 });
  print("the same, as the page's second frame", ratio('early', 'early'), { most: 1.8 });
  print('wrappers that only count', ratio('counting'));
  if (inspector) {
    print('WebGPU Inspector, idle', ratio('inspector'));
    print('WebGPU Inspector, the captured frame', ratio('inspector', 'last'));
  }
  const kilobytes = statSync((await capture(file, '--frame', 10)).file).size / 1000;
  print("the capture's size, KB", { value: kilobytes, text: kilobytes.toFixed(1) }, { most: 200 });
}
