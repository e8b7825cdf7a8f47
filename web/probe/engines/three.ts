// three.js, which tells its developer tools of every scene and renderer.
import type { Engines, Role, Subject } from './engines';

interface Material {
  name?: string;
  type?: string;
  isShadowPassMaterial?: boolean;
  transmission?: number;
}

interface Thing {
  name?: string;
  type?: string;
  parent?: Thing | null;
  geometry?: { type?: string; name?: string };
  material?: Material | Material[];
  isInstancedMesh?: boolean;
  isBatchedMesh?: boolean;
  isQuadMesh?: boolean;
}

interface Observed {
  isScene?: boolean;
  isWebGLRenderer?: boolean;
  backend?: object;
  getRenderTarget(): Target | null;
}

interface Target {
  samples?: number;
  resolveDepthBuffer?: boolean;
  texture?: { generateMipmaps?: boolean };
}

type Group = { materialIndex?: number } | null | undefined;

function names(
  { name, type = 'Object', geometry, ...kind }: Thing,
  material?: Material | null,
): ReturnType<Subject['names']> {
  const own = kind.isInstancedMesh ? 'InstancedMesh' : kind.isBatchedMesh ? 'BatchedMesh' : type;
  const shape = geometry?.name || (geometry?.type === 'BufferGeometry' ? '' : geometry?.type);
  return {
    object: name,
    type: shape ? `${own} of ${shape}` : own,
    material: material?.name,
    materialType: material?.type,
  };
}

/** A shadow is drawn with a material of the engine's, and its cost belongs to the object's own. */
function subjectOf(object: Thing, material: Material, group: Group, role: Role): Subject<Thing, Material> {
  // One quad draws many effects, and may be renamed for each.
  const { name } = object;
  if (role === 'post-processing')
    return {
      object: material,
      role,
      names: () => ({ object: name || material.name, type: material.type ?? 'Material' }),
    };
  const own = Array.isArray(object.material) ? object.material[group?.materialIndex ?? 0] : object.material;
  return { object, material: role === 'shadow' ? own : material, role, names };
}

/** What stands in no scene is drawn by the engine or by an effect, over the whole target. */
function roleOutsideScene(object: Thing, material: Material): Role {
  if (object.parent) return '';
  if (/^Background/.test(material.name ?? '')) return 'background';
  return object.isQuadMesh || /^(Raw)?ShaderMaterial/.test(material.type ?? '') ? 'post-processing' : '';
}

/** Only the target that transmissive materials look into has all of these. */
const isForTransmission = (target: Target | null): boolean =>
  !!target?.texture?.generateMipmaps && Number(target.samples) >= 4 && target.resolveDepthBuffer === false;

function followWebGl(engines: Engines, renderer: Observed): void {
  type Arguments = [camera: unknown, scene: unknown, geometry: unknown, Material, Thing, Group];
  engines.during(renderer, 'renderBufferDirect', (_, [, scene, , material, object, group]: Arguments) => {
    const role = isForTransmission(renderer.getRenderTarget()) ? 'transmission' : roleOutsideScene(object, material);
    return subjectOf(object, material, group, scene === null ? 'shadow' : role);
  });
}

function followBackend(engines: Engines, renderer: Observed, backend: object): void {
  engines.during(backend, 'draw', (_, [drawn]: [{ object: Thing; material: Material; group: Group }]) => {
    const { object, material, group } = drawn;
    const role = Number(material.transmission) > 0 ? 'transmission' : roleOutsideScene(object, material);
    return subjectOf(object, material, group, material.isShadowPassMaterial ? 'shadow' : role);
  });
  engines.during(backend, 'compute', (_, [, object]: [unknown, Thing]) => ({ object, role: 'compute', names }));
  // It makes an object's buffers and textures when it first draws that. A pass that it needs is a render of its own.
  const prepared = (_: unknown, [object]: [Thing]): Subject | undefined =>
    object.parent ? { object, role: '', names } : undefined;
  engines.during(renderer, 'renderObject', prepared, 'prepared');
  engines.during(renderer, 'render', () => undefined, 'prepared');
}

/** `onBackend` hears of each backend that builds shaders from nodes. */
export function watchThree(engines: Engines, onBackend?: (backend: object) => void): void {
  const observe = (seen: Observed): void => {
    engines.name = 'three.js';
    if (seen.isScene) {
      for (const name of ['add', 'attach'])
        engines.before(seen, name, (_, objects: unknown[], hook) => engines.place(objects[0], hook));
    }
    const { backend } = seen;
    if (backend) onBackend?.(backend);
    if (backend) engines.whenFollowing(() => followBackend(engines, seen, backend));
    else if (seen.isWebGLRenderer) engines.whenFollowing(() => followWebGl(engines, seen));
  };
  const tools = new EventTarget();
  tools.addEventListener(
    'observe',
    engines.hooks.guard.wrap((event: Event) => observe((event as CustomEvent<Observed>).detail)),
  );
  engines.offer('__THREE_DEVTOOLS__', tools);
}
