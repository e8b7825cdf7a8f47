// The scene's lights and solid objects.
import * as THREE from 'three/webgpu';
import { floorTiles, lacquer, marble } from './textures';

const night = 0x141a33;
const columnCount = 7;

function addMesh(scene: THREE.Scene, geometry: THREE.BufferGeometry, material: THREE.Material, y: number): THREE.Mesh {
  for (const [name, attribute] of Object.entries(geometry.attributes)) attribute.name = `${material.name} ${name}`;
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.y = y;
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}

function addLights(scene: THREE.Scene): void {
  const sun = new THREE.DirectionalLight(0xffdcb0, 3.4);
  sun.position.set(6, 7, 3);
  sun.castShadow = true;
  sun.shadow.mapSize.set(512, 512);
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, { left: -6, right: 6, top: 6, bottom: -6, far: 20 });
  scene.add(sun, new THREE.HemisphereLight(0x7f9bff, 0x40282a, 1.1));
}

function addColumns(scene: THREE.Scene, stone: THREE.Texture): void {
  const shaft = new THREE.CylinderGeometry(0.24, 0.3, 2.4, 16);
  const orb = new THREE.SphereGeometry(0.2, 12, 8);
  const column = new THREE.MeshStandardMaterial({ name: 'column', map: stone, roughness: 0.6 });
  const lamp = new THREE.MeshBasicMaterial({ name: 'lamp', color: new THREE.Color(0.8, 3.5, 6) });
  for (let i = 0; i < columnCount; i++) {
    const angle = Math.PI * (0.95 + (1.1 * i) / (columnCount - 1));
    for (const mesh of [addMesh(scene, shaft, column, 1.2), addMesh(scene, orb, lamp, 2.7)]) {
      mesh.position.x = 4.2 * Math.cos(angle);
      mesh.position.z = 4.2 * Math.sin(angle);
    }
  }
}

export function createCourtyard(): { scene: THREE.Scene; sculpture: THREE.Mesh } {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(night);
  scene.fog = new THREE.Fog(night, 8, 16);
  addLights(scene);

  const tiles = floorTiles();
  tiles.repeat.set(7, 7);
  const floor = new THREE.MeshStandardMaterial({ name: 'floor', map: tiles, roughness: 0.5 });
  addMesh(scene, new THREE.CircleGeometry(9, 48).rotateX(-Math.PI / 2), floor, 0).castShadow = false;

  const stone = marble();
  const plinth = new THREE.MeshStandardMaterial({ name: 'plinth', map: stone, roughness: 0.4 });
  addMesh(scene, new THREE.CylinderGeometry(1.2, 1.35, 0.4, 32), plinth, 0.2);
  addColumns(scene, stone);

  const glaze = new THREE.MeshPhysicalMaterial({ name: 'sculpture', map: lacquer(), roughness: 0.4, clearcoat: 1 });
  glaze.clearcoatRoughness = 0.15;
  return { scene, sculpture: addMesh(scene, new THREE.TorusKnotGeometry(0.7, 0.24, 96, 14), glaze, 1.75) };
}
