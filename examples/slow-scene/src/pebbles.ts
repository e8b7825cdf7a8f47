import * as THREE from 'three/webgpu';

const COUNT = 1500;

export function addPebbles(scene: THREE.Scene): void {
  const geometry = new THREE.OctahedronGeometry(0.06);
  const material = new THREE.MeshLambertNodeMaterial({ name: 'stone', color: 0x8a8f99 });
  for (let index = 0; index < COUNT; index++) {
    const pebble = new THREE.Mesh(geometry, material);
    pebble.name = 'pebble';
    pebble.position.set(Math.random() * 9 - 4.5, 0.03, Math.random() * -8);
    scene.add(pebble);
  }
}
