// A costly boulder beside a cheap pebble, with shadows. `?webgl` takes WebGLRenderer. `?nodes` gives the pebble a costly
// shader of nodes instead. `?many` adds 600 grains, and `?many=instanced` draws those as one.
// `?physical` gives the rocks the physical material.
import { WebGLRenderer } from 'three';
import { float, Fn, Loop, uv, vec3 } from 'three/tsl';
import * as THREE from 'three/webgpu';

const query = new URLSearchParams(location.search);
const ripples = Fn(() => {
  const sum = float(0).toVar();
  Loop(80, ({ i }) => {
    sum.addAssign(uv().mul(i).add(sum).sin().cos().sin().cos().sin().dot(uv())); // the hot node
  });
  return vec3(sum);
});

function rock(name, geometry, material) {
  return Object.assign(new THREE.Mesh(geometry, material), { name, castShadow: true, receiveShadow: true });
}

const canvas = document.querySelector('canvas');
const renderer = query.has('webgl') ? new WebGLRenderer({ canvas }) : new THREE.WebGPURenderer({ canvas });
renderer.shadowMap.enabled = true;
const scene = new THREE.Scene();
const granite = query.has('physical')
  ? new THREE.MeshPhysicalMaterial({ name: 'granite', roughness: 0.5, clearcoat: 1 })
  : new THREE.MeshLambertMaterial({ name: 'granite' });
const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
sun.position.set(1, 4, 2);
scene.add(sun);
if (query.has('nodes')) {
  const rippled = new THREE.MeshLambertNodeMaterial({ name: 'rippled', colorNode: ripples() });
  scene.add(Object.assign(rock('slab', new THREE.PlaneGeometry(4, 4), rippled), { castShadow: false }));
} else if (!query.has('many')) {
  scene.add(rock('boulder', new THREE.SphereGeometry(1, 300, 200), granite)); // the costly object
}
scene.add(rock('pebble', new THREE.BoxGeometry(0.3, 0.3, 0.3).translate(1.4, 0, 0), granite));

const [grain, sand] = [new THREE.TetrahedronGeometry(0.1), new THREE.MeshBasicMaterial({ name: 'sand' })];
if (query.get('many') === 'instanced') {
  scene.add(Object.assign(new THREE.InstancedMesh(grain, sand, 600), { name: 'grains' }));
} else if (query.has('many')) {
  for (let n = 0; n < 600; n++) scene.add(Object.assign(new THREE.Mesh(grain, sand), { name: `grain ${n}` })); // the many
}

const camera = new THREE.PerspectiveCamera();
camera.position.z = 5;
renderer.setAnimationLoop(() => renderer.render(scene, camera));
