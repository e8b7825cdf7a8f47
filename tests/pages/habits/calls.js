// The less common calls, and calls that go wrong.
import { bind, bufferOf, computePipeline, coverPipeline, coverWgsl, dispatch, submit } from '../kit.js';
import { gradientWgsl, noise, runHabits } from './tiles.js';

const fillWgsl = `
  @group(0) @binding(0) var<storage, read_write> b: array<u32>;
  @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { b[id.x] = b[id.x] * 3 + id.x + 7; }`;

/** Runs `work` with its validation errors kept from the console. */
function failing(device, work) {
  device.pushErrorScope('validation');
  work();
  void device.popErrorScope();
}

function occlusion({ everyFrame }) {
  return ({ device, target, storage, render, digestBuffer }) => {
    const querySet = device.createQuerySet({ type: 'occlusion', count: 3 });
    const [texture, results] = [target(), storage(24, GPUBufferUsage.QUERY_RESOLVE)];
    const pipeline = coverPipeline(device, gradientWgsl);
    return (frame) => {
      render(
        texture,
        (pass) => {
          pass.setPipeline(pipeline);
          pass.beginOcclusionQuery(everyFrame || frame === 0 ? 1 : 2);
          pass.draw(3);
          pass.endOcclusionQuery();
        },
        { occlusionQuerySet: querySet },
      );
      submit(device, (encoder) => {
        encoder.clearBuffer(results);
        encoder.resolveQuerySet(querySet, 0, 3, results, 0);
      });
      digestBuffer(results);
    };
  };
}

