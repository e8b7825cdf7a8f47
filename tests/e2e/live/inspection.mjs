import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas } from '../../support/live.mjs';
import { live } from './page.mjs';

test('compute statistics, with overrides and an indirect dispatch, and the dispatch log', async () => {
  const { simple, mixed, timing } = await live.run(async ({ createProbe, newDevice, particles, runFrames, submit }) => {
    const probe = createProbe({ overlay: false });
    const device = await newDevice();
    const simulation = particles(device);
    probe.setWebGPUOptions({ validateComputeShaders: true, logDispatchCalls: true });
    const [{ timing }] = await runFrames(probe, 1, () => simulation.step());
    const simple = probe.getComputeStats();
    const code = '@id(7) override width = 4; @compute @workgroup_size(width, 2) fn main() {}';
    const compute = { module: device.createShaderModule({ code }), entryPoint: 'main', constants: { 7: 5 } };
    const pipeline = (globalThis.kept = device.createComputePipeline({ layout: 'auto', compute }));
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(2, 3);
      pass.dispatchWorkgroupsIndirect(device.createBuffer({ size: 12, usage: GPUBufferUsage.INDIRECT }), 0);
      pass.end();
    });
    return { simple, timing, mixed: probe.getComputeStats(), simulation };
  });
  assertHas(simple, {
    shaderCount: 1,
    totalDispatches: 1,
    totalInvocations: 1024,
    averageTime: timing.computePassTime,
  });
  assert.ok(simple.averageTime > 0);
  assertHas(simple.shaders[0], {
    label: 'particleUpdate',
    entryPoint: 'advance',
    workgroupSize: [64, 1, 1],
    workgroups: [16, 1, 1],
  });
  assertHas(timing.passes[0], { label: 'particleUpdate', type: 'compute' });
  assertHas(mixed, { shaderCount: 2, totalDispatches: 2, totalInvocations: 6 * 5 * 2, uncountedDispatches: 1 });
  assert.ok(live.logs.includes('framescope: dispatch particleUpdate (16, 1, 1)'));
});

test('buffers: their list, contents, named fields and memory', async () => {
  const result = await live.run(async ({ createProbe, newDevice, particles }) => {
    const probe = createProbe({ overlay: false });
    const device = await newDevice();
    const { step, buffer } = (globalThis.kept = particles(device));
    step();
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    globalThis.texture = device.createTexture({ size: [8, 4, 3], mipLevelCount: 3, format: 'rgba16float', usage });
    device.createTexture({ size: [64, 64], format: 'r8unorm', usage }).destroy();
    const staging = device.createBuffer({ label: 'staging', size: 16, usage: GPUBufferUsage.MAP_READ });
    const refusals = await Promise.all(['staging', 'nothing'].map((name) => probe.readBuffer(name).catch(String)));
    staging.destroy();
    const values = [...new Float32Array(await probe.readBuffer('particleBuffer'))];
    const fields = await probe.readBufferFields('params');
    return {
      info: probe.getBufferInfo(),
      memory: probe.getWebGPUMemory(),
      values,
      fields,
      refusals,
      usage: buffer.usage,
      errors: device.errors,
    };
  });
  assert.deepEqual(
    result.info.map(({ label, size, usage, usageNames, mappedAtCreation }) => [
      label,
      size,
      usage,
      usageNames,
      mappedAtCreation,
    ]),
    [
      ['particleBuffer', 4096, 0x80, ['STORAGE'], false],
      ['params', 32, 0x40, ['UNIFORM'], true],
    ],
  );
  assert.deepEqual([result.usage, result.errors], [0x80, []]);
  assert.deepEqual(
    result.values,
    Array.from({ length: 1024 }, (_, index) => index / 2),
  );
  assert.deepEqual(
    result.fields.map(({ name, offset, values }) => [name, offset, values]),
    [
      ['params.time', 0, [3.25]],
      ['params.step', 4, [0.5]],
      ['params.count', 8, [1024]],
      ['params.wind', 16, [1, 2, 3]],
    ],
  );
  const totalTextureMemory = (32 + 8 + 2) * 3 * 8;
  assertHas(result.memory, {
    totalBufferMemory: 4128,
    totalTextureMemory,
    bufferCount: 2,
    largestBuffer: result.info[0],
    buffers: result.info,
  });
  assert.match(result.refusals[0], /"staging" has MAP_READ/);
  assert.match(result.refusals[1], /"nothing" is unknown/);
});

