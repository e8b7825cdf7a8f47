// A three.js scene with shadows, textured materials, a compute pass and bloom. It moves by frame number, so frame N is
// the same picture on every run. `?stop=N` stops it after N frames.
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { pass } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { createCourtyard } from './courtyard';
import { createEmbers } from './embers';

function createPipeline(
  renderer: THREE.WebGPURenderer,
  scene: THREE.Scene,
  camera: THREE.Camera,
): THREE.RenderPipeline {
  const scenePass = pass(scene, camera);
  const color = scenePass.getTextureNode();
  scenePass.getTexture('output').name = 'Scene';
  return new THREE.RenderPipeline(renderer, color.add(bloom(color, 0.35, 0.3, 1)));
}

async function main(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new THREE.WebGPURenderer({ canvas });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  await renderer.init();

  const { scene, sculpture } = createCourtyard();
  const embers = createEmbers();
  scene.add(embers.sprites);
  const camera = new THREE.PerspectiveCamera(40, canvas.width / canvas.height, 0.5, 40);
  const pipeline = createPipeline(renderer, scene, camera);

  const stop = Number(new URLSearchParams(location.search).get('stop') ?? Infinity);
  let frame = 0;
  await renderer.setAnimationLoop(() => {
    camera.position.set(2.5 * Math.sin(frame / 120), 3, 7.6);
    camera.lookAt(0, 1.3, 0);
    sculpture.rotation.set(0.2, frame / 50, 0);
    void renderer.compute(embers.step);
    pipeline.render();
    if (++frame < stop) return;
    void renderer.setAnimationLoop(null);
    document.title = 'stopped';
  });
}

void main(document.querySelector('canvas')!);
