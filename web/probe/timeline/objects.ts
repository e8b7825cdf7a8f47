// Counts the objects that the page makes, and follows those that hold memory until they are destroyed or collected.
import { textureBytes } from '../../gpu/regions';
import { hiddenField } from '../core/hidden';
import { type Hooks, type Method, WEBGL_CONTEXTS } from '../core/hooks';
import { idOf, mixed } from '../core/submit-signer';
import { describeFormat } from '../live/webgl/formats';
import type { Rows } from './rows';
import type { Site, Sites } from './sites';
import { boundTo, type WebGL } from './webgl-state';

const COMPILES = 'createRenderPipeline createComputePipeline createRenderPipelineAsync createComputePipelineAsync';
const GL_KINDS = 'Buffer Texture Renderbuffer Framebuffer Program VertexArray'.split(' ');
/** Beyond this a leak is plain, and following more would only add to it. */
const MOST_FOLLOWED = 200_000;

interface Living {
  object: WeakRef<object>;
  site: Site;
  madeAtMs: number;
  bytes: number;
}

/** Mirrors timeline::Survivors. */
interface Survivors {
  site: number;
  before: number;
  now: number;
  bytes: number;
  /** How many were made in each quarter of the watch. */
  quarters: number[];
}

/** Of each bind group: a hash of its textures and samplers. */
export const texturesOf = hiddenField<number>();

/** As engines name them in their shaders' text. */
export const programNames = hiddenField<string>();

/** Of each view, since pages make a new one for every bind group. */
const viewed = hiddenField<object>();

export class PageObjects {
  private readonly living = new Set<Living>();
  private readonly records = hiddenField<Living>();
  private readonly collected = new FinalizationRegistry<Living>((record) => this.living.delete(record));
  private before = new Map<Site, number>();
  /** How many WebGL objects have yet to get their storage. */
  private unsized = 0;

  constructor(
    hooks: Hooks,
    private readonly rows: Rows,
    private readonly sites: Sites,
  ) {
    type Described = [{ label?: string; size?: unknown; entries?: GPUBindGroupEntry[] }?];
    const watch = <Made>(
      owners: string,
      names: string,
      made: (site: Site, object: Made, args: Described) => void,
    ): void => {
      for (const name of names.split(' ')) {
        const notable = name !== 'createBindGroup';
        hooks.around(owners, name, (_, args: Described, hook: Method) => (object: Made) => {
          const { label, size } = args[0] ?? {};
          const likeness = label || (typeof size === 'number' ? size : '');
          if (object) made(sites.count(name, hook, notable, label, likeness), object, args);
          rows.row.made++;
        });
      }
    };
    watch('GPUDevice', 'createBuffer', (site, buffer: GPUBuffer) => this.follow(site, buffer, buffer.size));
    watch('GPUDevice', 'createTexture', (site, texture: GPUTexture) =>
      this.follow(site, texture, textureBytes(texture)),
    );
    watch('GPUDevice', 'createQuerySet', (site, set: GPUQuerySet) => this.follow(site, set, 8 * set.count));
    watch('GPUDevice', 'createSampler createShaderModule', () => undefined);
    watch('GPUDevice', 'createBindGroup', (_, group: object, [descriptor]) => noteTextures(group, descriptor?.entries));
    watch('GPUDevice', COMPILES, (site) => this.compiled(site));
    watch(WEBGL_CONTEXTS, GL_KINDS.map((kind) => `create${kind}`).join(' '), (site, object: object) => {
      this.follow(site, object, 0);
      if (/Buffer|Texture|Renderbuffer/.test(site.call)) this.unsized++;
    });
    hooks.around(WEBGL_CONTEXTS, 'linkProgram', (gl: WebGL, [program]: [WebGLProgram], hook) => () => {
      const [shader] = gl.getAttachedShaders(program) ?? [];
      const source = (shader && gl.getShaderSource(shader)) ?? '';
      const [, name] = /#define SHADER_NAME +(\S.*)/.exec(source) ?? /#define SHADER_TYPE +(\S.*)/.exec(source) ?? [];
      if (name) programNames.set(program, name.slice(0, 200));
      this.compiled(sites.count('linkProgram', hook, true));
    });
    hooks.after('GPUBuffer GPUTexture GPUQuerySet', 'destroy', (object: object) => this.forget(object));
    hooks.after(WEBGL_CONTEXTS, GL_KINDS.map((kind) => `delete${kind}`).join(' '), (_, [object]: [unknown]) =>
      this.forget(object),
    );
    hooks.after(
      'GPUTexture',
      'createView',
      (texture: object, [part]: [unknown], view: object) => part ?? viewed.set(view, texture),
    );
    this.hookStorage(hooks);
  }

  /** Gives the WebGL object at a target its size, if it is new. */
  sized(gl: WebGL, target: number, bytes: number): void {
    const record = this.unsized > 0 ? this.records.get(boundTo(gl, target)) : undefined;
    if (record?.bytes !== 0 || !(bytes > 0)) return;
    record.site.bytes += record.bytes = bytes;
    this.unsized--;
  }

  restart(): void {
    this.before = new Map();
    for (const { site } of this.living) this.before.set(site, (this.before.get(site) ?? 0) + 1);
  }

  /** Of those made until `toMs`. Collect the garbage first. */
  survivors(fromMs: number, toMs: number): Survivors[] {
    const bySite = new Map<Site, Survivors>();
    for (const { object, site, madeAtMs, bytes } of this.living) {
      if (madeAtMs >= toMs || !object.deref()) continue;
      let tally = bySite.get(site);
      if (!tally) {
        tally = { site: site.id, before: this.before.get(site) ?? 0, now: 0, bytes: 0, quarters: [0, 0, 0, 0] };
        bySite.set(site, tally);
      }
      tally.now++;
      if (madeAtMs < fromMs) continue;
      tally.bytes += bytes;
      tally.quarters[Math.floor((4 * (madeAtMs - fromMs)) / (toMs - fromMs))]!++;
    }
    return [...bySite.values()];
  }

  private hookStorage(hooks: Hooks): void {
    const texels = (gl: WebGL, [target, , format, ...size]: number[]): void => {
      const { texelBytes } = describeFormat(gl.constructor, format!);
      this.sized(
        gl,
        target!,
        size.reduce((product, length) => product * length, texelBytes),
      );
    };
    hooks.after(WEBGL_CONTEXTS, 'texStorage2D texStorage3D renderbufferStorageMultisample', texels);
    hooks.after(WEBGL_CONTEXTS, 'renderbufferStorage', (gl: WebGL, [target, ...rest]: number[]) =>
      texels(gl, [target!, 0, ...rest]),
    );
  }

  private compiled(site: Site): void {
    this.rows.row.compiles++;
    this.sites.mark(site);
  }

  private follow(site: Site, object: object, bytes: number): void {
    site.bytes += bytes;
    if (this.living.size >= MOST_FOLLOWED) return;
    const record = { object: new WeakRef(object), site, madeAtMs: performance.now(), bytes };
    this.living.add(record);
    this.records.set(object, record);
    this.collected.register(object, record);
  }

  private forget(object: unknown): void {
    const record = this.records.get(object);
    if (record) this.living.delete(record);
  }
}

function noteTextures(group: object, entries: unknown): void {
  let hash = 0;
  for (const entry of Array.isArray(entries) ? (entries as GPUBindGroupEntry[]) : []) {
    const { resource } = entry;
    if (!('buffer' in resource || 'mapAsync' in resource)) hash = mixed(hash, idOf(viewed.get(resource) ?? resource));
  }
  if (hash) texturesOf.set(group, hash);
}
