import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertBetween, assertHas, median } from '../../support/live.mjs';
import { live } from './page.mjs';

const durations = ({ timing }) => timing.passes.map(({ duration }) => duration);

for (const api of ['webgpu', 'webgl2', 'webgl']) {
  test(`${api}: passes planted at 4 to 1 are timed as such, each in its own frame`, async () => {
    const frames = await live.run(async ({ createProbe, planted, runFrames }, api) => {
      const probe = createProbe({ overlay: false });
      // Long enough that a pass's fixed costs, and a moment's wait for the CPU, are small beside it.
      const { draw } = await planted(api, 300);
      return runFrames(probe, 24, (frame) => draw(frame % 2 ? [1, 4, 1, 1] : [1, 1, 4]));
    }, api);
    assert.deepEqual(
      frames.map(({ frame, passCount }) => [frame, passCount]),
      frames.map((_, index) => [index, 3 + (index % 2)]),
    );
    const ratios = frames
      .map(durations)
      .map(([, second, third], index) => (index % 2 ? second / third : third / second));
    for (const parity of [0, 1])
      assertBetween(median(ratios.filter((_, index) => index % 2 === parity)), 2.8, 5.4, 'the ratio');
    const last = frames.at(-1);
    assertHas(last, { api, presented: true, exact: true, bound: 'gpu', frameTimeMs: last.cpuTimeMs + last.gpuTimeMs });
    assertHas(last.timing, {
      supported: true,
      disjoint: false,
      gpuTimeMs: last.gpuTimeMs,
      totalGpuTime: last.gpuTimeMs,
    });
    const names =
      api === 'webgpu' ? ['offscreen', 'offscreen', 'offscreen'] : ['framebuffer 1', 'framebuffer 2', 'framebuffer 1'];
    assert.deepEqual(
      last.timing.passes.map(({ name }) => name),
      [...names, 'canvas'],
    );
    assert.deepEqual(
      last.timing.passes.map(({ durationMs }) => durationMs),
      durations(last),
    );
    assertBetween(median(frames.map(({ timing }) => timing.renderPassTime / timing.totalGpuTime)), 0.7, 1.001);
  });

  test(`${api}: a region has the script time and the passes that lie inside it`, async () => {
    const { frames, region, unknown } = await live.run(async ({ createProbe, planted, runFrames, spin }, api) => {
      const probe = createProbe({ overlay: false });
      const { draw } = await planted(api);
      const frames = await runFrames(probe, 2, () => {
        draw([1]);
        probe.beginTimingRegion('costly');
        spin(20);
        draw([2]);
        probe.endTimingRegion('costly');
        draw([1]);
      });
      return { frames, region: probe.getTimingRegion('costly'), unknown: probe.getTimingRegion('other') };
    }, api);
    assertHas(region, { count: 2, gpuDuration: durations(frames[1])[1] });
    assertBetween(region.duration, 20, frames[1].cpuTimeMs);
    assert.deepEqual(unknown, { name: 'other', count: 0 });
  });
}

test('script time before the first GPU call counts, waiting does not, and thresholds name what is over', async () => {
  const { frames, violations } = await live.run(async ({ createProbe, plantedWebGPU, runFrames, spin, sleep }) => {
    const probe = createProbe({
      overlay: false,
      thresholds: { maxFrameTimeMs: 40, maxGpuTimeMs: 1e-6, maxDrawCalls: 1 },
    });
    const violations = [];
    probe.onViolation((violation) => violations.push(violation));
    const { draw } = await plantedWebGPU(1);
    const frames = await runFrames(probe, 6, (frame) => {
      if (frame === 5) spin(60);
      draw([1]);
      return sleep(50);
    });
    return { frames, violations };
  });
  assertBetween(median(frames.map(({ cpuTimeMs }) => cpuTimeMs)), 0, 15);
  assertBetween(frames[5].cpuTimeMs, 60, 105);
  assert.equal(frames[5].bound, 'cpu');
  assert.deepEqual(
    violations.filter(({ frame }) => frame === 5).map(({ metric, value, threshold }) => [metric, value, threshold]),
    [
      ['frameTimeMs', frames[5].frameTimeMs, 40],
      ['gpuTimeMs', frames[5].gpuTimeMs, 1e-6],
    ],
  );
});

