// Each token takes 40 kernels, one submit each, and is then read back. With ?trips, so is every tenth kernel's result.
import * as kit from '../kit.js';

async function generate() {
  const device = await kit.openDevice();
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const state = device.createBuffer({ size: 1024, usage: STORAGE | COPY_SRC });
  const result = device.createBuffer({ label: 'result', size: 1024, usage: MAP_READ | COPY_DST });
  const [mix, norm] = Object.entries({ mix: 'sin', norm: 'tanh' }).map(([label, operation]) => {
    const code = `@group(0) @binding(0) var<storage, read_write> state: array<f32>;
      @compute @workgroup_size(64) fn run(@builtin(global_invocation_id) id: vec3u) { state[id.x] = ${operation}(state[id.x] + 1); }`;
    const pipeline = kit.computePipeline(device, code, { label });
    return [pipeline, kit.bind(device, pipeline, [state])];
  });
  const read = async () => {
    kit.submit(device, (encoder) => encoder.copyBufferToBuffer(state, 0, result, 0, 1024));
    await result.mapAsync(GPUMapMode.READ);
    result.unmap();
  };
  for (;;) {
    for (let kernel = 0; kernel < 40; kernel++) {
      kit.submit(device, (encoder) => kit.dispatch(encoder, ...(kernel < 37 ? mix : norm), 4));
      if (kit.option('trips') !== undefined && kernel % 10 === 4) await read();
    }
    await read();
  }
}

generate();
