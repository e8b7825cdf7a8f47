// Babylon.js. It has no global hook, so an engine is known by the observable that tells of its scenes.
import type { Engines, Role, Subject } from './engines';

interface Named {
  name?: string;
  getClassName(): string;
}

interface Engine {
  getCurrentRenderPassName?(): string | undefined;
}

interface Effect extends Named {
  apply(): unknown;
}

const names = (object: Named, material?: Named | null): ReturnType<Subject['names']> => ({
  object: object.name,
  type: object.getClassName(),
  material: material?.name,
  materialType: material?.getClassName(),
});

function roleIn(engine: Engine): Role {
  const pass = engine.getCurrentRenderPassName?.() ?? '';
  return /_shadowMap/.test(pass) ? 'shadow' : /opaqueSceneTexture/.test(pass) ? 'transmission' : '';
}

export function watchBabylon(engines: Engines): void {
  /** A post-process is applied, and then something else draws its quad. */
  let applied: Effect | undefined;
  const followMeshes = (mesh: object, engine: Engine): void => {
    engines.during(mesh, '_draw', (object: Named, [part]: [{ getMaterial(): Named | null }]) => {
      applied = undefined;
      return { object, material: part.getMaterial(), role: roleIn(engine), names };
    });
  };
  const followEffects = (effect: Effect, engine: Engine): void => {
    engines.before(effect, 'apply', (self: Effect) => (applied = self));
    engines.during(engine, 'drawElementsType', () => {
      const object = applied;
      applied = undefined;
      return object ? { object, role: 'post-processing', names } : engines.drawn;
    });
  };
  const classes = new WeakSet<object>();
  const isNewClass = (object: object): boolean => !classes.has(object.constructor) && !!classes.add(object.constructor);

  type Added<Thing> = [Thing];
  const watchScene = (scene: object): void => {
    type Scene = { getEngine(): Engine };
    engines.before(scene, 'addMesh', (self: Scene, [mesh]: Added<object>, hook) => {
      engines.place(mesh, hook);
      if (isNewClass(mesh)) engines.whenFollowing(() => followMeshes(mesh, self.getEngine()));
    });
    engines.before(scene, 'addPostProcess', (self: Scene, [effect]: Added<Effect>, hook) => {
      engines.place(effect, hook);
      if (isNewClass(effect)) engines.whenFollowing(() => followEffects(effect, self.getEngine()));
    });
  };
  engines.onMember('onNewSceneAddedObservable', (_, scenes: { add(observer: unknown): void }) => {
    engines.name = 'Babylon.js';
    scenes.add(engines.hooks.guard.wrap(watchScene));
  });
}