test('script that runs between submits is not GPU time', async () => {
  const frames = await live.run(async ({ createProbe, plantedWebGPU, runFrames, spin }) => {
    const probe = createProbe({ overlay: false });
    const { draw } = await plantedWebGPU(1);
    return runFrames(probe, 5, () => (draw([1]), spin(100), draw([1])));
  });
  assertBetween(median(frames.map(({ gpuTimeMs, cpuTimeMs }) => gpuTimeMs / cpuTimeMs)), 0, 0.5);
});

test("webgpu: passes that have the page's own timestamps are timed, and the page keeps its values", async () => {
  const { frame, theirs, errors } = await live.run(async ({ createProbe, plantedWebGPU, runFrames, submit }) => {
    const probe = createProbe({ overlay: false });
    const { device, draw } = await plantedWebGPU();
    const querySet = device.createQuerySet({ type: 'timestamp', count: 4 });
    const writes = [
      { beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 },
      undefined,
      { beginningOfPassWriteIndex: 2 },
      { endOfPassWriteIndex: 3 },
    ];
    const descriptorOf = (index) => ({ timestampWrites: writes[index] && { querySet, ...writes[index] } });
    const frames = await runFrames(probe, 2, () => draw([4, 1, 1, 1], descriptorOf));
    const resolved = device.createBuffer({ size: 32, usage: GPUBufferUsage.QUERY_RESOLVE });
    submit(device, (encoder) => encoder.resolveQuerySet(querySet, 0, 4, resolved, 0));
    const stamps = new BigUint64Array(await probe.readBuffer(resolved));
    return {
      frame: frames[1],
      theirs: [1, 3].map((index) => Number(stamps[index] - stamps[0]) / 1e6),
      errors: device.errors,
    };
  });
  assert.deepEqual(errors, []);
  assert.equal(durations(frame).filter((duration) => duration > 0).length, 4);
  assert.deepEqual([durations(frame)[0], frame.gpuTimeMs], theirs);
});

test("webgpu: the page's timestamps between passes, as Chromium once had them, enclose ours", async () => {
  const { frame, theirs } = await live.run(async ({ createProbe, plantedWebGPU, runFrames, submit }) => {
    const probe = createProbe({ overlay: false });
    const { device, context, pass } = await plantedWebGPU();
    const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
    const resolved = device.createBuffer({ size: 16, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC });
    const [frame] = await runFrames(probe, 1, () =>
      submit(device, (encoder) => {
        encoder.writeTimestamp(querySet, 0);
        pass(encoder, context.getCurrentTexture(), 4);
        encoder.writeTimestamp(querySet, 1);
        encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
      }),
    );
    const [start, end] = new BigInt64Array(await probe.readBuffer(resolved));
    return { frame, theirs: Number(end - start) / 1e6 };
  });
  assertBetween(frame.gpuTimeMs, 0.01, theirs);
});

test('webgpu: compute work beside an idle canvas still has frames', async () => {
  const frames = await live.run(async ({ createProbe, plantedWebGPU, particles, runFrames, until }) => {
    const probe = createProbe({ overlay: false });
    const { device, draw } = await plantedWebGPU(1);
    const { step } = particles(device);
    const frames = [];
    probe.onFrameStats((stats) => frames.push(stats));
    await runFrames(probe, 2, () => (step(), step()));
    await runFrames(probe, 1, () => draw([1]));
    step();
    await until(() => frames.length === 4);
    return frames.map(({ frame, presented, dispatches }) => [frame, presented, dispatches]);
  });
  assert.deepEqual(frames, [
    [0, false, 2],
    [1, false, 2],
    [0, true, 0],
    [1, false, 1],
  ]);
});

test('webgpu: hundreds of passes, abandoned encoders and a failed submit', async () => {
  const frames = await live.run(async ({ createProbe, plantedWebGPU, runFrames, submit }) => {
    const probe = createProbe({ overlay: false });
    const { device, draw, pass, offscreen } = await plantedWebGPU();
    const computePasses = (count) =>
      submit(device, (encoder) => Array.from({ length: count }, () => encoder.beginComputePass().end()));
    return runFrames(probe, 4, (frame) => {
      pass(device.createCommandEncoder(), offscreen, 1);
      if (frame === 0) submit(device, (encoder) => (pass(encoder, offscreen, 1), encoder.popDebugGroup()));
      for (let batch = 0; batch < frame; batch++) computePasses(800);
      draw([1]);
    });
  });
  assert.deepEqual(
    frames.map(({ timing }) => timing.passes.length),
    [1, 801, 1601, 2401],
  );
  for (const frame of frames) assertBetween(frame.gpuTimeMs, Math.max(...durations(frame)), 20_000);
});

