// A small seeded convolutional model on TensorFlow.js's WebGPU backend, run over and over on a page with no canvas.
// `?stop=N` stops it after N runs. The <output> holds the last run's probabilities.
import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { initializers, layers, sequential } from '@tensorflow/tfjs-layers';

const inputShape = [32, 32, 3];

function createModel() {
  const seeded = (seed) => ({ kernelInitializer: initializers.glorotUniform({ seed }) });
  return sequential({
    layers: [
      layers.conv2d({ inputShape, filters: 8, kernelSize: 3, activation: 'relu', ...seeded(1) }),
      layers.maxPooling2d({ poolSize: 2 }),
      layers.conv2d({ filters: 16, kernelSize: 3, activation: 'relu', ...seeded(2) }),
      layers.flatten(),
      layers.dense({ units: 10, activation: 'softmax', ...seeded(3) }),
    ],
  });
}

async function main() {
  if (!(await tf.setBackend('webgpu'))) throw new Error('the WebGPU backend did not start');
  const model = createModel();
  const stop = Number(new URLSearchParams(location.search).get('stop') ?? Infinity);
  for (let run = 0; run < stop; run++) {
    const result = tf.tidy(() => model.predict(tf.randomUniform([1, ...inputShape], 0, 1, 'float32', run + 1)));
    document.querySelector('output').textContent = JSON.stringify([...(await result.data())]);
    result.dispose();
  }
  document.title = 'stopped';
}

main();
