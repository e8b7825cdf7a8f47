// A frame with three wastes outside its shaders' arithmetic: workgroups of one, a pass that nothing reads, and back
// faces that the front ones cover.
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const context = document.querySelector('canvas').getContext('webgpu');
const format = 'rgba8unorm';
context.configure({ device, format });
const grain = `
  fn grain(start: f32) -> f32 {
    var x = 0.1 + 0.8 * fract(start);
    for (var i = 0; i < 300; i++) { x = 3.99 * x * (1.0 - x); }
    return x;
  }`;
const seeding = device.createShaderModule({
  code: `${grain}
  @group(0) @binding(0) var<storage, read_write> seeds: array<f32>;
  @compute @workgroup_size(1)
  fn main(@builtin(global_invocation_id) id: vec3u) { seeds[id.x] = grain(f32(id.x) / 16384.0); }`,
});
const module = device.createShaderModule({
  code: `${grain}
  @group(0) @binding(0) var<storage> seeds: array<f32>;
  @vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    let corner = array(0u, 2, 1, 0, 1, 2)[i];
    return vec4f(vec2f(vec2(corner & 1, corner >> 1)) * 4 - 1, 0.5, 1);
  }
  @fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return vec4f(vec3f(grain(seeds[u32(at.x) + u32(at.y) % 64 * 256])), 1.0);
  }`,
});
const seed = device.createComputePipeline({ layout: 'auto', compute: { module: seeding } });
const shade = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module },
  fragment: { module, targets: [{ format }] },
});
const buffer = device.createBuffer({ size: 4 * 16384, usage: GPUBufferUsage.STORAGE });
const [seedGroup, shadeGroup] = [seed, shade].map((pipeline) =>
  device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: [{ binding: 0, resource: { buffer } }] }),
);
const unread = device.createTexture({ size: [256, 256], format, usage: GPUTextureUsage.RENDER_ATTACHMENT });

for (;;) {
  await new Promise(requestAnimationFrame);
  const encoder = device.createCommandEncoder();
  const compute = encoder.beginComputePass();
  compute.setPipeline(seed);
  compute.setBindGroup(0, seedGroup);
  compute.dispatchWorkgroups(16384);
  compute.end();
  for (const [label, texture] of Object.entries({ unread, shown: context.getCurrentTexture() })) {
    const pass = encoder.beginRenderPass({
      label,
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(shade);
    pass.setBindGroup(0, shadeGroup);
    pass.draw(6);
    pass.end();
  }
  device.queue.submit([encoder.finish()]);
}
