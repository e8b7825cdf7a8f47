// The scene of docs/tutorial.md. It has three faults: in fireflies.ts, in pebbles.ts and in clouds.wgsl.
import * as THREE from 'three/webgpu';
import { addFireflies } from './fireflies';
import { addPebbles } from './pebbles';
import { addSky } from './sky';

async function main(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new THREE.WebGPURenderer({ canvas });
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, canvas.width / canvas.height);
  camera.position.set(0, 2, 6);
  camera.lookAt(0, 1.4, 0);

  const sand = new THREE.MeshBasicNodeMaterial({ name: 'sand', color: 0xc8ad74 });
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(180, 180).rotateX(-Math.PI / 2), sand);
  ground.name = 'ground';
  scene.add(ground);
  scene.add(new THREE.HemisphereLight(0xffffff, 0x504030, 3));
  addSky(scene);
  addPebbles(scene);
  const moveFireflies = addFireflies(scene);

  await renderer.setAnimationLoop((ms) => {
    moveFireflies(ms / 1000);
    renderer.render(scene, camera);
  });
}

void main(document.querySelector('canvas')!);
