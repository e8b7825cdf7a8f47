// What the GPU made before the capture, and cannot simply be copied.
import { beginPass, bind, bufferOf, computePipeline, coverPipeline, dispatch, submit } from '../kit.js';
import { gradientWgsl, runHabits } from './tiles.js';

const attachment = GPUTextureUsage.RENDER_ATTACHMENT;

/** Gives every sample of every layer and mip its own depth and stencil, once. */
function depthStencil(format, sampleCount) {
  return ({ device, target, digestTexture }) => {
    const [depth, stencil] = [/depth/.test(format), /stencil/.test(format)];
    const levels = sampleCount > 1 ? 1 : 2;
    const texture = target({
      format,
      sampleCount,
      size: [8, 6, levels],
      mipLevelCount: levels,
      usage: attachment | GPUTextureUsage.TEXTURE_BINDING,
    });
    const pipeline = coverPipeline(
      device,
      `
      @fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) s: u32) ${depth ? '-> @builtin(frag_depth) f32' : ''} {
        if ((u32(at.x + at.y) + s) % 3 == 0) { discard; }
        ${depth ? 'return fract(at.x * 0.137 + at.y * 0.071 + f32(s) * 0.2);' : ''}
      }`,
      {
        targets: [],
        multisample: { count: sampleCount },
        depthStencil: {
          format,
          ...(depth && { depthWriteEnabled: true, depthCompare: 'always' }),
          ...(stencil && { stencilFront: { passOp: 'replace' }, stencilBack: { passOp: 'replace' } }),
        },
      },
    );
    submit(device, (encoder) => {
      for (let part = 0; part < levels * levels; part++) {
        const view = texture.createView({
          baseMipLevel: part & 1,
          mipLevelCount: 1,
          baseArrayLayer: part >> 1,
          arrayLayerCount: 1,
        });
        const pass = encoder.beginRenderPass({
          colorAttachments: [],
          depthStencilAttachment: {
            view,
            ...(depth && { depthLoadOp: 'clear', depthStoreOp: 'store', depthClearValue: 0.1 + part / 8 }),
            ...(stencil && { stencilLoadOp: 'clear', stencilStoreOp: 'store', stencilClearValue: 0x52 + part }),
          },
        });
        pass.setPipeline(pipeline);
        pass.setStencilReference(0xad - part);
        pass.draw(3);
        pass.end();
      }
    });
    return () => digestTexture(texture);
  };
}

function multisampled(format, type) {
  return ({ device, target, digestTexture }) => {
    const texture = target({ format, sampleCount: 4, usage: attachment | GPUTextureUsage.TEXTURE_BINDING });
    const pipeline = coverPipeline(
      device,
      `
      @fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) s: u32) -> @location(0) ${type} {
        return ${type}(vec4f(at.xy, f32(s), 3) * ${type === 'vec4f' ? 0.11 : 9});
      }`,
      { targets: [{ format }], multisample: { count: 4 } },
    );
    submit(device, (encoder) => {
      const pass = beginPass(encoder, texture);
      pass.setPipeline(pipeline);
      pass.draw(3);
      pass.end();
    });
    return () => digestTexture(texture);
  };
}

function encodedAhead(frames) {
  return ({ device, storage, digestBuffer }) => {
    const buffer = storage(4);
    const waiting = [];
    return (frame) => {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(
        bufferOf(device, GPUBufferUsage.COPY_SRC, new Uint32Array([frame + 100])),
        0,
        buffer,
        0,
        4,
      );
      waiting.push(encoder.finish());
      if (waiting.length > frames) device.queue.submit([waiting.shift()]);
      digestBuffer(buffer);
    };
  };
}

const depthFormats = 'stencil8 depth16unorm depth24plus depth24plus-stencil8 depth32float depth32float-stencil8'.split(
  ' ',
);

