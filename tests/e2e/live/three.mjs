import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas } from '../../support/live.mjs';
import { live } from './page.mjs';

for (const [kind, api, type] of [
  ['webgl', 'webgl2', 'webgl'],
  ['webgpu', 'webgpu', 'webgpu'],
  ['fallback', 'webgl2', 'webgl'],
]) {
  test(`${kind}: counts equal three.js's own`, async () => {
    const result = await live.run(async ({ createProbe, threeScene, runFrames, plantedWebGL }, kind) => {
      const probe = createProbe({ appName: 'Test', overlay: false });
      const { renderer, scene, render } = await threeScene(kind);
      probe.observeRenderer(renderer);
      probe.observeScene(scene);
      await renderer.init?.();
      const unobserved = plantedWebGL('webgl2', 1);
      const own = [];
      const frames = await runFrames(probe, 4, () => (own.push(render()), unobserved.draw([1])));
      const type = [probe.getAdapterType(), probe.isWebGPU()];
      return {
        frames,
        own,
        type,
        scene: probe.getSceneStats(),
        diagnostics: probe.getDiagnostics(),
        migration: probe.getWebGPUMigrationReport(),
      };
    }, kind);
    // The solids alone have 12 + 7 × 80 triangles, and are drawn for the shadow too.
    assert.ok(result.own[3].triangles >= 1144);
    for (const frame of [2, 3]) assertHas(result.frames[frame], { api, exact: true, ...result.own[frame] });
    assert.ok(result.frames[3].gpuTimeMs > 0 && result.frames[3].stateChanges > 0);
    assert.deepEqual(result.type, [type, type === 'webgpu']);
    assert.deepEqual(result.scene, { objects: 6, meshes: 2, lights: 1 });
    assert.deepEqual(result.diagnostics, []);
    // Its shaders mention gl_FragDepth and gl_DrawID only in branches that are not taken.
    assert.deepEqual(
      result.migration.issues.filter(({ feature }) => /FragDepth|DrawID/.test(feature)),
      [],
    );
  });
}

test('a WebGPURenderer that is initialised already is timed, and the probe says what it missed', async () => {
  const result = await live.run(async ({ createProbe, threeScene, runFrames }) => {
    const { renderer, render } = await threeScene('webgpu');
    await renderer.init();
    const webgpu = { trackComputeShaders: true, trackBuffers: true, enableGpuTiming: true, timestampQueries: true };
    const probe = createProbe({ appName: 'Test', renderer, adapter: 'webgpu', webgpu });
    const {
      maxBufferSize,
      maxComputeWorkgroupSizeX: maxComputeWorkgroupSize,
      maxBindGroups,
    } = renderer.backend.device.limits;
    const atOnce = {
      type: probe.getAdapterType(),
      timing: probe.getGPUTiming(),
      compute: probe.getComputeStats(),
      capabilities: probe.getCapabilities(),
    };
    let own;
    const frames = await runFrames(probe, 3, () => (own = render()));
    return {
      atOnce,
      own,
      frames,
      limits: { maxBufferSize, maxComputeWorkgroupSize, maxBindGroups },
      diagnostics: probe.getDiagnostics(),
    };
  });
  assert.equal(result.atOnce.type, 'webgpu');
  assertHas(result.atOnce.timing, { supported: true, passes: [], totalGpuTime: undefined });
  assertHas(result.atOnce.compute, { shaderCount: 0, totalDispatches: 0, totalInvocations: 0, averageTime: undefined });
  assertHas(result.atOnce.capabilities, result.limits);
  assertHas(result.frames[2], { frame: 2, ...result.own });
  assert.equal(result.frames[2].timing.passes.at(-1).label, 'canvas');
  assert.match(result.diagnostics[0].message, /older than the probe, which missed the shaders, pipelines/);
});

test('a WebGLRenderer that has drawn already follows its adapter', async () => {
  const { on, off, own, notes, type } = await live.run(
    async ({ createProbe, createWebGLAdapter, threeScene, runFrames }) => {
      const { renderer, render } = await threeScene('webgl');
      const own = render();
      createWebGLAdapter(renderer, { gpuTiming: true });
      const probe = createProbe({ appName: 'Test', renderer });
      const [on] = await runFrames(probe, 1, render);
      createWebGLAdapter(renderer, { gpuTiming: false });
      const [off] = await runFrames(probe, 1, render);
      return { on, off, own, notes: probe.getWebGPUMigrationReport().notes, type: probe.getAdapterType() };
    },
  );
  assertHas(on, own);
  assert.ok(on.gpuTimeMs > 0);
  assertHas(off, { ...own, gpuTimeMs: undefined });
  assert.equal(type, 'webgl');
  assert.match(notes[0], /older than the probe/);
});
