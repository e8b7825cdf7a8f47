// Workloads whose counts and relative costs are known, for the live probe's tests.

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function until(condition) {
  for (const deadline = performance.now() + 30_000; !(await condition()); await sleep(5)) {
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${condition}`);
  }
}

export function spin(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

export function newCanvas(size = 64) {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { width: size, height: size }));
}

/** Calls `draw` on `count` animation frames, and gives their statistics, each with the probe's timing of that frame. */
export async function runFrames(probe, count, draw) {
  const frames = [];
  const stop = probe.onFrameStats((stats) => frames.push({ ...stats, timing: probe.getGPUTiming() }));
  for (let frame = 0; frame < count; frame++) {
    await new Promise((resolve) => requestAnimationFrame(() => resolve(draw(frame))));
  }
  await until(() => frames.length >= count);
  stop();
  return frames;
}

export async function newDevice(descriptor) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice(descriptor);
  device.errors = [];
  device.addEventListener('uncapturederror', ({ error }) => device.errors.push(error.message));
  return device;
}

export function submit(device, encode) {
  const encoder = device.createCommandEncoder();
  encode(encoder);
  device.queue.submit([encoder.finish()]);
}

const SIZE = 128;

/** `draw([1, 4])` runs a pass for each number, which costs that many units. The last is on the canvas. */
export async function plantedWebGPU(rounds = 40) {
  const device = await newDevice();
  const context = newCanvas(SIZE).getContext('webgpu');
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({
    label: 'planted',
    code: `struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) units: u32 }
      @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) units: u32) -> Corner {
        return Corner(vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1), units);
      }
      @fragment fn fs(corner: Corner) -> @location(0) vec4f {
        var x = corner.at.xyxy;
        for (var i = 0u; i < corner.units * ${rounds}; i++) { x = sin(x * 1.7 + 0.3); }
        return vec4f(x.rgb, 1);
      }`,
  });
  const pipeline = device.createRenderPipeline({
    label: 'planted',
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const offscreen = device.createTexture({ label: 'offscreen', size: [SIZE, SIZE], format, usage });
  const pass = (encoder, texture, units, descriptor = {}) => {
    const colorAttachments = [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }];
    const commands = encoder.beginRenderPass({ colorAttachments, ...descriptor });
    commands.setPipeline(pipeline);
    commands.draw(3, 1, 0, units);
    commands.end();
  };
  const draw = (costs, descriptorOf = () => ({})) =>
    submit(device, (encoder) => {
      costs.forEach((units, index) => {
        pass(encoder, index === costs.length - 1 ? context.getCurrentTexture() : offscreen, units, descriptorOf(index));
      });
    });
  return { device, context, format, module, pipeline, offscreen, pass, draw };
}

export function linkProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

/** The same on WebGL, where a unit is one draw. It allocates 24 bytes of buffer and two 64 KiB textures. */
export function plantedWebGL(api, rounds = 40, gl = newCanvas(SIZE).getContext(api, { antialias: false })) {
  if (!gl) throw new Error(`this browser gave no ${api} context`);
  const program = linkProgram(
    gl,
    'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }',
    `precision highp float;
      void main() {
        vec4 x = gl_FragCoord.xyxy;
        for (int i = 0; i < ${rounds}; i++) x = sin(x * 1.7 + 0.3);
        gl_FragColor = vec4(x.rgb, 1);
      }`,
  );
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  const framebuffers = [0, 1].map(() => {
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, SIZE, SIZE, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return framebuffer;
  });
  const draw = (costs) =>
    costs.forEach((units, index) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, index === costs.length - 1 ? null : framebuffers[index % 2]);
      for (let unit = 0; unit < units; unit++) gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  return { gl, draw };
}

export const planted = (api, rounds) => (api === 'webgpu' ? plantedWebGPU(rounds) : plantedWebGL(api, rounds));

export const PARTICLE_SHADER = `struct Params { time: f32, step: f32, count: u32, wind: vec3f }
@group(0) @binding(0) var<storage, read_write> particles: array<f32>;
@group(0) @binding(1) var<uniform> params: Params;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < params.count) { particles[id.x] += params.step * f32(id.x); }
}`;

/** Each `step()` adds half its index to each of 1,024 floats, in 16 workgroups of 64. */
export function particles(device) {
  const module = device.createShaderModule({ label: 'particles.wgsl', code: PARTICLE_SHADER });
  const pipeline = device.createComputePipeline({ label: 'particleUpdate', layout: 'auto', compute: { module } });
  const buffer = device.createBuffer({ label: 'particleBuffer', size: 4096, usage: GPUBufferUsage.STORAGE });
  const params = device.createBuffer({
    label: 'params',
    size: 32,
    usage: GPUBufferUsage.UNIFORM,
    mappedAtCreation: true,
  });
  const range = params.getMappedRange();
  new Float32Array(range).set([3.25, 0.5, 0, 0, 1, 2, 3]);
  new Uint32Array(range)[2] = 1024;
  params.unmap();
  const entries = [buffer, params].map((each, binding) => ({ binding, resource: { buffer: each } }));
  const group = device.createBindGroup({ label: 'simulation', layout: pipeline.getBindGroupLayout(0), entries });
  const step = (workgroups = 16) =>
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(workgroups);
      pass.end();
    });
  return { module, pipeline, buffer, group, step };
}

/** A three.js scene with every kind of primitive, instancing and a shadow pass. `kind` is webgl, webgpu or fallback. */
export async function threeScene(kind) {
  const THREE = await import(kind === 'webgl' ? 'three' : 'three/webgpu');
  const canvas = newCanvas();
  const renderer =
    kind === 'webgl'
      ? new THREE.WebGLRenderer({ canvas })
      : new THREE.WebGPURenderer({ canvas, forceWebGL: kind === 'fallback' });
  renderer.shadowMap.enabled = true;
  renderer.info.autoReset = false;
  const material = new THREE.MeshLambertMaterial();
  const ball = new THREE.SphereGeometry(1, 8, 6);
  const light = new THREE.DirectionalLight();
  const solids = [new THREE.Mesh(new THREE.BoxGeometry(), material), new THREE.InstancedMesh(ball, material, 7)];
  for (const object of [light, ...solids]) object.castShadow = object.receiveShadow = true;
  light.shadow.mapSize.set(32, 32);
  const outline = new THREE.BufferGeometry().setFromPoints([0, 1, 2, 3].map((x) => new THREE.Vector3(x, x % 2, 0)));
  const scene = new THREE.Scene().add(
    light,
    ...solids,
    new THREE.Line(outline),
    new THREE.LineSegments(outline),
    new THREE.Points(outline),
  );
  const camera = new THREE.PerspectiveCamera().translateZ(8);
  /** Gives three.js's own counts of the frame. */
  const render = () => {
    renderer.info.reset();
    renderer.render(scene, camera);
    const { calls, drawCalls = calls, triangles, lines, points } = renderer.info.render;
    return { drawCalls, triangles, lines, points };
  };
  return { THREE, renderer, scene, render };
}