await runHabits({
  ...Object.fromEntries(
    depthFormats.flatMap((format) => [1, 4].map((samples) => [`${format} x${samples}`, depthStencil(format, samples)])),
  ),
  'rgba8unorm x4': multisampled('rgba8unorm', 'vec4f'),
  'bgra8unorm-srgb x4': multisampled('bgra8unorm-srgb', 'vec4f'),
  'rgba16float x4': multisampled('rgba16float', 'vec4f'),
  'rgb10a2unorm x4': multisampled('rgb10a2unorm', 'vec4f'),
  'rg16uint x4': multisampled('rg16uint', 'vec4u'),
  'r8sint x4': multisampled('r8sint', 'vec4i'),
  'encoded a frame ahead': encodedAhead(1),
  'encoded two frames ahead': encodedAhead(2),

  'buffer that feeds on itself'({ device, digestBuffer }) {
    const buffer = device.createBuffer({ size: 64, usage: GPUBufferUsage.STORAGE });
    const pipeline = computePipeline(
      device,
      `
      @group(0) @binding(0) var<storage, read_write> b: array<u32>;
      @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) { b[i] = b[i] * 31 + i + 1; }`,
    );
    return () => {
      submit(device, (encoder) => dispatch(encoder, pipeline, bind(device, pipeline, [buffer])));
      digestBuffer(buffer);
    };
  },

  'storage texture that feeds on itself'({ device, target, digestTexture }) {
    const texture = target({
      format: 'r32uint',
      usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING,
    });
    const pipeline = computePipeline(
      device,
      `
      @group(0) @binding(0) var t: texture_storage_2d<r32uint, read_write>;
      @compute @workgroup_size(8, 8) fn main(@builtin(local_invocation_id) id: vec3u) {
        textureStore(t, id.xy, textureLoad(t, id.xy) * 3 + id.x + id.y);
      }`,
    );
    return () => {
      submit(device, (encoder) => dispatch(encoder, pipeline, bind(device, pipeline, [texture])));
      digestTexture(texture);
    };
  },

  'attachments that can only be drawn to'({ device, target, digestTexture }) {
    const resolved = target();
    const [colour, depth] = ['rgba8unorm', 'depth24plus'].map((format) =>
      target({ format, sampleCount: 4, usage: attachment }),
    );
    const pipeline = coverPipeline(device, gradientWgsl, {
      multisample: { count: 4 },
      depthStencil: { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' },
      targets: [
        { format: 'rgba8unorm', blend: { color: { srcFactor: 'one', dstFactor: 'one', operation: 'add' }, alpha: {} } },
      ],
    });
    return (frame) => {
      submit(device, (encoder) => {
        const loadOp = frame ? 'load' : 'clear';
        const depthStencilAttachment = { view: depth, depthLoadOp: loadOp, depthStoreOp: 'store', depthClearValue: 1 };
        const pass = beginPass(encoder, colour, { loadOp, resolveTarget: resolved }, { depthStencilAttachment });
        pass.setPipeline(pipeline);
        // Each frame reaches one more column, and the depth of the earlier ones keeps it from being drawn twice.
        pass.setScissorRect(0, 0, Math.min(frame + 1, 8), 8);
        pass.draw(3);
        pass.end();
      });
      digestTexture(resolved);
    };
  },

  'transient attachment'({ device, target, digestTexture }) {
    const resolved = target();
    const transient = target({ sampleCount: 4, usage: attachment | GPUTextureUsage.TRANSIENT_ATTACHMENT });
    const pipeline = coverPipeline(device, gradientWgsl, { multisample: { count: 4 } });
    return () => {
      submit(device, (encoder) => {
        const pass = beginPass(encoder, transient, { storeOp: 'discard', resolveTarget: resolved.createView() });
        pass.setPipeline(pipeline);
        pass.draw(3);
        pass.end();
      });
      digestTexture(resolved);
    };
  },

  'old bundle whose parts were dropped'({ device, target, render }) {
    const bundle = (() => {
      const pipeline = coverPipeline(
        device,
        `
        @group(0) @binding(0) var<uniform> colour: vec4f;
        @fragment fn main() -> @location(0) vec4f { return colour; }`,
      );
      const encoder = device.createRenderBundleEncoder({ colorFormats: ['rgba8unorm'] });
      encoder.pushDebugGroup('in a bundle');
      encoder.setPipeline(pipeline);
      encoder.setBindGroup(
        0,
        bind(device, pipeline, [bufferOf(device, GPUBufferUsage.UNIFORM, new Float32Array([0.2, 0.4, 0.6, 1]))]),
      );
      encoder.draw(3);
      encoder.popDebugGroup();
      return encoder.finish();
    })();
    const texture = target();
    return () => {
      globalThis.gc?.();
      render(texture, (pass) => pass.executeBundles([bundle, bundle]));
    };
  },
});
