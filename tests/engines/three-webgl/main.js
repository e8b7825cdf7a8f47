// A scene for three.js's WebGLRenderer, with an environment that the GPU made at the start, shadows, instances and
// bloom. It moves by frame number. `?stop=N` stops it after N frames.
import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.ACESFilmicToneMapping;

const scene = new THREE.Scene();
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
  size: 16,
}).texture;
scene.environmentIntensity = 0.2;
const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2), { castShadow: true });
sun.position.set(2, 5, 3);
sun.shadow.mapSize.set(256, 256);

const squares = new Uint8Array(64 * 64 * 4).map((_, i) => (i % 4 === 3 || ((i >> 5) ^ (i >> 11)) & 1 ? 220 : 60));
const map = Object.assign(new THREE.DataTexture(squares, 64, 64), {
  needsUpdate: true,
  colorSpace: THREE.SRGBColorSpace,
});
const named = (name, mesh) => Object.assign(mesh, { name, castShadow: name !== 'floor', receiveShadow: true });
const floor = named(
  'floor',
  new THREE.Mesh(
    new THREE.PlaneGeometry(8, 8).rotateX(-Math.PI / 2),
    new THREE.MeshPhongMaterial({ name: 'tiles', map }),
  ),
);
const brass = new THREE.MeshPhysicalMaterial({
  name: 'brass',
  color: 0xd0a040,
  metalness: 0.8,
  roughness: 0.3,
  clearcoat: 1,
});
const knot = named('knot', new THREE.Mesh(new THREE.TorusKnotGeometry(0.7, 0.25, 48, 8).translate(0, 1.4, 0), brass));
const pebbles = named(
  'pebbles',
  new THREE.InstancedMesh(new THREE.IcosahedronGeometry(0.2), new THREE.MeshLambertMaterial({ color: 0x4080ff }), 12),
);
for (let n = 0; n < 12; n++)
  pebbles.setMatrixAt(n, new THREE.Matrix4().setPosition(2 * Math.cos(n / 2), 0.2, 2 * Math.sin(n / 2)));
scene.add(sun, floor, knot, pebbles);

const camera = new THREE.PerspectiveCamera(40, canvas.width / canvas.height, 0.5, 40);
camera.position.set(0, 3, 7);
camera.lookAt(0, 1, 0);
const composer = new EffectComposer(renderer);
for (const pass of [new RenderPass(scene, camera), new UnrealBloomPass(undefined, 0.2, 0.3, 1), new OutputPass()])
  composer.addPass(pass);

const stop = Number(new URLSearchParams(location.search).get('stop') ?? Infinity);
let frame = 0;
renderer.setAnimationLoop(() => {
  knot.rotation.y = frame / 10;
  composer.render();
  if (++frame < stop) return;
  renderer.setAnimationLoop(null);
  document.title = 'stopped';
});
