// Draws that show nothing, a NaN that spreads, samples that a later pass resolves, and a pass that nothing reads.
import {
  addCanvas,
  beginPass,
  bind,
  bufferOf,
  computePipeline,
  configure,
  coverPipeline,
  dispatch,
  format,
  loop,
  openDevice,
  option,
  submit,
} from '../kit.js';
import { corners, draws, indices } from './draws.js';

const device = await openDevice();
const context = configure(device, addCanvas(64, 64));
const collatz = `
fn collatz(start: u32) -> u32 {
  var n = start;
  var rounds = 0u;
  while n != 1 {
    if n % 2 == 0 { n /= 2; } else { n = 3 * n + 1; }
    rounds++;
  }
  return rounds;
}`;
const module = device.createShaderModule({
  code: `${collatz}
struct Uniforms { model: mat4x4f, kill: f32 }
struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@group(0) @binding(0) var<uniform> u: Uniforms;
@vertex fn place(@location(0) position: vec2f, @builtin(instance_index) instance: u32) -> Corner {
  let moved = position + vec2f(0.0, 2.0 * f32(instance));
  let rounds = collatz(6 + instance);
  return Corner(u.model * vec4f(moved, 0, 1), position);
}
@fragment fn shade(corner: Corner) -> @location(0) vec4f {
  let slope = dpdx(corner.uv.x);
  let large = -2000000001 + i32(corner.at.x);
  if u.kill > 0 { discard; }
  let rounds = collatz(u32(corner.at.x));
  return vec4f(f32(rounds) / 255, slope, 0, 1);
}`,
});
const { VERTEX, INDEX, UNIFORM, INDIRECT, STORAGE, MAP_READ, COPY_DST, COPY_SRC } = GPUBufferUsage;
const vertices = bufferOf(device, VERTEX, new Float32Array(corners));
const order = bufferOf(device, INDEX, new Uint32Array(indices));
const made = draws.map((draw) => {
  const stencil = { compare: draw.name === 'stencil-test' ? 'never' : 'always' };
  const pipeline = device.createRenderPipeline({
    label: draw.name,
    layout: 'auto',
    vertex: {
      module,
      buffers: [{ arrayStride: 8, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x2' }] }],
    },
    fragment: { module, targets: [{ format, writeMask: draw.name === 'masked' ? 0 : 15 }] },
    primitive: { cullMode: 'back' },
    depthStencil: {
      format: 'depth24plus-stencil8',
      depthWriteEnabled: true,
      depthCompare: 'less',
      stencilFront: stencil,
    },
  });
  const uniforms = bufferOf(device, UNIFORM, new Float32Array([...draw.model, draw.name === 'discarded', 0, 0, 0]));
  const args = bufferOf(device, INDIRECT, new Uint32Array([draw.count, draw.instances, 0, 0, 0]));
  return { ...draw, pipeline, args, group: bind(device, pipeline, [uniforms]) };
});
const target = (label, itsFormat, sampleCount = 1) =>
  device.createTexture({
    label,
    size: [64, 64],
    format: itsFormat,
    sampleCount,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
  });
const [depth, light, bloom] = [
  target('depth', 'depth24plus-stencil8'),
  target('light', 'rgba16float'),
  target('bloom', 'rgba16float'),
];
const [samples, resolved] = [target('samples', format, 4), target('resolved', format)];

const counting = computePipeline(
  device,
  `${collatz}
@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
@group(0) @binding(1) var<storage, read_write> starts: array<u32>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&starts) { counts[id.x] = collatz(starts[id.x]); }
}`,
);
const counts = bufferOf(device, STORAGE | COPY_SRC, new Uint32Array(4), 'counts');
const countingGroup = bind(device, counting, [
  counts,
  bufferOf(device, STORAGE, new Uint32Array([1, 27, 837799, 1]), 'starts'),
]);
const staging = device.createBuffer({ label: 'staging', size: 16, usage: MAP_READ | COPY_DST });

const floats = { targets: [{ format: 'rgba16float' }] };
const lighting = coverPipeline(
  device,
  `@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let facing = at.x - 2;
  let root = sqrt(facing);
  return vec4f(root);
}`,
  floats,
);
const blooming = coverPipeline(
  device,
  `@group(0) @binding(0) var light: texture_2d<f32>;
@group(0) @binding(1) var idle: texture_2d<f32>;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  _ = idle;
  return textureLoad(light, vec2u(at.xy), 0);
}`,
  floats,
);
const bloomGroup = bind(device, blooming, [light.createView(), resolved.createView()]);
const red = coverPipeline(device, '@fragment fn main() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }', {
  multisample: { count: 4 },
});

// `?more` adds a buffer that is bound in a slice, and a query that is resolved.
const poking = computePipeline(
  device,
  '@group(0) @binding(0) var<storage, read_write> slice: vec4u; @compute @workgroup_size(1) fn main() { slice.y += 5; }',
);
const pool = bufferOf(device, STORAGE, new Uint32Array(256), 'pool');
const slice = bind(device, poking, [{ buffer: pool, offset: 512, size: 16 }]);
const occlusionQuerySet = device.createQuerySet({ type: 'occlusion', count: 1 });
const answers = device.createBuffer({ label: 'answers', size: 8, usage: GPUBufferUsage.QUERY_RESOLVE });

function cover(pass, pipeline, group) {
  pass.setPipeline(pipeline);
  if (group) pass.setBindGroup(0, group);
  pass.draw(3);
  pass.end();
}

loop(() =>
  submit(device, (encoder) => {
    const depthStencilAttachment = {
      view: depth.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
      stencilLoadOp: 'clear',
      stencilStoreOp: 'discard',
    };
    const pass = beginPass(encoder, context.getCurrentTexture(), { label: 'scene' }, { depthStencilAttachment });
    pass.setVertexBuffer(0, vertices);
    pass.setIndexBuffer(order, 'uint32');
    for (const { name, pipeline, group, args } of made) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.setScissorRect(0, 0, name === 'scissored' ? 4 : 64, 64);
      pass.drawIndexedIndirect(args, 0);
    }
    pass.end();
    dispatch(encoder, counting, countingGroup);
    encoder.copyBufferToBuffer(counts, 0, staging, 0, 16);
    cover(beginPass(encoder, samples, { label: 'opaque' }), red);
    beginPass(encoder, samples, { label: 'resolve', loadOp: 'load', resolveTarget: resolved.createView() }).end();
    cover(beginPass(encoder, light, { label: 'lighting' }), lighting);
    cover(beginPass(encoder, bloom, { label: 'blooming' }), blooming, bloomGroup);
    if (!option('more')) return;
    dispatch(encoder, poking, slice);
    encoder.resolveQuerySet(occlusionQuerySet, 0, 1, answers, 0);
  }),
);
