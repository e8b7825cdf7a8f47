// A costly boulder beside a cheap pebble, with shadows and a post-process. `?webgl` takes the WebGL engine.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera';
import { Engine } from '@babylonjs/core/Engines/engine';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine';
import '@babylonjs/core/Engines/WebGPU/Extensions/index';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial';
import { Vector3 } from '@babylonjs/core/Maths/math';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder';
import { FxaaPostProcess } from '@babylonjs/core/PostProcesses/fxaaPostProcess';
import { Scene } from '@babylonjs/core/scene';

async function main(canvas) {
  const engine = location.search.includes('webgl')
    ? new Engine(canvas)
    : new WebGPUEngine(canvas, { antialias: false });
  await engine.initAsync?.();
  const scene = new Scene(engine);
  new FxaaPostProcess('fxaa', 1, new FreeCamera('camera', new Vector3(0, 0, -5)));
  const shadows = new ShadowGenerator(256, new DirectionalLight('sun', new Vector3(-1, -4, 2)));
  const granite = new StandardMaterial('granite');
  const boulder = CreateSphere('boulder', { diameter: 2, segments: 170 }); // the costly object
  const pebble = CreateBox('pebble', { size: 0.3 });
  pebble.position.x = 1.4;
  for (const rock of [boulder, pebble])
    shadows.addShadowCaster(Object.assign(rock, { material: granite, receiveShadows: true }));
  await scene.whenReadyAsync(true);
  engine.runRenderLoop(() => scene.render());
}

main(document.querySelector('canvas'));
