// What the benchmarks that run in a page share.
import { readFileSync } from 'node:fs';
import { root, serve } from '../../tests/support/run.mjs';

const built = (name) => readFileSync(`${root}/build/web/${name}`, 'utf8');

/** Sets `timed` once a frame has its GPU time. */
export const liveProbe = (settings) => `${built('framescope.js')}
  framescope.createProbe(${JSON.stringify(settings)}).onFrameStats((stats) => (globalThis.timed ||= stats.gpuTimeMs > 0));`;

const visit = { webgpu: true, webgl: true, holds: true, hiddenWgslFeatures: [] };

/** As `framescope capture --frame N` injects it. Sets `captured` once it has the frame. */
export const captureProbe = (frame) => `
  globalThis.__framescopeSend = (text) => (globalThis.captured ||= JSON.parse(text).type === 'captured');
  ((framescopeSettings) => {${built('capture-probe.js')}})(${JSON.stringify({ frame, afterMs: 0, frames: 1, unitSubmits: 1, visit })});`;

/** Isolation gives performance.now() its finer steps. */
export const serveIsolated = (routes) =>
  serve(root, {
    routes,
    headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
  });

/** Gives every variant `rounds` turns, in an order that rotates. The result has a list for each variant's name. */
export async function inTurns(variants, rounds, sample) {
  const order = Object.entries(variants);
  const results = Object.fromEntries(order.map(([name]) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, variant] of order) results[name].push(await sample(variant));
    order.push(order.shift());
  }
  return results;
}