test('pipelines: a hit is a repeat of an equal descriptor', async () => {
  const { created, stats, cache } = await live.run(
    async ({ createProbe, plantedWebGPU, particles, PARTICLE_SHADER }) => {
      const probe = createProbe({ overlay: false });
      const created = [];
      probe.onPipelineCreated((pipeline) => created.push(pipeline));
      const { device, module, format } = await plantedWebGPU();
      particles(device);
      const copy = device.createShaderModule({ code: PARTICLE_SHADER });
      await device.createComputePipelineAsync({ compute: { module: copy }, layout: 'auto', label: 'again' });
      const fragment = { module, targets: [{ format }] };
      device.createRenderPipeline({
        label: 'culled',
        layout: 'auto',
        vertex: { module },
        fragment,
        primitive: { cullMode: 'back' },
      });
      return { created, stats: probe.getPipelineStats(), cache: probe.getPipelineCacheStats() };
    },
  );
  assert.deepEqual(
    created.map(({ label, cacheHit, async }) => [label, cacheHit, async]),
    [
      ['planted', false, false],
      ['particleUpdate', false, false],
      ['again', true, true],
      ['culled', false, false],
    ],
  );
  assert.ok(created[2].creationTime > 0);
  assertHas(created[3].descriptor, { vertex: { module: 'planted' }, primitive: { cullMode: 'back' } });
  assertHas(stats, { renderPipelineCount: 2, computePipelineCount: 2, pipelineCacheHits: 1, pipelineCacheMisses: 3 });
  assert.equal(cache.hitRate, 0.25);
  assert.match(cache.note, /repeat of an equal descriptor/);
});

test('bind groups', async () => {
  const [simulation, material] = await live.run(async ({ createProbe, newDevice, particles, submit }) => {
    const probe = createProbe({ overlay: false });
    const device = await newDevice();
    globalThis.kept = particles(device);
    const visibility = GPUShaderStage.COMPUTE;
    const layout = device.createBindGroupLayout({
      entries: [
        { binding: 1, visibility, texture: {} },
        { binding: 3, visibility, sampler: {} },
      ],
    });
    const texture = device.createTexture({
      label: 'bricks',
      size: [16, 8],
      format: 'rgba8unorm',
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });
    const entries = [
      { binding: 1, resource: texture.createView() },
      { binding: 3, resource: device.createSampler({ magFilter: 'linear' }) },
    ];
    const group = (globalThis.group = device.createBindGroup({ label: 'material', layout, entries }));
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass();
      pass.setBindGroup(2, group);
      pass.end();
    });
    return probe.getBindGroupInfo();
  });
  assert.deepEqual(
    [simulation.index, simulation.label, material.index, material.label],
    [0, 'simulation', 2, 'material'],
  );
  assert.deepEqual(
    simulation.entries.map(({ binding, resourceType, name, buffer }) => [binding, resourceType, name, buffer.size]),
    [
      [0, 'buffer', 'particles', 4096],
      [1, 'buffer', 'params', 32],
    ],
  );
  assertHas(material.entries[0].texture, { label: 'bricks', format: 'rgba8unorm', width: 16, height: 8 });
  assertHas(material.entries[1], { binding: 3, resourceType: 'sampler', sampler: { magFilter: 'linear' } });
});

test('the command history', async () => {
  const { none, whole, cut } = await live.run(async ({ createProbe, plantedWebGPU, particles }) => {
    const probe = createProbe({ overlay: false });
    const { device, draw } = await plantedWebGPU(1);
    const { step } = particles(device);
    step();
    const none = probe.getCommandHistory();
    probe.setWebGPUOptions({ trackCommands: true, commandHistorySize: 100 });
    draw([1]);
    step();
    const whole = probe.getCommandHistory();
    for (let round = 0; round < 50; round++) step();
    return { none, whole, cut: probe.getCommandHistory() };
  });
  assert.deepEqual(none, []);
  assert.equal(
    whole.map(({ type }) => type).join(' '),
    'beginRenderPass setPipeline draw endRenderPass submit beginComputePass setPipeline setBindGroup dispatch endComputePass submit',
  );
  assertHas(whole[2], { label: 'canvas', details: { calls: 1, triangles: 1 } });
  assertHas(whole[8], { label: 'particleUpdate', details: { workgroups: [16, 1, 1] } });
  assert.ok(whole.every(({ timestamp }, index) => timestamp >= (whole[index - 1]?.timestamp ?? 1)));
  assert.deepEqual([cut.length, cut.at(-1).type], [100, 'submit']);
});

