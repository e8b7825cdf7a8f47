// A Babylon.js scene with PBR materials, shadows and a post-process, all in WGSL so that no compiler is fetched. It
// moves by frame number. `?stop=N` stops it after N frames, and `?webgl` takes WebGL and GLSL.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera';
import { Engine } from '@babylonjs/core/Engines/engine';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine';
import '@babylonjs/core/Engines/WebGPU/Extensions/index';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture';
import { Color3, Vector3 } from '@babylonjs/core/Maths/math';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder';
import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder';
import { FxaaPostProcess } from '@babylonjs/core/PostProcesses/fxaaPostProcess';
import { Scene } from '@babylonjs/core/scene';

function checker(scene) {
  const pixels = new Uint8Array(64 * 64 * 4).map((_, i) => (i % 4 === 3 || ((i >> 5) ^ (i >> 11)) & 1 ? 255 : 130));
  return Object.assign(RawTexture.CreateRGBATexture(pixels, 64, 64, scene), { name: 'checker' });
}

function dress(mesh, properties) {
  mesh.material = Object.assign(new PBRMaterial(mesh.name), { metallic: 0, roughness: 0.4 }, properties);
  return mesh;
}

function createScene(engine) {
  const scene = new Scene(engine);
  const camera = new FreeCamera('camera', new Vector3(0, 3.5, -7));
  camera.setTarget(new Vector3(0, 0.7, 0));
  new FxaaPostProcess('fxaa', 1, camera);

  new HemisphericLight('sky', Vector3.Up()).intensity = 0.3;
  const sun = new DirectionalLight('sun', new Vector3(-1, -2, 1));
  sun.position.set(4, 8, -4);
  sun.intensity = 2;
  const shadows = new ShadowGenerator(512, sun);
  shadows.usePercentageCloserFiltering = true;

  dress(CreateGround('ground', { width: 8, height: 8 }), { albedoTexture: checker(scene) }).receiveShadows = true;
  const ball = dress(CreateSphere('ball', { diameter: 1.4, segments: 12 }), { albedoColor: new Color3(0.8, 0.1, 0.1) });
  const ring = dress(CreateTorus('ring', { diameter: 2.4, thickness: 0.35, tessellation: 24 }), {
    albedoColor: new Color3(1, 0.7, 0.2),
    metallic: 0.5,
  });
  for (const mesh of [ball, ring]) {
    mesh.position.y = 1.4;
    shadows.addShadowCaster(mesh);
  }
  return { scene, ring };
}

async function main() {
  const [canvas, query] = [document.querySelector('canvas'), new URLSearchParams(location.search)];
  const engine = query.has('webgl') ? new Engine(canvas, true) : new WebGPUEngine(canvas, { antialias: false });
  await engine.initAsync?.();
  const { scene, ring } = createScene(engine);
  await scene.whenReadyAsync(true);

  const stop = Number(query.get('stop') ?? Infinity);
  // On WebGPU the engine presents one empty frame as it starts. Let that one end, and count it.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let frame = query.has('webgl') ? 0 : 1;
  engine.runRenderLoop(() => {
    ring.rotation.set(0.6, frame / 10, 0);
    scene.render();
    if (++frame < stop) return;
    engine.stopRenderLoop();
    document.title = 'stopped';
  });
}

main();
