// `?mips=1`, `?point=1` and `?samples=1` fix the texture- and the bandwidth-limited draw; `?rounds=N` sets the fragment-limited one's
// work; `?extra=1` adds a pass and a draw ahead of the others; `?alone=1` draws only the fragment-limited one.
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
} from './kit.js';

const device = await openDevice({ allFeatures: true });
const size = [128, 128];
const context = configure(device, addCanvas(...size));
const uniform = (count) => bufferOf(device, GPUBufferUsage.UNIFORM, new Uint32Array([count]));
const churn = `
  @group(0) @binding(0) var<uniform> rounds: u32;
  fn churn(start: vec2f) -> vec2f {
    var v = start;
    for (var i = 0u; i < rounds; i++) { v = sin(v.yx * 1.7 + v) + 0.1; }
    return v;
  }`;

const shadeWith = (label) =>
  coverPipeline(
    device,
    `${churn} @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return vec4f(abs(churn(at.xy / 200)), 0.5, 1); }`,
    { label },
  );
const shade = shadeWith('clouds');
const extra = shadeWith('extra');

const crowdModule = device.createShaderModule({
  code: `${churn}
  @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(churn(vec2f(f32(i) * 0.01, 1)) * 0.002 + f32(i / 3 % 100) * 0.01, 0, 1);
  }
  @fragment fn fill() -> @location(0) vec4f { return vec4f(1); }`,
});
const crowd = device.createRenderPipeline({
  label: 'crowd',
  layout: 'auto',
  vertex: { module: crowdModule },
  fragment: { module: crowdModule, targets: [{ format }] },
});

// Far more texels than pixels, stretched so that anisotropic filtering takes all its samples.
const side = 2048;
const mipLevelCount = option('mips', 0) ? 12 : 1;
const grass = device.createTexture({
  label: 'grass',
  size: [side, side],
  format,
  mipLevelCount,
  usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
});
for (let mipLevel = 0; mipLevel < mipLevelCount; mipLevel++) {
  const length = side >> mipLevel;
  const texels = new Uint32Array(length * length).map((_, index) => 0xff208020 + (index % 61));
  device.queue.writeTexture({ texture: grass, mipLevel }, texels, { bytesPerRow: length * 4 }, [length, length]);
}
const filter = option('point', 0) ? 'nearest' : 'linear';
const sampler = device.createSampler({
  minFilter: filter,
  magFilter: filter,
  mipmapFilter: filter,
  maxAnisotropy: filter === 'linear' ? 16 : 1,
  addressModeU: 'repeat',
  addressModeV: 'repeat',
});
const terrain = coverPipeline(
  device,
  `@group(0) @binding(0) var grass: texture_2d<f32>;
   @group(0) @binding(1) var filtered: sampler;
   @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
     var sum = vec4f();
     for (var i = 0; i < 2; i++) { sum += textureSample(grass, filtered, at.yx * vec2f(0.007, 0.113) + f32(i) * 0.37); }
     return sum / 2;
   }`,
  { label: 'terrain' },
);

const add = { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' };
const haze = device.createTexture({
  label: 'haze',
  size,
  format: 'rgba16float',
  sampleCount: option('samples', 4),
  usage: GPUTextureUsage.RENDER_ATTACHMENT,
});
const smoke = coverPipeline(device, '@fragment fn main() -> @location(0) vec4f { return vec4f(0.5); }', {
  label: 'smoke',
  targets: [{ format: haze.format, blend: { color: add, alpha: add } }],
  multisample: { count: haze.sampleCount },
});

const simulate = computePipeline(
  device,
  `${churn}
   @group(0) @binding(1) var<storage, read_write> places: array<vec2f>;
   @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { places[id.x] = churn(vec2f(id.xy)); }`,
  { label: 'simulate' },
);
const places = device.createBuffer({ size: 8 * 64 * 64, usage: GPUBufferUsage.STORAGE });

const groups = new Map([
  [shade, bind(device, shade, [uniform(option('rounds', 100))])],
  [extra, bind(device, extra, [uniform(10)])],
  [crowd, bind(device, crowd, [uniform(100)])],
  [terrain, bind(device, terrain, [grass.createView(), sampler])],
  [simulate, bind(device, simulate, [uniform(150), places])],
]);
const draw = (pass, pipeline, ...counts) => {
  pass.setPipeline(pipeline);
  if (groups.has(pipeline)) pass.setBindGroup(0, groups.get(pipeline));
  pass.draw(...counts);
};

await loop(() =>
  submit(device, (encoder) => {
    if (option('alone', 0)) {
      const pass = beginPass(encoder, context.getCurrentTexture());
      draw(pass, shade, 3);
      return pass.end();
    }
    dispatch(encoder, simulate, groups.get(simulate), 64);
    if (option('extra', 0)) beginPass(encoder, haze, { label: 'spare pass' }).end();
    const layers = beginPass(encoder, haze, { label: 'haze pass' });
    draw(layers, smoke, 3, 4);
    layers.end();

    const pass = beginPass(encoder, context.getCurrentTexture(), { label: 'main pass' });
    if (option('extra', 0)) draw(pass, extra, 3);
    draw(pass, terrain, 3);
    draw(pass, shade, 3);
    draw(pass, crowd, 6000);
    pass.end();
  }),
);