test('shader errors have their line and source, in WGSL and GLSL', async () => {
  const sources = ['fn fine() {}\r\nfn wrong() { let x: i32 = 1.5f; }', 'void main() {\n\n  gl_Position = missing;\n}'];
  const errors = await live.run(async ({ createProbe, newDevice, newCanvas, until }, [wgsl, glsl]) => {
    const errors = [];
    createProbe({ overlay: false }).onShaderError((error) => errors.push(error));
    (await newDevice()).createShaderModule({ label: 'broken', code: wgsl });
    await until(() => errors.length === 1);
    const gl = newCanvas().getContext('webgl');
    const shader = gl.createShader(gl.VERTEX_SHADER);
    gl.shaderSource(shader, glsl);
    gl.compileShader(shader);
    await until(() => errors.length === 2);
    return errors;
  }, sources);
  assertHas(errors[0], {
    shader: 'broken',
    line: 2,
    source: sources[0],
    sourceLine: 'fn wrong() { let x: i32 = 1.5f; }',
  });
  assert.match(errors[0].message, /f32.*i32|i32.*f32/);
  assertHas(errors[1], { language: 'glsl', line: 3, source: sources[1], sourceLine: '  gl_Position = missing;' });
  assert.match(errors[1].message, /missing/);
});

test('a GLSL program that does not link is reported, unless one of its shaders was', async () => {
  const errors = await live.run(async ({ createProbe, newCanvas, until }) => {
    const errors = [];
    createProbe({ overlay: false }).onShaderError((error) => errors.push(error));
    const gl = newCanvas().getContext('webgl');
    for (const colour of ['vec4(1)', 'misspelt', 'tint']) {
      const program = gl.createProgram();
      for (const [type, source] of [
        [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(0); }'],
        [gl.FRAGMENT_SHADER, `varying lowp vec4 tint; void main() { gl_FragColor = ${colour}; }`],
      ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
    }
    await until(() => errors.length >= 2);
    return errors;
  });
  assert.deepEqual(
    errors.map(({ shader }) => shader),
    ['fragment shader', 'program'],
  );
  assert.match(errors[1].message, /varying.*tint/i);
  assert.match(errors[1].source, /gl_Position[^]*gl_FragColor = tint/);
});

test('common faults are explained, and still reach the page as they would have', async () => {
  const { diagnostics, computeErrors, thrown, pageErrors } = await live.run(
    async ({ createProbe, newDevice, particles, submit, until }) => {
      const probe = createProbe({ overlay: false });
      const computeErrors = [];
      probe.onComputeError((error) => computeErrors.push(error));
      const device = await newDevice();
      device.createBuffer({ label: 'huge', size: 2 * 1024 ** 3, usage: GPUBufferUsage.STORAGE });
      const module = device.createShaderModule({ code: '@compute @workgroup_size(32, 32) fn main() {}' });
      device.createComputePipeline({ label: 'wide', layout: 'auto', compute: { module } });
      const { step, pipeline } = particles(device);
      step(70_000);
      submit(device, (encoder) => {
        const pass = encoder.beginComputePass({ label: 'unbound' });
        pass.setPipeline(pipeline);
        pass.dispatchWorkgroups(1);
        pass.end();
      });
      let thrown;
      try {
        device.createTexture({ size: [4, 4], format: 'bc3-rgba-unorm', usage: GPUTextureUsage.TEXTURE_BINDING });
      } catch (exception) {
        thrown = exception.name;
      }
      await until(() => device.errors.some((message) => message.includes('unbound')));
      return { diagnostics: probe.getDiagnostics(), computeErrors, thrown, pageErrors: device.errors };
    },
  );
  assert.deepEqual(
    diagnostics.map(({ code }) => code),
    ['buffer-limit', 'workgroup-limit', 'workgroup-limit', 'missing-format'],
  );
  assert.match(diagnostics[0].message, /"huge" has 2,147,483,648 bytes, but the device allows 268,435,456/);
  assert.match(diagnostics[1].message, /maxComputeInvocationsPerWorkgroup of 1024; the device has 256/);
  assert.match(diagnostics[3].message, /needs the feature "texture-compression-bc"/);
  assert.deepEqual(
    computeErrors.map(({ shader, workgroup }) => [shader, workgroup]),
    [
      ['wide', [32, 32, 1]],
      ['particleUpdate', [70_000, 1, 1]],
      ['unbound', undefined],
    ],
  );
  assert.equal(thrown, 'TypeError');
  assert.match(pageErrors[0], /exceeds the max buffer size/);
});

test('the readiness check and the migration report', async () => {
  const { ready, limits, unready, report } = await live.run(
    async ({ checkWebGPUReadiness, createProbe, plantedWebGL }) => {
      const probe = createProbe({ overlay: false });
      plantedWebGL('webgl').draw([1]);
      const { maxBufferSize, maxTextureDimension2D: maxTextureSize } = (await navigator.gpu.requestAdapter()).limits;
      const ready = await checkWebGPUReadiness();
      delete Navigator.prototype.gpu;
      return {
        ready,
        limits: { maxBufferSize, maxTextureSize },
        unready: await checkWebGPUReadiness(),
        report: probe.getWebGPUMigrationReport(),
      };
    },
  );
  assert.equal(ready.ready, true);
  assertHas(ready.capabilities, limits);
  assert.deepEqual(unready, { ready: false, reason: 'this browser has no WebGPU' });
  assert.equal(report.compatible, true);
  assert.deepEqual(
    report.issues.map(({ severity, feature }) => `${severity} ${feature}`),
    ['warning glsl:gl_FragCoord', 'warning glsl:language', 'info glsl:gl_FragColor'],
  );
});

test("WebGL's memory follows mip chains, faces, samples and deletion, and its formats reach the report", async () => {
  const { sizes, features } = await live.run(async ({ createProbe, newCanvas, runFrames }) => {
    const probe = createProbe({ overlay: false });
    const gl = newCanvas().getContext('webgl2');
    const texture = (target) => gl.bindTexture(target, (globalThis.kept[globalThis.kept.length] = gl.createTexture()));
    globalThis.kept = [];
    const steps = [
      () => (texture(gl.TEXTURE_CUBE_MAP), gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 2, gl.RGBA16F, 4, 4)),
      () => (
        texture(gl.TEXTURE_2D),
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, gl.RGB, gl.UNSIGNED_BYTE, new ImageData(4, 2))
      ),
      () => gl.generateMipmap(gl.TEXTURE_2D),
      () => (texture(gl.TEXTURE_3D), gl.texStorage3D(gl.TEXTURE_3D, 2, gl.SRGB8_ALPHA8, 2, 2, 2)),
      () => {
        gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 2, gl.RGBA4, 8, 8);
      },
      () => gl.deleteTexture(globalThis.kept[0]),
    ];
    const frames = await runFrames(probe, steps.length, (frame) => (steps[frame](), gl.clear(gl.COLOR_BUFFER_BIT)));
    const sizes = frames.map(({ memoryBytes }, index) => memoryBytes - (frames[index - 1]?.memoryBytes ?? 0));
    return { sizes, features: probe.getWebGPUMigrationReport().issues.map(({ feature }) => feature) };
  });
  assert.deepEqual(sizes, [6 * 20 * 8, 8 * 3, (2 + 1) * 3, 9 * 4, 64 * 2 * 2, -6 * 20 * 8]);
  assert.deepEqual(features, ['format:RGBA4', 'call:generateMipmap', 'format:RGB', 'samples:2']);
});