await runHabits({
  'indirect calls with arguments from the GPU'({ device, storage, target, render, digestBuffer }) {
    const args = storage(64, GPUBufferUsage.INDIRECT);
    const write = computePipeline(
      device,
      `
      @group(0) @binding(0) var<storage, read_write> args: array<u32, 12>;
      @compute @workgroup_size(1) fn main() { args = array(3, 1, 0, 0,  3, 1, 0, 0, 0,  5, 1, 1); }`,
    );
    submit(device, (encoder) => dispatch(encoder, write, bind(device, write, [args])));
    const [fill, filled, texture] = [computePipeline(device, fillWgsl), storage(64), target()];
    const [pipeline, indices] = [
      coverPipeline(device, gradientWgsl),
      bufferOf(device, GPUBufferUsage.INDEX, new Uint16Array([9, 9, 0, 1, 2, 9])),
    ];
    return () => {
      render(texture, (pass) => {
        pass.setPipeline(pipeline);
        pass.setScissorRect(0, 0, 3, 8);
        pass.drawIndirect(args, 0);
        pass.setScissorRect(5, 0, 3, 8);
        pass.setIndexBuffer(indices, 'uint16', 4, undefined);
        pass.setVertexBuffer(2, null);
        pass.drawIndexedIndirect(args, 16);
      });
      submit(device, (encoder) => {
        const pass = encoder.beginComputePass();
        pass.setPipeline(fill);
        pass.setBindGroup(0, bind(device, fill, [filled]));
        pass.dispatchWorkgroupsIndirect(args, 36);
        pass.end();
      });
      digestBuffer(filled);
    };
  },

  'dynamic offsets in all forms'({ device, storage, digestBuffer }) {
    const entry = {
      binding: 0,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: 'storage', hasDynamicOffset: true },
    };
    const layout = device.createBindGroupLayout({ entries: [entry] });
    const pipeline = computePipeline(device, fillWgsl, {
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout, null] }),
    });
    const buffer = storage(1280);
    const group = device.createBindGroup({ layout, entries: [{ binding: 0, resource: { buffer, size: 16 } }] });
    return () => {
      submit(device, (encoder) => {
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(1, null);
        const [list, typed] = [[256], new Uint32Array([1, 768, 1])];
        for (const offsets of [[list], [new Uint32Array([512])], [typed, 1, 1], [new Set([1024])]]) {
          pass.setBindGroup(0, group, ...offsets);
          pass.dispatchWorkgroups(2);
        }
        list[0] = typed[1] = 0;
        pass.end();
      });
      digestBuffer(buffer);
    };
  },

  immediates({ device, target, render }) {
    const pipeline = coverPipeline(
      device,
      'var<immediate> colour: vec4f; @fragment fn main() -> @location(0) vec4f { return colour; }',
    );
    const texture = target();
    return (frame) => {
      render(texture, (pass) => {
        const values = new Float32Array([9, frame / 20, 0.5, 0.25, 1, 9]);
        pass.setPipeline(pipeline);
        pass.setImmediates(0, values, 1, 4);
        pass.draw(3);
        pass.setImmediates(8, values.fill(0.75).buffer, 4, 4);
        pass.setScissorRect(0, 0, 4, 4);
        pass.draw(3);
      });
    };
  },

  async 'async pipelines with override constants'({ device, storage, target, render, digestBuffer }) {
    const module = device.createShaderModule({
      code: `${coverWgsl}
      override red = 0.0; @id(7) override size = 1u; override größe = false;
      @group(0) @binding(0) var<storage, read_write> b: array<u32>;
      @compute @workgroup_size(size) fn work(@builtin(local_invocation_index) i: u32) { b[i] = select(1u, size, größe); }
      @fragment fn main() -> @location(0) vec4f { return vec4f(red, 0.1, 0, 1); }`,
    });
    const [drawing, working] = await Promise.all([
      device.createRenderPipelineAsync({
        layout: 'auto',
        vertex: { module },
        fragment: { module, constants: { red: 0.6 }, targets: [{ format: 'rgba8unorm' }, null] },
      }),
      device.createComputePipelineAsync({ layout: 'auto', compute: { module, constants: { 7: 5, größe: true } } }),
    ]);
    const [texture, buffer] = [target(), storage(32)];
    return () => {
      render(texture, (pass) => {
        pass.setPipeline(drawing);
        pass.draw(3);
      });
      submit(device, (encoder) => {
        encoder.clearBuffer(buffer);
        dispatch(
          encoder,
          working,
          device.createBindGroup({
            layout: working.getBindGroupLayout(0),
            entries: [{ binding: 0, resource: buffer }],
          }),
        );
      });
      digestBuffer(buffer);
    };
  },

  'occlusion queries': occlusion({ everyFrame: true }),
  'occlusion query from before the capture': occlusion({ everyFrame: false }),

  'timestamp queries'({ device, target, render }) {
    const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
    const times = device.createBuffer({
      label: 'times',
      size: 16,
      usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
    });
    const [texture, pipeline] = [target(), coverPipeline(device, gradientWgsl)];
    return () => {
      render(
        texture,
        (pass) => {
          pass.setPipeline(pipeline);
          pass.draw(3);
        },
        { timestampWrites: { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 } },
      );
      const shown = device.createBuffer({ size: 16, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
      submit(device, (encoder) => {
        encoder.resolveQuerySet(querySet, 0, 2, times, 0);
        encoder.copyBufferToBuffer(times, shown, 16);
      });
      shown.mapAsync(GPUMapMode.READ).catch(() => undefined);
      shown.destroy();
    };
  },

  'objects destroyed in flight'({ device, target, digestBuffer, digestTexture }) {
    const pipeline = computePipeline(device, fillWgsl);
    const make = (frame) => {
      const texture = target();
      device.queue.writeTexture({ texture }, noise(256, frame), { bytesPerRow: 32 }, [8, 8]);
      return [bufferOf(device, GPUBufferUsage.STORAGE, noise(16, frame)), texture];
    };
    let [buffer, texture] = make(99);
    return (frame) => {
      submit(device, (encoder) => dispatch(encoder, pipeline, bind(device, pipeline, [buffer]), 3));
      digestBuffer(buffer);
      digestTexture(texture);
      buffer.destroy();
      texture.destroy();
      [buffer, texture] = make(frame);
    };
  },

  'calls that fail validation'({ device, storage, target, digestBuffer, digestTexture }) {
    const [buffer, texture, pipeline] = [storage(16), target(), computePipeline(device, fillWgsl)];
    const fill = (bound) => {
      const encoder = device.createCommandEncoder();
      dispatch(encoder, pipeline, bind(device, pipeline, [bound]));
      return encoder.finish();
    };
    const unwritable = device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE });
    return () => {
      const once = fill(buffer);
      device.queue.submit([once]);
      failing(device, () => {
        device.queue.submit([once]);
        device.queue.submit([fill(buffer), fill(device.createBuffer({ size: 16, usage: 0 }))]);
        const [destroyed, mapped] = [
          storage(16),
          device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE, mappedAtCreation: true }),
        ];
        const late = [fill(buffer), fill(destroyed)];
        destroyed.destroy();
        device.queue.submit(late);
        device.queue.submit([fill(buffer), fill(mapped)]);
        device.queue.writeBuffer(buffer, 2, noise(8));
        device.queue.writeBuffer(buffer, 12, noise(8));
        device.queue.writeBuffer(unwritable, 0, noise(8));
        const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
        const small = device.createBuffer({ size: 8, usage, mappedAtCreation: true });
        device.queue.writeBuffer(small, 0, noise(8));
        small.unmap();
        device.queue.writeBuffer(small, 4, noise(4));
        submit(device, (encoder) => encoder.copyBufferToBuffer(small, 0, buffer, 0, 8));
        device.queue.writeTexture({ texture, origin: [6, 6] }, noise(256), { bytesPerRow: 32 }, [4, 4]);
        device.createShaderModule({ code: 'not WGSL' });
        device.createTexture({ size: [1, 1], format: 'rgba8unorm', mipLevelCount: 9, usage: GPUTextureUsage.COPY_DST });
        const unended = device.createCommandEncoder();
        unended.beginComputePass();
        device.queue.submit([fill(buffer), unended.finish()]);
      });
      for (const each of [buffer, unwritable]) digestBuffer(each);
      digestTexture(texture);
    };
  },
});
