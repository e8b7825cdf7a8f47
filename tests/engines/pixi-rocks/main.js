// A boulder with a costly filter beside two cheap pebbles. `?webgl` takes WebGL.
import { Application, BlurFilter, Sprite, Texture } from 'pixi.js';

async function main(canvas) {
  const app = new Application();
  await app.init({
    canvas,
    width: 256,
    height: 256,
    preference: location.search.includes('webgl') ? 'webgl' : 'webgpu',
  });
  const rock = (label, size) => new Sprite({ label, texture: Texture.WHITE, width: size, height: size });
  const boulder = rock('boulder', 250);
  boulder.filters = [new BlurFilter({ quality: 3, kernelSize: 15 })];
  app.stage.addChild(boulder); // the costly object
  app.stage.addChild(rock('pebble', 8), rock('grain', 4));
}

main(document.querySelector('canvas'));
