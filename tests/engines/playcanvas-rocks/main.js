// A costly boulder beside a cheap pebble, with shadows. `?webgl` takes WebGL.
import * as pc from 'playcanvas';

async function main(canvas) {
  const deviceTypes = [location.search.includes('webgl') ? 'webgl2' : 'webgpu'];
  const graphicsDevice = await pc.createGraphicsDevice(canvas, { deviceTypes, antialias: false });
  const app = new pc.Application(canvas, { graphicsDevice });
  const granite = Object.assign(new pc.StandardMaterial(), { name: 'granite' });
  const entity = (name, component, options) => {
    const made = new pc.Entity(name);
    made.addComponent(component, options);
    return made;
  };
  const rock = (name, geometry) =>
    entity(name, 'render', {
      meshInstances: [new pc.MeshInstance(pc.Mesh.fromGeometry(graphicsDevice, geometry), granite)],
    });

  const [camera, sun] = [
    entity('camera', 'camera'),
    entity('sun', 'light', { castShadows: true, shadowResolution: 256 }),
  ];
  const boulder = rock('boulder', new pc.SphereGeometry({ radius: 1, latitudeBands: 240, longitudeBands: 240 }));
  const pebble = rock('pebble', new pc.BoxGeometry());
  camera.setPosition(0, 0, 5);
  pebble.setPosition(1.6, 0, 0);
  app.root.addChild(boulder); // the costly object
  for (const each of [camera, sun, pebble]) app.root.addChild(each);
  app.start();
}

main(document.querySelector('canvas'));
