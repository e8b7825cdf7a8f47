// Runs habits side by side. Each one digests what it made into its own tile's colour, so that the picture is wrong,
// and shows which habit went wrong, if any byte of it is mishandled.
import {
  addCanvas,
  beginPass,
  bind,
  computePipeline,
  configure,
  coverPipeline,
  dispatch,
  loop,
  openDevice,
  submit,
} from '../kit.js';

const TILE = 8;
const ACROSS = 16;
const SLOT_BYTES = 256;

const digestWgsl = (declarations, body) => `
  @group(0) @binding(0) var<storage, read_write> digest: u32;
  ${declarations}
  fn add(v: vec4u) { for (var c = 0; c < 4; c++) { digest = (digest ^ v[c]) * 16777619 + (v[c] >> 13) + 1; } }
  @compute @workgroup_size(1) fn main() { ${body} }`;

function textureDigestWgsl(texture, aspect) {
  const stencil = aspect === 'stencil-only';
  const scalar = stencil || /uint/.test(texture.format) ? 'u32' : /sint/.test(texture.format) ? 'i32' : 'f32';
  const depth = aspect === 'depth-only';
  const sampled = texture.sampleCount > 1;
  const shape = sampled ? 'multisampled_2d' : texture.dimension === '2d' ? '2d_array' : texture.dimension;
  const type = depth ? `texture_depth_${shape}` : `texture_${shape}<${scalar}>`;
  const [size, place] = {
    multisampled_2d: ['vec3(textureDimensions(t), 1)', 'vec2(x, y)'],
    '2d_array': ['vec3(textureDimensions(t, level), textureNumLayers(t))', 'vec2(x, y), z'],
    '3d': ['textureDimensions(t, level)', 'vec3(x, y, z)'],
    '1d': ['vec3(textureDimensions(t), 1, 1)', 'x'],
  }[shape];
  const load = `textureLoad(t, ${place}, level)`;
  return digestWgsl(
    `@group(0) @binding(1) var t: ${type};`,
    `
    for (var level = 0u; level < ${sampled ? 'textureNumSamples(t)' : 'textureNumLevels(t)'}; level++) {
      let size = ${size};
      for (var i = 0u; i < size.x * size.y * size.z; i++) {
        let x = i % size.x; let y = i / size.x % size.y; let z = i / (size.x * size.y);
        add(bitcast<vec4u>(${depth || stencil ? `vec4(${load}${stencil ? '.x' : ''})` : load}));
      }
    }`,
  );
}

/** `habits` maps a name to a function that sets it up and gives the function that runs it each frame. */
export async function runHabits(habits) {
  const device = await openDevice({ allFeatures: true });
  const names = (globalThis.tileNames = Object.keys(habits));
  const context = configure(device, addCanvas(ACROSS * TILE, Math.ceil(names.length / ACROSS) * TILE));
  const digests = device.createBuffer({
    label: 'digests',
    size: 256 * SLOT_BYTES,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
  });
  const pipelines = new Map();

  const steps = [];
  for (const [slot, name] of names.entries()) {
    const digest = (code, resources) => {
      if (!pipelines.has(code)) pipelines.set(code, computePipeline(device, code));
      const group = bind(device, pipelines.get(code), [
        { buffer: digests, offset: slot * SLOT_BYTES, size: 4 },
        ...resources,
      ]);
      submit(device, (encoder) => dispatch(encoder, pipelines.get(code), group));
    };
    const digestBuffer = (buffer) =>
      digest(
        digestWgsl(
          '@group(0) @binding(1) var<storage> b: array<u32>;',
          'for (var i = 0u; i < arrayLength(&b); i++) { add(vec4(b[i], 0, 0, 0)); }',
        ),
        [buffer],
      );
    const digestTexture = (texture) => {
      const aspects = [
        /depth/.test(texture.format) && 'depth-only',
        /stencil/.test(texture.format) && 'stencil-only',
      ].filter(Boolean);
      for (const aspect of aspects.length ? aspects : ['all']) {
        const dimension = texture.dimension === '2d' && texture.sampleCount === 1 ? '2d-array' : texture.dimension;
        digest(textureDigestWgsl(texture, aspect), [texture.createView({ aspect, dimension })]);
      }
    };
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const target = (more = {}) =>
      device.createTexture({ label: name, size: [8, 8], format: 'rgba8unorm', usage, ...more });
    const storage = (size, more = 0) =>
      device.createBuffer({ label: name, size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | more });
    const render = (texture, record, rest) => {
      submit(device, (encoder) => {
        const pass = beginPass(encoder, texture, {}, rest);
        record(pass);
        pass.end();
      });
      digestTexture(texture);
    };
    steps.push(await habits[name]({ device, digestBuffer, digestTexture, target, storage, render }));
  }

  const show = coverPipeline(
    device,
    `
    @group(0) @binding(0) var<storage> digests: array<u32>;
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let tile = vec2u(at.xy) / ${TILE};
      let digest = digests[(tile.y * ${ACROSS} + tile.x) * ${SLOT_BYTES / 4}];
      return vec4f(unpack4x8unorm(digest ^ (digest >> 24)).rgb, 1);
    }`,
  );
  await loop((frame) => {
    submit(device, (encoder) => encoder.clearBuffer(digests));
    for (const step of steps) step(frame);
    submit(device, (encoder) => {
      const pass = beginPass(encoder, context.getCurrentTexture());
      pass.setPipeline(show);
      pass.setBindGroup(0, bind(device, show, [digests]));
      pass.draw(3);
      pass.end();
    });
  });
}

/** Bytes that differ with the seed. None is over 0x3f, so no float that they form is infinite or not a number. */
export function noise(length, seed = 1) {
  return Uint8Array.from({ length }, (_, i) => ((Math.imul(i + 1 + seed * 977, 0x9e3779b1) >>> 19) % 55) + 1);
}

export const gradientWgsl = `
  @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return vec4f(at.xy / 8, 0.25, 1); }`;
