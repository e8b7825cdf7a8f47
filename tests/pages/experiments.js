// `?change=NAME` makes one experiment's change here, in the page. The scene has a bundle, an indirect draw, automatic
// and explicit layouts, a cut-out, blending, a scissor, and a second pass that reads the first and its size.
import { addCanvas, beginPass, bind, bufferOf, configure, coverPipeline, loop, openDevice, submit } from './kit.js';

const change = new URLSearchParams(location.search).get('change') ?? '';
const device = await openDevice({ allFeatures: true });
const scale = change === 'resolution-half' ? 0.5 : 1;
const size = [128 * scale, 96 * scale];
const context = configure(device, addCanvas(...size));
const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_DST } = GPUTextureUsage;

/** Waves, with a fine pattern on top that only the largest mip level shows. */
function waves(x, y, length) {
  const [u, v] = [x, y].map((at) => ((at + 0.5) / length) * 2 * Math.PI);
  const fine = length === 128 ? ((x + y) % 2) * 60 - 30 : 0;
  const level = 128 + 80 * Math.sin(u) * Math.cos(v) + fine;
  return [level, level, 255 - level / 2, 255];
}

/** Red and blue squares. */
const tiles = (x, y, length) => {
  if (length < 4) return [128, 0, 128, 255];
  return (Math.floor((x * 4) / length) + Math.floor((y * 4) / length)) % 2 ? [255, 0, 0, 255] : [0, 0, 255, 255];
};

function textureOf(label, texelAt, fullLength, mipmapped) {
  const length = fullLength / ({ 'textures-half': 2, 'textures-quarter': 4 }[change] ?? 1);
  const mipLevelCount = mipmapped || change === 'mipmaps' ? Math.log2(length) + 1 : 1;
  const texture = device.createTexture({
    label,
    size: [length, length],
    format: 'rgba8unorm',
    mipLevelCount,
    usage: TEXTURE_BINDING | COPY_DST,
  });
  for (let mipLevel = 0, side = length; mipLevel < mipLevelCount; mipLevel++, side /= 2) {
    const texels = Array.from({ length: side * side }, (_, index) =>
      texelAt(index % side, Math.floor(index / side), side),
    );
    device.queue.writeTexture({ texture, mipLevel }, new Uint8ClampedArray(texels.flat()), { bytesPerRow: side * 4 }, [
      side,
      side,
    ]);
  }
  return texture.createView();
}

function samplerOf(texels, mips) {
  const changed = {
    'filter-point': ['nearest', 'nearest'],
    'filter-bilinear': ['linear', 'nearest'],
    'filter-trilinear': ['linear', 'linear'],
    'filter-anisotropic': ['linear', 'linear', 16],
  };
  const [filter, mipmapFilter, maxAnisotropy] = changed[change] ?? [texels, mips];
  return device.createSampler({
    minFilter: filter,
    magFilter: filter,
    mipmapFilter,
    maxAnisotropy,
    addressModeU: 'repeat',
    addressModeV: 'repeat',
  });
}

const sceneFormat = change === 'target-narrow' ? 'rgba8unorm' : 'rgba16float';
const sceneSamples = change === 'msaa-off' ? 1 : 4;
const target = (label, format, sampleCount, usage = 0) =>
  device.createTexture({ label, size, format, sampleCount, usage: RENDER_ATTACHMENT | usage });
const scene = target('scene', sceneFormat, 1, TEXTURE_BINDING);
const samples = target('samples', sceneFormat, sceneSamples);
const depth = target('depth', 'depth24plus', sceneSamples);
const canvasSamples = target('canvas samples', 'rgba8unorm', 4);

const flat = change === 'shader-flat';
const white = 'return vec4f(1);';

function meshPipeline(
  label,
  corners,
  body,
  { layout = 'auto', blend, depthWriteEnabled = true, format = sceneFormat, count = sceneSamples } = {},
) {
  const module = device.createShaderModule({
    code: `
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var filtered: sampler;
    struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f }
    fn look(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f { return textureSample(t, s, uv); }
    @vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
      let at = array(${corners.map((corner) => `vec4f(${corner})`)})[i];
      return Corner(at, array(vec2f(0, 0), vec2f(3, 0), vec2f(0, 5))[i]);
    }
    @fragment fn shade(in: Corner) -> @location(0) vec4f { ${flat ? `_ = image; _ = filtered; ${white}` : body} }`,
  });
  return device.createRenderPipeline({
    label,
    layout,
    vertex: { module },
    fragment: { module, targets: [{ format, blend: change === 'blend-off' ? undefined : blend }] },
    depthStencil: label !== 'badge' ? { format: 'depth24plus', depthCompare: 'less', depthWriteEnabled } : undefined,
    multisample: { count },
  });
}

