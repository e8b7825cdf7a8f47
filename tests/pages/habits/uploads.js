// The ways in which a page gets bytes to the GPU.
import { bind, bufferOf, coverPipeline, coverWgsl, submit } from '../kit.js';
import { noise, runHabits } from './tiles.js';

const MIB = 1 << 20;

function fromHeap(shared) {
  return ({ device, storage, target, digestBuffer, digestTexture }) => {
    const heap = new WebAssembly.Memory({ initial: 4096, maximum: 4096, shared }).buffer;
    const [buffer, texture] = [storage(96), target()];
    return (frame) => {
      new Uint8Array(heap).set(noise(8192, frame), 200 * MIB);
      device.queue.writeBuffer(buffer, 0, new Float32Array(heap), 50 * MIB + 3, 8);
      device.queue.writeBuffer(buffer, 32, heap, 200 * MIB + 100, 32);
      device.queue.writeBuffer(buffer, 64, new DataView(heap, 200 * MIB + 7, 100), 5, 16);
      device.queue.writeBuffer(buffer, 80, new Uint16Array(heap, 200 * MIB + 64, 12), 4);
      device.queue.writeTexture(
        { texture, origin: { x: 1, y: 2 } },
        new Uint8Array(heap),
        { offset: 200 * MIB + 4, bytesPerRow: 1000 },
        { width: 5, height: 6 },
      );
      new Uint8Array(heap).fill(0, 200 * MIB, 200 * MIB + 8192);
      digestBuffer(buffer);
      digestTexture(texture);
    };
  };
}

function picture(frame, Canvas = OffscreenCanvas) {
  const canvas =
    Canvas === OffscreenCanvas
      ? new OffscreenCanvas(8, 8)
      : Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
  canvas
    .getContext('2d')
    .putImageData(new ImageData(new Uint8ClampedArray(noise(256, frame).map((byte) => byte * 4)), 8), 0, 0);
  return canvas;
}

function yuvFrame(frame) {
  const colorSpace = { primaries: 'bt709', transfer: 'bt709', matrix: 'bt709', fullRange: false };
  return new VideoFrame(
    noise(96, frame).map((byte) => 30 + byte * 3),
    { format: 'I420', codedWidth: 8, codedHeight: 8, timestamp: 0, colorSpace },
  );
}

async function playingVideo() {
  const canvas = picture(1, HTMLCanvasElement);
  const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
  const repaint = setInterval(() => canvas.getContext('2d').fillRect(0, 0, 1, 1), 20);
  await Promise.all([video.play(), new Promise((resolve) => video.requestVideoFrameCallback(resolve))]);
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  clearInterval(repaint);
  return video;
}

/** `prepare` gives a function from the frame's number to the source. */
function copied(prepare) {
  return async ({ device, target, digestTexture }) => {
    const [sourceFor, texture] = [await prepare(), target({ format: 'rgba16float', size: [8, 8, 2] })];
    return (frame) => {
      const source = sourceFor(frame);
      device.queue.copyExternalImageToTexture(
        { source, flipY: true, origin: [1, 0] },
        { texture, origin: [0, 1, 1], premultipliedAlpha: true },
        [7, 6],
      );
      if (source instanceof VideoFrame) source.close();
      digestTexture(texture);
    };
  };
}

function imported(prepare, { once = false } = {}) {
  return async ({ device, target, render }) => {
    const [sourceFor, texture] = [await prepare(), target()];
    const pipeline = coverPipeline(
      device,
      `
      @group(0) @binding(0) var video: texture_external;
      @group(0) @binding(1) var filtering: sampler;
      @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return textureSampleBaseClampToEdge(video, filtering, at.xy / 9.3);
      }`,
    );
    const sampler = device.createSampler({ magFilter: 'linear' });
    let source, group;
    return (frame) => {
      if (!once || !group)
        group = bind(device, pipeline, [
          device.importExternalTexture({ source: (source = sourceFor(frame)) }),
          sampler,
        ]);
      render(texture, (pass) => {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        pass.draw(3);
      });
      if (!once) source.close?.();
    };
  };
}

const always = (make) => async () => {
  const source = await make();
  return () => source;
};

