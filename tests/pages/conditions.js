// `?hitch=MS` spins on the clock in every 20th frame, and `?leak` keeps a buffer in each.
import { beginPass, configure, coverPipeline, openDevice, option, submit } from './kit.js';

export async function run(canvas, more) {
  const device = await openDevice();
  const context = configure(device, canvas);
  const pipeline = coverPipeline(device, '@fragment fn main() -> @location(0) vec4f { return vec4(1); }');
  const kept = [];
  let [frame, last] = [0, 0];
  requestAnimationFrame(function stutterAndDraw(tick) {
    for (const end = performance.now() + (++frame % 20 ? 0 : option('hitch', 0)); performance.now() < end;);
    if (option('leak')) kept.push(device.createBuffer({ label: '<b>|`@all`', size: 4, usage: GPUBufferUsage.UNIFORM }));
    const clocks = [tick, performance.now(), Date.now(), new Date().getTime()];
    const random = [Math.random(), ...crypto.getRandomValues(new Uint32Array(1))];
    const label = JSON.stringify({ frame, clocks, random, stepMs: tick - last, ...more?.() });
    last = tick;
    submit(device, (encoder) => {
      const pass = beginPass(encoder, context.getCurrentTexture(), { label });
      pass.setPipeline(pipeline);
      pass.draw(6, 5);
      pass.end();
    });
    requestAnimationFrame(stutterAndDraw);
  });
}

if (!globalThis.document) addEventListener('message', ({ data }) => run(data));
