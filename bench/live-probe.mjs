// What the live probe costs, as ratios to the bare page. Each variant has a page of its own, and they take turns.
// Run `./dev build`, then `node bench/live-probe.mjs [--many-draws PAGE.html] [--only NAME] [--loads N] [--rounds N]`.
// PAGE.html must, under ?manual, define `measure(n)`, which gives the script times of n frames.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { blankPage, median } from '../tests/support/live.mjs';
import { launchBrowser, root, serve } from '../tests/support/run.mjs';

const text = { type: 'string' };
const { values: options } = parseArgs({ options: { 'many-draws': text, only: text, loads: text, rounds: text } });
const [loads, rounds] = [Number(options.loads ?? 4), Number(options.rounds ?? 12)];

const probe = (settings) => `${readFileSync(`${root}/build/web/framescope.js`, 'utf8')}
  framescope.createProbe(${JSON.stringify(settings)}).onFrameStats((stats) => (globalThis.timed ||= stats.gpuTimeMs > 0));`;

/** Runs in the page: 400 lit meshes with a shadow. A frame's time is by the wall clock, until the GPU has finished. */
async function threeScene({ api, statsGl }) {
  const THREE = await import(api === 'webgl' ? 'three' : 'three/webgpu');
  const renderer = api === 'webgl' ? new THREE.WebGLRenderer() : new THREE.WebGPURenderer();
  document.body.append(renderer.domElement);
  renderer.setSize(480, 270);
  renderer.shadowMap.enabled = true;
  let stats;
  if (statsGl) {
    const { default: Stats } = await import('/node_modules/stats-gl/dist/main.js');
    stats = new Stats({ trackGPU: true });
    document.body.append(stats.dom);
    await stats.init(renderer);
  }
  await renderer.init?.();
  const light = new THREE.DirectionalLight().translateZ(5);
  light.castShadow = true;
  const scene = new THREE.Scene().add(light);
  const geometry = new THREE.SphereGeometry(0.25, 8, 6);
  for (let index = 0; index < 400; index++) {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: index * 40_000 }));
    mesh.position.set((index % 20) * 0.4 - 4, Math.floor(index / 20) * 0.3 - 3, index % 3);
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
  }
  const camera = new THREE.PerspectiveCamera(50, 16 / 9).translateZ(9);
  const gl = api === 'webgl' && renderer.getContext();
  const finished = () =>
    gl
      ? gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
      : renderer.backend.device.queue.onSubmittedWorkDone();
  globalThis.sample = async (frames) => {
    const script = [];
    await new Promise(requestAnimationFrame);
    const begun = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      if (frame > 0) await new Promise(requestAnimationFrame);
      const start = performance.now();
      scene.rotation.z += 0.01;
      renderer.render(scene, camera);
      if (stats && !gl) void renderer.resolveTimestampsAsync();
      stats?.update();
      script.push(performance.now() - start);
    }
    await finished();
    return { 'whole frame': [(performance.now() - begun) / frames], script };
  };
}

const probeVariants = {
  bare: {},
  'bare again': {},
  probe: { inject: probe({ overlay: false }) },
  'probe and overlay': { inject: probe({}) },
};
const workloads = ['webgpu', 'webgl'].map((api) => ({
  name: `three-${api}`,
  path: '/blank.html',
  frames: 4,
  warmUp: 15,
  variants: { ...probeVariants, 'stats-gl': { statsGl: true } },
  prepare: (page, { statsGl }) => page.evaluate(threeScene, { api, statsGl }),
}));
const routes = { '/blank.html': blankPage };
if (options['many-draws']) {
  routes['/many-draws.html'] = readFileSync(options['many-draws']);
  const prepare = async (page) => {
    await page.waitForFunction('globalThis.measure');
    await page.evaluate('globalThis.sample = async (frames) => ({ script: await measure(frames) }), 0');
  };
  workloads.unshift({
    name: 'many-draws',
    path: '/many-draws.html?manual',
    frames: 3,
    warmUp: 8,
    variants: probeVariants,
    prepare,
  });
}

// Isolation gives performance.now() its finer steps.
const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const server = await serve(root, { headers, routes });
const browser = await launchBrowser();
const browserTools = await browser.newBrowserCDPSession();

async function open({ path, prepare, warmUp }, variant) {
  const page = await browser.newPage({ viewport: { width: 900, height: 400 } });
  if (variant.inject) await page.addInitScript(variant.inject);
  await page.goto(server.url + path);
  await prepare(page, variant);
  await page.evaluate(`sample(${warmUp})`);
  if (variant.inject) await page.waitForFunction('globalThis.timed');
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  return { page, devTools };
}

/** Time on a processor, which unlike the wall clock leaves out waiting for other programs. */
async function processorMs(devTools) {
  const { metrics } = await devTools.send('Performance.getMetrics');
  const { processInfo } = await browserTools.send('SystemInfo.getProcessInfo');
  const all = processInfo.reduce((total, { cpuTime }) => total + cpuTime, 0);
  return [1000 * metrics.find(({ name }) => name === 'TaskDuration').value, 1000 * all];
}

async function sample({ page, devTools }, frames) {
  const before = await processorMs(devTools);
  const figures = await page.evaluate(`sample(${frames})`);
  const [main, all] = (await processorMs(devTools)).map((ms, index) => (ms - before[index]) / frames);
  return { ...figures, 'main thread busy': [main], 'all processes busy': [all] };
}

/** For each round, each variant's figures. Pages are loaded afresh several times, since each is compiled differently. */
async function measure(workload) {
  const results = [];
  for (let load = 0; load < loads; load++) {
    const pages = [];
    for (const [name, variant] of Object.entries(workload.variants)) pages.push([name, await open(workload, variant)]);
    for (let round = 0; round < rounds; round++) {
      const result = {};
      for (const [name, page] of pages) result[name] = await sample(page, workload.frames);
      results.push(result);
      pages.push(pages.shift());
    }
    for (const [, { page }] of pages) await page.close();
  }
  return results;
}

function ratioText(ratios) {
  const sorted = [...ratios].sort((a, b) => a - b);
  const outside = Math.max(0, Math.floor(sorted.length / 2 - 0.98 * Math.sqrt(sorted.length)) - 1);
  return `${median(sorted).toFixed(3)}× (${sorted[outside].toFixed(3)} to ${sorted.at(-1 - outside).toFixed(3)})`;
}

for (const workload of workloads.filter(({ name }) => name.includes(options.only ?? ''))) {
  const results = await measure(workload);
  for (const figure of Object.keys(results[0].bare)) {
    const times = (name) => results.map((result) => median(result[name][figure]));
    // Other programs only ever add time, so on a busy machine the fastest samples say more than the median.
    const fastest = (name) => {
      const sorted = results.flatMap((result) => result[name][figure]).sort((a, b) => a - b);
      return sorted[Math.floor(sorted.length / 10)];
    };
    const bare = times('bare');
    console.log(`${workload.name}, ${figure}: bare ${median(bare).toFixed(2)} ms`);
    for (const name of Object.keys(workload.variants).slice(1)) {
      const paired = ratioText(times(name).map((time, round) => time / bare[round]));
      console.log(`  ${name.padEnd(18)} ${paired}; fastest tenth ${(fastest(name) / fastest('bare')).toFixed(3)}×`);
    }
  }
}
await browser.close();
