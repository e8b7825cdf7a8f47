// The scene of docs/tutorial.md. It has three faults, and each is one of these constants.
import { checker, color, mix, positionLocal, uv, wgslFn } from 'three/tsl';
import * as THREE from 'three/webgpu';

const PEBBLE_SEGMENTS = 160;
const CLOUD_OCTAVES = 32;
const MIST_LAYERS = 24;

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
  const material = new THREE.MeshBasicNodeMaterial({ name: 'ground' });
  material.colorNode = mix(color(0xb89a5e), color(0xd8c08a), checker(uv().mul(60)));
  return new THREE.Mesh(new THREE.PlaneGeometry(180, 180).rotateX(-Math.PI / 2), material);
}

function createMist(): THREE.Mesh {
  // However many sheets there are, together they hide the same share of what lies behind them.
  const opacity = 1 - 0.7 ** (1 / MIST_LAYERS);
  const material = new THREE.MeshBasicNodeMaterial({ name: 'mist', opacity, transparent: true, depthWrite: false });
  const mist = new THREE.InstancedMesh(new THREE.PlaneGeometry(60, 30), material, MIST_LAYERS);
  for (let index = 0; index < mist.count; index++) {
    mist.setMatrixAt(index, new THREE.Matrix4().makeTranslation(0, 0, -8 + (8 * (index + 0.5)) / MIST_LAYERS));
  }
  return mist;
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
  const scene = new THREE.Scene().add(createSky(), createGround(), createPebbles(), createMist());
  scene.add(sun, new THREE.AmbientLight());
  const camera = new THREE.PerspectiveCamera(50, canvas.width / canvas.height);
  camera.position.set(0, 2, 6);
  camera.lookAt(0, 1.4, 0);
  await renderer.setAnimationLoop(() => renderer.render(scene, camera));
}

void main(document.querySelector('canvas')!);
