import { positionLocal, wgslFn } from 'three/tsl';
import * as THREE from 'three/webgpu';
import clouds from './clouds.wgsl?raw';

export function addSky(scene: THREE.Scene): void {
  const material = new THREE.MeshBasicNodeMaterial({ name: 'clouds', side: THREE.BackSide });
  material.colorNode = wgslFn(clouds)({ direction: positionLocal.normalize() }) as THREE.Node<'vec3'>;
  const sky = new THREE.Mesh(new THREE.SphereGeometry(90, 16, 8), material);
  sky.name = 'sky';
  scene.add(sky);
}