test('webgpu: rounded, zero and negative deltas', async () => {
  await live.page.addInitScript(() => {
    // The software GPU's clock never misbehaves, so its readings are replaced, beneath the probe.
    const { getMappedRange } = GPUBuffer.prototype;
    GPUBuffer.prototype.getMappedRange = function (...args) {
      const readings = globalThis.readings?.shift();
      return readings
        ? BigUint64Array.from(readings, (tick) => BigInt(tick) * 65536n).buffer
        : getMappedRange.apply(this, args);
    };
  });
  const frames = await live.run(async ({ createProbe, plantedWebGPU, runFrames }) => {
    const probe = createProbe({ overlay: false });
    const { draw } = await plantedWebGPU(1);
    globalThis.readings = [
      [100, 100, 100, 102],
      [200, 199, 200, 201],
      [300, 301, 302, 5],
      [10, 14, 12, 15],
    ];
    return runFrames(probe, 4, () => draw([1, 1]));
  });
  const tick = 0.065536;
  assert.deepEqual(frames.map(durations), [[0, 2 * tick], [0, tick], [], [4 * tick, 0.196608]]);
  assert.deepEqual(
    frames.map(({ gpuTimeMs }) => gpuTimeMs),
    [2 * tick, tick, undefined, 0.32768],
  );
  assert.deepEqual(
    frames.map(({ timing }) => timing.disjoint),
    [false, false, true, false],
  );
});

test('webgpu: with no timestamps, or with timing off, the rest works', async () => {
  const { late, off, on, codes } = await live.run(async ({ createProbe, plantedWebGPU, runFrames }) => {
    const older = await plantedWebGPU(1);
    const probe = createProbe({ overlay: false });
    const [late] = await runFrames(
      probe,
      1,
      () => (older.device.queue.submit([older.device.createCommandEncoder().finish()]), older.draw([1, 1])),
    );
    const { draw } = await plantedWebGPU(1);
    const [on] = await runFrames(probe, 1, () => draw([1]));
    probe.setWebGPUOptions({ enableGpuTiming: false });
    const [off] = await runFrames(probe, 1, () => draw([1]));
    return { late, on, off, codes: probe.getDiagnostics().map(({ code }) => code) };
  });
  assertHas(late, {
    drawCalls: 2,
    triangles: 2,
    exact: false,
    gpuTimeMs: undefined,
    bound: undefined,
    frameTimeMs: late.cpuTimeMs,
  });
  assertHas(late.timing, { supported: false, passes: [], reason: 'the device has no "timestamp-query" feature' });
  assert.deepEqual(codes, ['attached-late', 'no-timestamps']);
  assert.ok(on.gpuTimeMs > 0);
  assertHas(off, { drawCalls: 1, gpuTimeMs: undefined });
});

for (const api of ['webgl2', 'webgl']) {
  test(`${api}: the page's own timer queries go on working, and ours stay hidden`, async () => {
    const { frame, theirs, current, error } = await live.run(async ({ createProbe, plantedWebGL, runFrames }, api) => {
      const probe = createProbe({ overlay: false });
      const { gl, draw } = plantedWebGL(api);
      const timer = gl.getExtension(api === 'webgl' ? 'EXT_disjoint_timer_query' : 'EXT_disjoint_timer_query_webgl2');
      const call = (name, ...args) =>
        api === 'webgl' ? timer[`${name.replace('Parameter', 'Object')}EXT`](...args) : gl[name](...args);
      const query = call('createQuery');
      let current;
      const [frame] = await runFrames(probe, 1, () => {
        draw([1]);
        current = call('getQuery', timer.TIME_ELAPSED_EXT, 0x8865);
        call('beginQuery', timer.TIME_ELAPSED_EXT, query);
        draw([2, 2]);
        call('endQuery', timer.TIME_ELAPSED_EXT);
        draw([1]);
      });
      return { frame, theirs: call('getQueryParameter', query, 0x8866) / 1e6, current, error: gl.getError() };
    }, api);
    assert.deepEqual([current, error, frame.drawCalls], [null, 0, 6]);
    assert.deepEqual(
      frame.timing.passes.map(({ label }) => label),
      ['canvas', 'framebuffer 1 + canvas', 'canvas'],
    );
    assert.ok(theirs > 0);
    assert.equal(durations(frame)[1], theirs);
  });

  test(`${api}: timing survives a lost context`, async () => {
    const [before, during, after] = await live.run(async ({ createProbe, plantedWebGL, runFrames, sleep }, api) => {
      const probe = createProbe({ overlay: false });
      const { gl, draw } = plantedWebGL(api);
      const loser = gl.getExtension('WEBGL_lose_context');
      gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
      const frames = await runFrames(probe, 1, () => draw([1]));
      frames.push(...(await runFrames(probe, 1, () => (draw([1, 1]), loser.loseContext(), draw([1, 1])))));
      await sleep(50);
      loser.restoreContext();
      await new Promise((resolve) => gl.canvas.addEventListener('webglcontextrestored', resolve));
      const restored = plantedWebGL(api, 40, gl);
      return [...frames, ...(await runFrames(probe, 1, () => restored.draw([1, 1])))];
    }, api);
    assert.deepEqual([during.gpuTimeMs, during.timing.disjoint], [undefined, true]);
    assert.ok(before.gpuTimeMs > 0 && after.gpuTimeMs > 0);
    assert.deepEqual([before.memoryBytes, after.memoryBytes, after.drawCalls], [24 + 2 * 65536, 24 + 2 * 65536, 2]);
  });
}