const entries = [{ texture: {} }, { sampler: {} }].map((entry, binding) => ({
  binding,
  visibility: GPUShaderStage.FRAGMENT,
  ...entry,
}));
const explicit = device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] });
const over = { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' };
const colour = 'look(image, filtered, in.uv)';
const count = change === 'msaa-4x' ? 4 : 1;

const fence = meshPipeline(
  'fence',
  ['0.2,-0.9,0.2,1', '0.9,-0.8,0.2,1', '0.5,0.7,0.2,1'],
  `let c = ${colour}; if (fract(in.uv.x * 2) < 0.5) { discard; } return c;`,
);
const ground = meshPipeline('ground', ['-1,-1,0.5,1', '1,-0.9,0.5,1', '-1,2.7,2,3'], `return ${colour};`, {
  layout: explicit,
});
const glass = meshPipeline(
  'glass',
  ['-0.9,-0.3,0.1,1', '0.7,0.1,0.1,1', '-0.2,0.9,0.1,1'],
  `return vec4f(${colour}.rgb, 0.4);`,
  { blend: { color: over, alpha: over }, depthWriteEnabled: false },
);
const badge = meshPipeline('badge', ['0.3,0.3,0,1', '0.95,0.45,0,1', '0.6,0.95,0,1'], `return ${colour};`, {
  format: 'rgba8unorm',
  count,
});
const present = coverPipeline(
  device,
  `@group(0) @binding(0) var scene: texture_2d<f32>;
   @group(0) @binding(1) var<uniform> size: vec2f;
   @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
     ${flat ? `_ = scene; _ = size; ${white}` : 'return textureLoad(scene, vec2u(at.xy), 0) * vec4f(1 - at.xy / size / 2, 1, 1);'}
   }`,
  { label: 'present', multisample: { count } },
);

const [grass, bricks] = [textureOf('grass', waves, 128, false), textureOf('bricks', tiles, 64, true)];
const [smooth, blocky] = [samplerOf('linear', 'nearest'), samplerOf('nearest', 'linear')];
const use = (encoder, pipeline, resources) => {
  encoder.setPipeline(pipeline);
  encoder.setBindGroup(0, bind(device, pipeline, resources));
};
const bundler = device.createRenderBundleEncoder({
  colorFormats: [sceneFormat],
  depthStencilFormat: 'depth24plus',
  sampleCount: sceneSamples,
});
use(bundler, fence, [bricks, blocky]);
bundler.draw(3);
const bundle = bundler.finish();
const sizeUniform = bufferOf(device, GPUBufferUsage.UNIFORM, new Float32Array(size));
const indirect = bufferOf(device, GPUBufferUsage.INDIRECT, new Uint32Array([3, 1, 0, 0]));

function begin(encoder, label, texture, multisampled, rest) {
  const resolveTarget = multisampled && texture.createView();
  const pass = beginPass(
    encoder,
    multisampled ?? texture,
    { label, resolveTarget, clearValue: [0.25, 0.5, 0.25, 1] },
    rest,
  );
  if (change === 'viewport-1x1') pass.setViewport(0, 0, 1, 1, 0, 1);
  return pass;
}

await loop(() =>
  submit(device, (encoder) => {
    const depthStencilAttachment = {
      view: depth.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
    };
    const first = begin(encoder, 'scene', scene, sceneSamples > 1 ? samples : undefined, { depthStencilAttachment });
    first.executeBundles([bundle]);
    use(first, ground, [grass, smooth]);
    first.drawIndirect(indirect, 0);
    first.setScissorRect(...[16, 8, 80, 64].map((pixels) => pixels * scale));
    use(first, glass, [bricks, smooth]);
    first.draw(3);
    first.end();

    const second = begin(encoder, 'post', context.getCurrentTexture(), count > 1 ? canvasSamples : undefined);
    use(second, present, [scene.createView(), sizeUniform]);
    second.draw(3);
    use(second, badge, [bricks, blocky]);
    second.draw(3);
    second.end();
  }),
);
