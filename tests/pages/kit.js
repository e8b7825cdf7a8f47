// What the test pages share. A page draws by frame number, and `?stop=N` ends it after N frames.

const query = new URLSearchParams(globalThis.location.search);
export const option = (name, fallback) => (query.has(name) ? Number(query.get(name)) : fallback);
export const format = 'rgba8unorm';

export async function openDevice({ allFeatures = false } = {}) {
  const adapter = await navigator.gpu.requestAdapter();
  return adapter.requestDevice({ requiredFeatures: allFeatures ? [...adapter.features] : [] });
}

export function addCanvas(width, height) {
  document.body.style.margin = '0';
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.style.display = 'block';
  return document.body.appendChild(canvas);
}

export function configure(device, canvas, settings = {}) {
  const context = canvas.getContext('webgpu');
  context.configure({ device, format, ...settings });
  return context;
}

export async function loop(draw, wait = requestAnimationFrame) {
  for (let frame = 0; frame < option('stop', Infinity); frame++) {
    await new Promise((resolve) => wait(resolve));
    await draw(frame);
  }
  if (globalThis.document) document.title = 'stopped';
}

export function submit(device, encode) {
  const encoder = device.createCommandEncoder();
  encode(encoder);
  device.queue.submit([encoder.finish()]);
}

export function bufferOf(device, usage, values, label) {
  const buffer = device.createBuffer({ label, size: values.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, values);
  return buffer;
}

export const coverWgsl = `
  @vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(i & 1, (i >> 1) & 1)) * 4 - 1, 0.5, 1);
  }`;

/** A pipeline that covers its target with `code`'s fragment shader when three vertices are drawn. */
export function coverPipeline(device, code, { targets = [{ format }], ...rest } = {}) {
  const module = device.createShaderModule({ code: code + coverWgsl });
  return device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets }, ...rest });
}

export function computePipeline(device, code, rest = {}) {
  return device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }) },
    ...rest,
  });
}

export function bind(device, pipeline, resources) {
  const entries = resources.map((each, binding) => ({
    binding,
    resource: each instanceof GPUBuffer ? { buffer: each } : each,
  }));
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}

export function dispatch(encoder, pipeline, group, ...workgroups) {
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
  pass.dispatchWorkgroups(...(workgroups.length ? workgroups : [1]));
  pass.end();
}

export function beginPass(encoder, texture, { label, ...attachment } = {}, rest = {}) {
  const colorAttachments = [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store', ...attachment }];
  return encoder.beginRenderPass({ label, colorAttachments, ...rest });
}

/**
 * Gives a function that draws the next frame to a context. Frame n is the colour (n + 1, 2n + 2, 200), counted on the
 * GPU in a buffer that cannot be copied, so a replay shows it only if the capture has that buffer's contents.
 */
export function counterScene(device) {
  const count = device.createBuffer({ label: 'count', size: 4, usage: GPUBufferUsage.STORAGE });
  const step = computePipeline(
    device,
    `
    @group(0) @binding(0) var<storage, read_write> count: u32;
    @compute @workgroup_size(1) fn main() { count++; }`,
  );
  const show = coverPipeline(
    device,
    `
    @group(0) @binding(0) var<storage> count: u32;
    @fragment fn main() -> @location(0) vec4f { return vec4f(vec4(count % 256, count * 2 % 256, 200, 255)) / 255; }`,
  );
  const [stepGroup, showGroup] = [step, show].map((pipeline) => bind(device, pipeline, [count]));
  const advance = () => submit(device, (encoder) => dispatch(encoder, step, stepGroup));
  const present = (context) =>
    submit(device, (encoder) => {
      const pass = beginPass(encoder, context.getCurrentTexture(), { label: 'show' });
      pass.setPipeline(show);
      pass.setBindGroup(0, showGroup);
      pass.draw(3);
      pass.end();
    });
  const draw = (context) => {
    advance();
    present(context);
  };
  return Object.assign(draw, { advance, present });
}
