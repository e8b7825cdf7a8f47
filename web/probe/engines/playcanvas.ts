// PlayCanvas, which registers each application with its inspector.
import type { Engines, Subject } from './engines';

interface Named {
  name?: string;
}

interface Application {
  root: object;
  renderer: object;
  graphicsDevice: object;
}

const givenName = (named?: Named | null): string | undefined =>
  /^Untitled|^Default Material$/.test(named?.name ?? '') ? '' : named?.name;

const names = (object: Named, material?: Named | null): ReturnType<Subject['names']> => ({
  object: givenName(object),
  type: 'Entity',
  material: givenName(material),
  materialType: 'Material',
});

function followDraws(engines: Engines, { renderer, graphicsDevice }: Application): void {
  let next: Subject | undefined;
  // The last thing that it does for a mesh before the draw. Only a shadow needs no normals.
  type Arguments = [{ node: Named; material: Named }, boolean?];
  engines.before(renderer, 'setMeshInstanceMatrices', (_, [{ node, material }, withNormals]: Arguments) => {
    next = { object: node, material, role: withNormals ? '' : 'shadow', names };
  });
  engines.during(graphicsDevice, 'draw', (device: { shader?: Named }): Subject | undefined => {
    const subject = next;
    next = undefined;
    return subject ?? (device.shader && { object: device.shader, role: 'post-processing', names });
  });
}

export function watchPlayCanvas(engines: Engines): void {
  const register = (application: Application): void => {
    engines.name = 'PlayCanvas';
    engines.before(application.root, '_onInsertChild', (_, [node]: [unknown], hook) => engines.place(node, hook));
    engines.whenFollowing(() => followDraws(engines, application));
  };
  engines.offer(Symbol.for('playcanvas.inspector'), { register: engines.hooks.guard.wrap(register) });
}
