import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertBetween } from '../../support/live.mjs';
import { longTest } from '../../support/long.mjs';
import { live } from './page.mjs';

test('dispose leaves nothing behind, even for two probes that end out of order', async () => {
  const result = await live.run(async ({ createProbe, planted, runFrames, sleep }) => {
    const owners = Object.getOwnPropertyNames(globalThis).filter((name) =>
      /^(GPU|WebGL|HTMLCanvas|Offscreen)/.test(name),
    );
    const methods = () =>
      [globalThis, ...owners.map((name) => globalThis[name].prototype ?? {})].flatMap((owner) =>
        Object.values(Object.getOwnPropertyDescriptors(owner)).map(({ value, get }) => get ?? value),
      );
    const before = methods();
    const probes = [createProbe(), createProbe()];
    const scenes = [await planted('webgpu', 1), await planted('webgl2', 1)];
    const counts = [];
    for (const { draw } of scenes) {
      const seen = await Promise.all([runFrames(probes[0], 1, () => draw([1, 1])), runFrames(probes[1], 1, () => {})]);
      counts.push(seen.map(([{ drawCalls, gpuTimeMs }]) => [drawCalls, gpuTimeMs > 0]));
    }
    let later = 0;
    probes[0].onFrameStats(() => later++);
    const hooked = methods().filter((method, index) => !Object.is(method, before[index])).length;
    for (const { draw } of scenes) draw([1]);
    for (const probe of [...probes, ...probes]) probe.dispose();
    for (const { draw } of scenes) draw([1]);
    dispatchEvent(new KeyboardEvent('keydown', { key: 'g' }));
    await sleep(600);
    const { gl } = scenes[1];
    return {
      counts,
      hooked: hooked > 100,
      left: methods().filter((method, index) => !Object.is(method, before[index])).length,
      later,
      overlay: document.querySelector('framescope-overlay'),
      errors: [...scenes[0].device.errors, gl.getError(), gl.getQuery(0x88bf, gl.CURRENT_QUERY)],
    };
  });
  const both = [
    [2, true],
    [2, true],
  ];
  assert.deepEqual(result, { counts: [both, both], hooked: true, left: 0, later: 0, overlay: null, errors: [0, null] });
});

test('a listener that throws, or a fault in the probe, does not break the frame', async () => {
  const { frames, codes, errors } = await live.run(
    async ({ createProbe, plantedWebGPU, runFrames }) => {
      const probe = createProbe({ overlay: false });
      for (const name of ['onFrameStats', 'onPipelineCreated']) probe[name](() => null.thrown);
      const { device, draw } = await plantedWebGPU(1);
      // Only the probe reads this.
      Object.defineProperty(device, 'limits', { get: () => null.thrown });
      const frames = await runFrames(
        probe,
        3,
        () => (device.createBuffer({ size: 4, usage: GPUBufferUsage.UNIFORM }).destroy(), draw([1])),
      );
      return { frames, codes: probe.getDiagnostics().map(({ code }) => code), errors: device.errors };
    },
    undefined,
    { faults: /uncaught/ },
  );
  assert.deepEqual(
    frames.map(({ drawCalls }) => drawCalls),
    [1, 1, 1],
  );
  assert.deepEqual([codes, errors], [['probe-failure'], []]);
  assert.equal(live.logs.filter((line) => line.includes('a listener threw')).length, 2);
});

test('bad options are refused before anything is hooked', async () => {
  const { messages, untouched } = await live.run(({ createProbe, createWebGLAdapter }) => {
    const { submit } = GPUQueue.prototype;
    const attempts = [
      () => createProbe({ renderer: {} }),
      () => createProbe({ adapter: 'vulkan' }),
      () => createWebGLAdapter(null),
    ];
    const messages = attempts.map((attempt) => {
      try {
        return attempt();
      } catch ({ message }) {
        return message;
      }
    });
    return { messages, untouched: submit === GPUQueue.prototype.submit };
  });
  assert.match(
    messages.join('\n'),
    /a renderer is a three.js renderer.*\n.*not "vulkan"\n.*takes a three.js WebGLRenderer/,
  );
  assert.ok(untouched);
});

test('the probe holds no object alive', async () => {
  const { alive, listed } = await live.run(async ({ createProbe, planted, particles, runFrames, sleep }) => {
    const probe = (globalThis.probe = createProbe({ webgpu: { trackCommands: true } }));
    const references = await (async () => {
      const [webgpu, webgl] = [await planted('webgpu', 1), await planted('webgl2', 1)];
      const simulation = particles(webgpu.device);
      const scene = { children: [] };
      probe.observeScene(scene);
      for (const target of [webgpu.device, webgl.gl]) probe.observeRenderer(target);
      await runFrames(probe, 2, () => (simulation.step(), webgpu.draw([1, 1])));
      await runFrames(probe, 2, () => webgl.draw([1, 1]));
      await probe.readBuffer('particleBuffer');
      document.body.replaceChildren();
      return Object.entries({ ...webgpu, ...simulation, gl: webgl.gl, scene })
        .filter(([, object]) => typeof object === 'object')
        .map(([name, object]) => [name, new WeakRef(object)]);
    })();
    const alive = () => references.filter(([, reference]) => reference.deref()).map(([name]) => name);
    for (let round = 0; round < 20 && (round < 2 || alive().length > 0); round++) {
      await sleep(50);
      await globalThis.gc({ type: 'major', execution: 'async' });
    }
    return {
      alive: alive(),
      listed: [probe.getBufferInfo(), probe.getBindGroupInfo(), probe.getPipelineStats().pipelines],
    };
  });
  assert.deepEqual(alive, []);
  assert.deepEqual(listed, [[], [], []]);
});

longTest('memory stays flat over 100,000 frames', async () => {
  await live.run(async ({ createProbe, newDevice, submit, sleep }) => {
    const probe = createProbe({ webgpu: { trackCommands: true }, thresholds: { maxCpuTimeMs: 0 } });
    const device = await newDevice();
    let reported = 0;
    probe.onFrameStats(() => reported++);
    globalThis.runUpTo = async (total) => {
      while (reported < total) {
        const goal = reported + 1000;
        for (let frame = reported; frame < goal; frame++) {
          probe.beginTimingRegion(`region ${frame}`);
          if (frame % 10 === 0) device.createBuffer({ size: 4, usage: GPUBufferUsage.UNIFORM });
          submit(device, (encoder) => frame % 10 === 0 && encoder.beginComputePass().end());
          probe.endTimingRegion(`region ${frame}`);
        }
        while (reported < goal) await sleep(1);
      }
      for (let round = 0; round < 3; round++)
        await globalThis.gc({ type: 'major', execution: 'async' }).then(() => sleep(20));
    };
  });
  const devTools = await live.page.context().newCDPSession(live.page);
  let done = 0;
  const heapAfter = async (frames) => {
    // The tables of objects that await collection never shrink, so collect at a steady pace, not when the engine likes.
    while (done < frames) await live.page.evaluate(`runUpTo(${(done += 5000)})`);
    return (await devTools.send('Runtime.getHeapUsage')).usedSize;
  };
  const early = await heapAfter(15_000);
  // Five bytes a frame would show.
  assertBetween((await heapAfter(115_000)) - early, -Infinity, 400_000, 'the growth in bytes');
});
