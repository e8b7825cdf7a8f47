// What the live probe adds to the whole frame of a three.js scene, on both renderers, beside stats-gl.
import { blankPage, median } from '../../tests/support/live.mjs';
import { launchBrowser } from '../../tests/support/run.mjs';
import { pairedRatio, print } from './figures.mjs';
import { inTurns, liveProbe, serveIsolated } from './pages.mjs';

const [WARM_UP, FRAMES, ROUNDS] = [15, 4, 12];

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
    await new Promise(requestAnimationFrame);
    const begun = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      if (frame > 0) await new Promise(requestAnimationFrame);
      scene.rotation.z += 0.01;
      renderer.render(scene, camera);
      if (stats && !gl) void renderer.resolveTimestampsAsync();
      stats?.update();
    }
    await finished();
    return (performance.now() - begun) / frames;
  };
}

export default async function ({ loads = 4 }) {
  const server = await serveIsolated({ '/blank.html': blankPage });
  const browser = await launchBrowser();
  const variants = {
    bare: {},
    'bare again': {},
    probe: { script: liveProbe({ overlay: false }) },
    'probe and overlay': { script: liveProbe({}) },
    'stats-gl': { statsGl: true },
  };
  async function open(api, { script, statsGl }) {
    const page = await browser.newPage({ viewport: { width: 900, height: 400 } });
    if (script) await page.addInitScript(script);
    await page.goto(`${server.url}/blank.html`);
    await page.evaluate(threeScene, { api, statsGl });
    await page.evaluate(`sample(${WARM_UP})`);
    if (script) await page.waitForFunction('globalThis.timed');
    return page;
  }

  for (const api of ['webgpu', 'webgl']) {
    const runs = [];
    // Each load of a page is compiled a little differently.
    for (let load = 0; load < Number(loads); load++) {
      const pages = {};
      for (const [name, variant] of Object.entries(variants)) pages[name] = await open(api, variant);
      runs.push(await inTurns(pages, ROUNDS, (page) => page.evaluate(`sample(${FRAMES})`)));
      for (const page of Object.values(pages)) await page.close();
    }
    const of = (name) => runs.flatMap((run) => run[name]);
    print(`${api}: bare frame`, { text: `${median(of('bare')).toFixed(1)} ms` });
    for (const name of Object.keys(variants).slice(1))
      print(`${api}: ${name}`, pairedRatio(of(name), of('bare')), name === 'probe' ? { most: 1.02 } : {});
  }
  await browser.close();
}
