// The scene of docs/tutorial.md. It has three faults, and each is one of these constants.
import { positionLocal, wgslFn } from 'three/tsl';
import * as THREE from 'three/webgpu';

const GROUND_MIPMAPS = false;
const PEBBLE_SEGMENTS = 160;
const CLOUD_OCTAVES = 24;

function createSky(): THREE.Mesh {
  const clouds = wgslFn(`fn clouds(direction: vec3f) -> vec3f {
    var place = direction.xz / (abs(direction.y) + 0.15) * 1.5;
    var cover = 0.0;
    var weight = 0.5;
    for (var octave = 0; octave < ${CLOUD_OCTAVES}; octave++) {
      cover += weight * sin(place.x + 1.7 * sin(place.y)) * cos(place.y + 1.3 * cos(place.x * 0.7));
      place = mat2x2(1.6, 1.2, -1.2, 1.6) * place + 3.1;
      weight *= 0.5;
    }
    return mix(vec3(0.15, 0.35, 0.8), vec3(1.0), smoothstep(-0.1, 0.6, cover));
  }`);
  const material = new THREE.MeshBasicNodeMaterial({ name: 'sky', side: THREE.BackSide });
  material.colorNode = clouds({ direction: positionLocal.normalize() }) as THREE.Node<'vec3'>;
  return new THREE.Mesh(new THREE.SphereGeometry(90, 16, 8), material);
}

function createGround(): THREE.Mesh {
  const size = 4096;
  const texels = new Uint8Array(size * size * 4);
  for (let index = 0; index < size * size; index++) {
    const grain = Math.imul(index ^ (index >> 7), 0x2c1b3c6d) >>> 26;
    const light = (((index % size) >> 9) ^ ((index / size) >> 9)) & 1 ? 30 : 0;
    texels.set([140 + light + grain, 115 + light + grain, 70 + grain, 255], index * 4);
  }
  const map = new THREE.DataTexture(texels, size, size);
  map.name = 'sand';
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(40, 40);
  map.generateMipmaps = GROUND_MIPMAPS;
  map.magFilter = THREE.LinearFilter;
  map.minFilter = GROUND_MIPMAPS ? THREE.LinearMipmapNearestFilter : THREE.LinearFilter;
  map.needsUpdate = true;
  const geometry = new THREE.PlaneGeometry(180, 180).rotateX(-Math.PI / 2);
  return new THREE.Mesh(geometry, new THREE.MeshBasicNodeMaterial({ name: 'ground', map }));
}

function createPebbles(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(0.3, PEBBLE_SEGMENTS, PEBBLE_SEGMENTS / 2).scale(1.3, 0.7, 1);
  const material = new THREE.MeshLambertNodeMaterial({ name: 'pebbles', color: 0x8a8f99 });
  const pebbles = new THREE.InstancedMesh(geometry, material, 8);
  for (let index = 0; index < pebbles.count; index++) {
    pebbles.setMatrixAt(index, new THREE.Matrix4().makeTranslation(3 * Math.sin(index * 2.4), 0.15, 1 - index * 0.8));
  }
  return pebbles;
}

async function main(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new THREE.WebGPURenderer({ canvas });
  const sun = new THREE.DirectionalLight(0xffffff, 3).translateX(1).translateZ(1);
  const scene = new THREE.Scene().add(createSky(), createGround(), createPebbles(), sun, new THREE.AmbientLight());
  const camera = new THREE.PerspectiveCamera(50, canvas.width / canvas.height);
  camera.position.set(0, 2, 6);
  camera.lookAt(0, 1.4, 0);
  await renderer.setAnimationLoop(() => renderer.render(scene, camera));
}

void main(document.querySelector('canvas')!);
