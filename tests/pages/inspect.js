// Events: 2 is the dispatch. Pass 3 is multisampled, and in its group 4 draw 5 is red on the left three quarters, draw 6
// is green and farther on the right half, and draw 7 is blue and nearest on the top quarter. 9 draws the canvas, and
// 10 copies the cube's fifth face over the resolved picture's corner.
import {
  addCanvas,
  beginPass,
  bind,
  bufferOf,
  computePipeline,
  configure,
  coverPipeline,
  dispatch,
  loop,
  openDevice,
  submit,
} from './kit.js';

const markup = '</script><img src=x onerror="alert(1)"><!--\x1b[31m';
const { RENDER_ATTACHMENT, TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
const device = await openDevice();
const context = configure(device, addCanvas(16, 16));
const texture = (label, format, usage, rest) => device.createTexture({ label, size: [16, 16], format, usage, ...rest });
texture('spare', 'rgba8unorm', TEXTURE_BINDING);

const heat = texture('heat', 'r32float', STORAGE_BINDING);
const cells = device.createBuffer({ label: `cells ${markup}`, size: 8 << 20, usage: GPUBufferUsage.STORAGE });
const step = computePipeline(
  device,
  `// ${markup}
  struct Cell { count: u32, level: f32 }
  @group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
  @group(0) @binding(1) var heat: texture_storage_2d<r32float, write>;
  @compute @workgroup_size(1) fn main() {
    cells[700000].count += 7;
    cells[1048575].level = 0.1;
    textureStore(heat, vec2(1, 2), vec4(bitcast<f32>(0x7fc00000 + cells[0].count)));
    textureStore(heat, vec2(3, 2), vec4(bitcast<f32>(0x7f800000 + cells[0].count)));
    textureStore(heat, vec2(5, 2), vec4(-2.5));
  }`,
);

const format = 'rgba8unorm-srgb';
const samples = texture('samples', format, RENDER_ATTACHMENT, { sampleCount: 4 });
const depth = texture('depth', 'depth24plus-stencil8', RENDER_ATTACHMENT, { sampleCount: 4 });
const resolved = texture(`resolved ${markup}`, format, RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_DST);
const values = new Float32Array(3 * 64);
values.set([1, 0, 0, 0.5]);
values.set([0, 1, 0, 0.75], 64);
values.set([0, 0, 0.5, 0.25], 128);
const paints = bufferOf(device, GPUBufferUsage.UNIFORM, values, 'paints');
const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
const layout = device.createBindGroupLayout({
  entries: [{ binding: 0, visibility, buffer: { hasDynamicOffset: true } }],
});
const paintGroup = device.createBindGroup({
  layout,
  entries: [{ binding: 0, resource: { buffer: paints, size: 16 } }],
});
const module = device.createShaderModule({
  code: `
  struct Paint { colour: vec3f, depth: f32 }
  @group(0) @binding(0) var<uniform> paint: Paint;
  @vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, paint.depth, 1);
  }
  @fragment fn fill() -> @location(0) vec4f { return vec4(paint.colour, 1); }`,
});
const counting = { passOp: 'increment-clamp' };
const paint = device.createRenderPipeline({
  label: `paint ${markup}`,
  layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
  vertex: { module },
  fragment: { module, targets: [{ format }] },
  multisample: { count: 4 },
  depthStencil: {
    format: depth.format,
    depthCompare: 'less',
    depthWriteEnabled: true,
    stencilFront: counting,
    stencilBack: counting,
  },
});

// Each texel of the cube's second mip, and of the volume, holds ten times its layer.
const cube = texture('cube', format, TEXTURE_BINDING | COPY_SRC | COPY_DST, { size: [4, 4, 6], mipLevelCount: 2 });
const volume = texture('volume', 'r8uint', TEXTURE_BINDING | COPY_DST, { size: [2, 2, 3], dimension: '3d' });
const byLayer = (layers, bytes) => new Uint8Array(layers * bytes).map((_, i) => 10 * Math.floor(i / bytes));
device.queue.writeTexture(
  { texture: cube, mipLevel: 1 },
  byLayer(6, 16),
  { bytesPerRow: 8, rowsPerImage: 2 },
  [2, 2, 6],
);
device.queue.writeTexture({ texture: volume }, byLayer(3, 4), { bytesPerRow: 2, rowsPerImage: 2 }, [2, 2, 3]);
const show = coverPipeline(
  device,
  `
  @group(0) @binding(0) var picture: texture_2d<f32>;
  @group(0) @binding(1) var volume: texture_3d<u32>;
  @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2u(at.xy), textureLoad(volume, vec3(0), 0).r);
  }`,
);

function paintBands(encoder) {
  const depthStencilAttachment = {
    view: depth,
    depthClearValue: 1,
    depthLoadOp: 'clear',
    depthStoreOp: 'discard',
    stencilLoadOp: 'clear',
    stencilStoreOp: 'discard',
  };
  const attachment = { label: `bands ${markup}`, resolveTarget: resolved, storeOp: 'discard' };
  const pass = beginPass(encoder, samples, attachment, { depthStencilAttachment });
  pass.pushDebugGroup(`group ${markup}`);
  pass.setPipeline(paint);
  [
    [0, 0, 12, 16],
    [8, 0, 8, 16],
    [0, 0, 16, 4],
  ].forEach((band, index) => {
    pass.setScissorRect(...band);
    pass.setBindGroup(0, paintGroup, [256 * index]);
    pass.draw(3); // </script>
  });
  pass.popDebugGroup();
  pass.end();
}

await loop(() =>
  submit(device, (encoder) => {
    dispatch(encoder, step, bind(device, step, [cells, heat]));
    paintBands(encoder);
    const pass = beginPass(encoder, context.getCurrentTexture());
    pass.setPipeline(show);
    pass.setBindGroup(0, bind(device, show, [resolved, volume]));
    pass.draw(3);
    pass.end();
    encoder.copyTextureToTexture({ texture: cube, mipLevel: 1, origin: [0, 0, 4] }, { texture: resolved }, [2, 2]);
  }),
);