await runHabits({
  'huge heap': fromHeap(false),
  'shared heap': fromHeap(true),

  'several ranges mapped at creation'({ device, digestBuffer }) {
    return (frame) => {
      const buffer = device.createBuffer({ size: 128, usage: GPUBufferUsage.STORAGE, mappedAtCreation: true });
      const ranges = [buffer.getMappedRange(8, 16), buffer.getMappedRange(64, 12), buffer.getMappedRange(96)];
      ranges.forEach((range, i) => new Uint8Array(range).set(noise(range.byteLength, frame + i)));
      buffer.unmap();
      digestBuffer(buffer);
    };
  },

  async 'staging buffer mapped before the capture'({ device, storage, digestBuffer }) {
    const usage = GPUBufferUsage.MAP_WRITE | GPUBufferUsage.COPY_SRC;
    const stagings = Array.from({ length: 16 }, () => bufferOfNoise(device, usage));
    await Promise.all(stagings.map((staging) => staging.mapAsync(GPUMapMode.WRITE)));
    const buffer = storage(64);
    return (frame) => {
      const staging = stagings[frame];
      new Uint8Array(staging.getMappedRange(16, 8)).set(noise(8, frame + 5));
      new Uint8Array(staging.getMappedRange(40, 8)).set(noise(4, frame + 6));
      staging.unmap();
      submit(device, (encoder) => encoder.copyBufferToBuffer(staging, buffer));
      void staging.mapAsync(GPUMapMode.WRITE);
      digestBuffer(buffer);
    };
  },

  'arrays and descriptors changed after the call'({ device, target, digestTexture }) {
    const texture = target();
    const descriptor = {
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store', clearValue: [0, 0, 0, 1] }],
    };
    return (frame) => {
      submit(device, (encoder) => {
        const [colour] = descriptor.colorAttachments;
        Object.assign(colour, { loadOp: 'clear' }).clearValue[1] = (frame + 1) / 20;
        encoder.beginRenderPass(descriptor).end();
        Object.assign(colour, { loadOp: 'load' }).clearValue[1] = 0;
      });
      digestTexture(texture);
    };
  },

  'iterables, getters and strings for numbers'({ device, target, render }) {
    const module = device.createShaderModule({
      code: `${coverWgsl}
      @group(0) @binding(0) var<uniform> colour: vec4f;
      @fragment fn main() -> @location(0) vec4f { return colour; }`,
    });
    class Entry {
      #buffer = bufferOf(device, GPUBufferUsage.UNIFORM, new Float32Array([0.9, 0.4, 0.1, 1]));
      get binding() {
        return '0';
      }
      get resource() {
        return { buffer: this.#buffer };
      }
    }
    const once = function* (...values) {
      yield* values;
    };
    const blend = { color: { srcFactor: 'constant', dstFactor: 'zero', operation: 'add' }, alpha: {} };
    const pipeline = device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: new Set([{ format: 'rgba8unorm', blend }]) },
    });
    return () => {
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: once(new Entry()) });
      device.queue.submit(once(device.createCommandEncoder().finish()));
      render(target({ size: once(8, 4) }), (pass) => {
        pass.setPipeline(pipeline);
        pass.setBlendConstant(once(0.5, 1, 1, 1));
        pass.setBindGroup('0', group, once());
        pass.setScissorRect(0, 0, 6.9, 3);
        pass.draw('3', undefined);
      });
    };
  },

  'layers written with padding'({ device, target, digestTexture }) {
    const texture = target({
      format: 'bc3-rgba-unorm',
      size: [8, 8, 3],
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    return (frame) => {
      device.queue.writeTexture(
        { texture, origin: [4, 0, 1] },
        noise(400, frame),
        { offset: 3, bytesPerRow: 40, rowsPerImage: 5 },
        [4, 8, 2],
      );
      digestTexture(texture);
    };
  },

  'copy of an offscreen canvas': copied(() => picture),
  'copy of a canvas': copied(() => (frame) => picture(frame, HTMLCanvasElement)),
  'copy of a bitmap': copied(always(() => createImageBitmap(picture(2)))),
  'copy of image data': copied(() => (frame) => picture(frame).getContext('2d').getImageData(0, 0, 8, 8)),
  'copy of an image': copied(
    always(async () => {
      const image = Object.assign(new Image(), { src: picture(3, HTMLCanvasElement).toDataURL() });
      await image.decode();
      return image;
    }),
  ),
  'copy of a video frame': copied(() => yuvFrame),
  'copy of a video': copied(always(playingVideo)),
  'imported video frame': imported(() => yuvFrame),
  'video frame imported long before': imported(() => yuvFrame, { once: true }),
  'imported video': imported(always(playingVideo)),
});

function bufferOfNoise(device, usage) {
  const buffer = device.createBuffer({ size: 64, usage, mappedAtCreation: true });
  new Uint8Array(buffer.getMappedRange()).set(noise(64));
  buffer.unmap();
  return buffer;
}