test('the migration report tells drawing to a format from sampling it, and sees flat varyings', async () => {
  const reports = await live.run(async ({ createProbe, linkProgram, newCanvas }) => {
    const probe = createProbe({ overlay: false });
    const gl = newCanvas().getContext('webgl2');
    gl.getExtension('EXT_color_buffer_float');
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const texture = (format) => {
      const made = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, made);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, 4, 4);
      return made;
    };
    const attach = (made) => gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, made, 0);
    const useVarying = (qualifier) => {
      const vertex = `#version 300 es\n${qualifier} out float flatness; void main() { flatness = 1.0; } // flat`;
      const fragment = `#version 300 es\n${qualifier} in lowp float flatness; void main() {}`;
      gl.useProgram(linkProgram(gl, vertex, fragment));
    };
    const steps = [
      () => [gl.R11F_G11F_B10F, gl.RGB9_E5, gl.RG8_SNORM].forEach(texture),
      () => useVarying('smooth'),
      () => [gl.RGBA16F, gl.R11F_G11F_B10F, gl.RGB9_E5, gl.RG8_SNORM].map(texture).forEach(attach),
      () => {
        const buffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, buffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RG32F, 4, 4);
      },
      () => useVarying('flat'),
    ];
    const seen = new Set(['glsl:language', 'extension:EXT_color_buffer_float']);
    return steps.map((step) => {
      step();
      const added = probe.getWebGPUMigrationReport().issues.filter(({ feature }) => !seen.has(feature));
      return added.map(({ severity, feature }) => seen.add(feature) && `${severity} ${feature}`);
    });
  });
  assert.deepEqual(reports, [
    [],
    [],
    ['error target:RGB9_E5', 'warning target:R11F_G11F_B10F', 'warning target:RG8_SNORM'],
    ['error multisampled:RG32F', 'info format:RG32F', 'info target:RG32F'],
    ['warning glsl:flat'],
  ]);
});
