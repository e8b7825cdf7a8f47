// Reads what cannot be copied, depth and multisampled textures, with a compute shader.
import { bare } from './bare';
import { formatOf, type TextureRegion } from './regions';

const pipelines = new WeakMap<GPUDevice, Map<string, GPUComputePipeline>>();

function sampleTypeOf(texture: GPUTexture, aspect: GPUTextureAspect): GPUTextureSampleType {
  const { type } = formatOf(texture);
  if (aspect === 'stencil-only') return 'uint';
  return type === 'uint' || type === 'sint' ? type : 'unfilterable-float';
}

function shaderFor(sampleType: GPUTextureSampleType, samples: number, oneChannel: boolean): string {
  const scalar = sampleType === 'uint' ? 'u32' : sampleType === 'sint' ? 'i32' : 'f32';
  return `
    @group(0) @binding(0) var source: texture_${samples > 1 ? 'multisampled_2d' : '2d'}<${scalar}>;
    @group(0) @binding(1) var<storage, read_write> loaded: array<${oneChannel ? scalar : `vec4<${scalar}>`}>;
    @group(0) @binding(2) var<uniform> area: vec4u;
    @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
      if (any(id.xy >= area.zw)) { return; }
      let value = textureLoad(source, area.xy + id.xy, id.z);
      loaded[(id.y * area.z + id.x) * ${samples} + id.z] = value${oneChannel ? '.x' : ''};
    }`;
}

function pipelineFor(device: GPUDevice, texture: GPUTexture, aspect: GPUTextureAspect): GPUComputePipeline {
  const sampleType = sampleTypeOf(texture, aspect);
  const { depth, stencil } = formatOf(texture);
  const code = shaderFor(sampleType, texture.sampleCount, depth || stencil);
  const known = pipelines.get(device) ?? new Map<string, GPUComputePipeline>();
  pipelines.set(device, known);
  let pipeline = known.get(code);
  if (!pipeline) {
    const visibility = GPUShaderStage.COMPUTE;
    const group = bare(device).createBindGroupLayout({
      entries: [
        { binding: 0, visibility, texture: { sampleType, multisampled: texture.sampleCount > 1 } },
        { binding: 1, visibility, buffer: { type: 'storage' } },
        { binding: 2, visibility, buffer: {} },
      ],
    });
    pipeline = bare(device).createComputePipeline({
      layout: bare(device).createPipelineLayout({ bindGroupLayouts: [group] }),
      compute: { module: bare(device).createShaderModule({ code }) },
    });
    known.set(code, pipeline);
  }
  return pipeline;
}

/** Encodes the loading of one layer's region into `loaded`, a storage buffer. */
export function loadSamples(
  device: GPUDevice,
  encoder: GPUCommandEncoder,
  texture: GPUTexture,
  { mipLevel, aspect, origin, size }: TextureRegion,
  loaded: GPUBuffer,
): void {
  const area = bare(device).createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  bare(device.queue).writeBuffer(area, 0, new Uint32Array([origin[0], origin[1], size[0], size[1]]));
  const view = bare(texture).createView({
    dimension: '2d',
    aspect,
    baseMipLevel: mipLevel,
    mipLevelCount: 1,
    baseArrayLayer: origin[2],
    arrayLayerCount: 1,
  });
  const pipeline = pipelineFor(device, texture, aspect);
  const entries = [view, { buffer: loaded }, { buffer: area }].map((resource, binding) => ({ binding, resource }));
  const pass = bare(encoder.beginComputePass());
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, bare(device).createBindGroup({ layout: bare(pipeline).getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(Math.ceil(size[0] / 8), Math.ceil(size[1] / 8), texture.sampleCount);
  pass.end();
}
