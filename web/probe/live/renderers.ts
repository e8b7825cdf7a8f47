// Finds the device or context behind what the page calls its renderer. All that knows of three.js is here.
import { interfaceOf } from '../../gpu/bare';
import type { WebGLAdapter, WebGLAdapterOptions } from './api';
import type { SceneStats } from './results';

export type WebGL = WebGLRenderingContext | WebGL2RenderingContext;

interface Renderer {
  isWebGPURenderer?: boolean;
  backend?: { device?: object | null; gl?: object | null; isWebGLBackend?: boolean };
  context?: object;
  domElement?: object;
  getContext?(): object | null;
}

interface SceneNode {
  children?: SceneNode[];
  isMesh?: boolean;
  isLight?: boolean;
}

export const isWebGL = (object: object): object is WebGL => /^WebGL2?RenderingContext$/.test(interfaceOf(object));
const isTarget = (object: object): object is GPUDevice | WebGL =>
  interfaceOf(object) === 'GPUDevice' || isWebGL(object);

/** Undefined for a WebGPURenderer that is not initialised yet. */
function targetOf(object: object): GPUDevice | WebGL | undefined {
  if (isTarget(object)) return object;
  const renderer = object as Renderer;
  const { backend } = renderer;
  const own = backend ? (backend.device ?? backend.gl) : renderer.domElement && renderer.getContext?.();
  const target = own ?? renderer.context;
  return target && isTarget(target) ? target : undefined;
}

export const webglAdapters = new WeakMap<WebGL, WebGLAdapter>();

export function adapterFor(renderer: object, { gpuTiming = true }: WebGLAdapterOptions): WebGLAdapter {
  const context = renderer && targetOf(renderer);
  if (!context || !isWebGL(context)) {
    throw new TypeError('framescope: createWebGLAdapter takes a three.js WebGLRenderer or a WebGL context');
  }
  const adapter: WebGLAdapter = { type: 'webgl', context, gpuTiming };
  webglAdapters.set(context, adapter);
  return adapter;
}

export class Renderers {
  private observed: WeakRef<object>[] = [];
  private scenes: WeakRef<SceneNode>[] = [];

  /** Returns its device or context, if it has one yet. */
  observe(renderer: object): GPUDevice | WebGL | undefined {
    const target = renderer && targetOf(renderer);
    if (!target && !(renderer as Renderer | undefined)?.isWebGPURenderer) {
      throw new TypeError('framescope: a renderer is a three.js renderer, a GPUDevice or a WebGL context');
    }
    this.observed = [...this.observed.filter((reference) => reference.deref()), new WeakRef(target ?? renderer)];
    return target;
  }

  /** Whether the work of this device or context counts. */
  accepts(target: object): boolean {
    return (
      this.observed.length === 0 || this.observed.some((reference) => targetOf(reference.deref() ?? {}) === target)
    );
  }

  get type(): 'webgpu' | 'webgl' | undefined {
    const renderer: Renderer | undefined = this.observed.at(-1)?.deref();
    if (!renderer) return undefined;
    return isWebGL(renderer) || renderer.backend?.isWebGLBackend ? 'webgl' : 'webgpu';
  }

  observeScene(scene: SceneNode): void {
    if (!Array.isArray(scene?.children)) throw new TypeError('framescope: observeScene takes a three.js scene');
    const others = this.scenes.filter((reference) => (reference.deref() ?? scene) !== scene);
    this.scenes = [...others, new WeakRef(scene)];
  }

  sceneStats(): SceneStats {
    const stats = { objects: 0, meshes: 0, lights: 0 };
    const nodes = this.scenes.flatMap((reference) => reference.deref()?.children ?? []);
    for (const node of nodes) {
      stats.objects++;
      if (node.isMesh) stats.meshes++;
      if (node.isLight) stats.lights++;
      for (const child of node.children ?? []) nodes.push(child);
    }
    return stats;
  }
}