test('webgl: a disjoint result is discarded, and the page still learns of it', async () => {
  const { frames, seen } = await live.run(async ({ createProbe, plantedWebGL, runFrames }) => {
    // The software GPU is never disjoint, so the flag is raised beneath the probe. Reading it clears it.
    let disjoint = false;
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === 0x8fbb ? [disjoint, (disjoint = false)][0] : getParameter.call(this, name);
    };
    const probe = createProbe({ overlay: false });
    const { gl, draw } = plantedWebGL('webgl2');
    const frames = await runFrames(probe, 1, () => (draw([1]), (disjoint = true)));
    frames.push(...(await runFrames(probe, 1, () => draw([1]))));
    return { frames, seen: [gl.getParameter(0x8fbb), gl.getParameter(0x8fbb)] };
  });
  assertHas(frames[0].timing, { supported: true, disjoint: true, gpuTimeMs: undefined, passes: [] });
  assert.ok(frames[1].gpuTimeMs > 0);
  assert.deepEqual(seen, [true, false]);
});

test('each API counts strips, instances, bundles and extension draws', async () => {
  const [webgpu, webgl] = await live.run(async ({ createProbe, plantedWebGPU, plantedWebGL, runFrames, submit }) => {
    const probe = createProbe({ overlay: false });
    const { device, context, format, module, pipeline } = await plantedWebGPU(1);
    const fragment = { module, targets: [{ format }] };
    const strip = device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment,
      primitive: { topology: 'triangle-strip' },
    });
    const bundler = device.createRenderBundleEncoder({ colorFormats: [format] });
    bundler.setPipeline(pipeline);
    bundler.draw(6, 2);
    const bundle = bundler.finish();
    const [webgpu] = await runFrames(probe, 1, () =>
      submit(device, (encoder) => {
        const view = context.getCurrentTexture().createView();
        const pass = encoder.beginRenderPass(
          Object.freeze({ colorAttachments: new Set([{ view, loadOp: 'clear', storeOp: 'store' }]) }),
        );
        pass.executeBundles([bundle, bundle]);
        pass.setPipeline(strip);
        pass.setScissorRect(0, 0, 1, 1);
        pass.draw(5, 10);
        pass.end();
      }),
    );
    // Held, or its textures may be collected and leave the count.
    const { gl } = (globalThis.planted = plantedWebGL('webgl', 1));
    gl.bufferData(gl.ARRAY_BUFFER, 800, gl.STATIC_DRAW);
    const [webgl] = await runFrames(probe, 1, () => {
      gl.getExtension('ANGLE_instanced_arrays').drawArraysInstancedANGLE(gl.TRIANGLE_STRIP, 0, 5, 10);
      gl.getExtension('WEBGL_multi_draw').multiDrawArraysWEBGL(gl.TRIANGLES, [0, 0], 0, [99, 6, 9], 1, 2);
      gl.drawArrays(gl.LINE_LOOP, 0, 4);
    });
    return [webgpu, webgl];
  });
  assertHas(webgpu, { drawCalls: 3, triangles: 38, stateChanges: 4, exact: true });
  assertHas(webgl, { drawCalls: 3, triangles: 35, lines: 4, presented: false, memoryBytes: 800 + 2 * 65536 });
});
