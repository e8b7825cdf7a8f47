// A close look at a few frames, once the watch is over and speed no longer matters: what is drawn, and what is sent.
import { hiddenField } from '../core/hidden';
import { type Method, WEBGL_CONTEXTS } from '../core/hooks';
import { idOf, mixed } from '../core/submit-signer';
import { newHooks } from '../core/visit';
import type { Engines } from '../engines/engines';
import { hashText } from '../live/webgpu/descriptors';
import { programNames, texturesOf } from './objects';
import { SubjectTallies } from './subject-tallies';
import { trianglesOf } from './triangles';
import type { Sites } from './sites';
import { hookUploads, type Upload } from './uploads';
import { ask, DRAWS, EXTENSION_DRAWS, type WebGL } from './webgl-state';
import type { WebGLTimers } from './webgl-timers';

const RENDERERS = 'GPURenderPassEncoder GPURenderBundleEncoder';
const MOST_GROUPS = 20_000;
const MOST_STACKS = 300;
const MOST_KEPT_BYTES = 256 << 20;
const MOST_TIMERS = 3000;
const BLOCK_BYTES = 64;

/** These three mirror timeline::Census and its parts. */
interface DrawGroup {
  name: string;
  pipeline: number;
  draws: number;
  vertices: number;
  site: number;
  gpuMs: number;
  pixels: number;
  subject: number;
}

interface UploadTally {
  site: number;
  calls: number;
  bytes: number;
  unchanged: number;
}

interface PassTally {
  row: number;
  hash: number;
  draws: number;
}

interface OpenPass {
  tally: PassTally;
  ordinal: number;
  pipeline?: GPURenderPipeline;
  /** By call and slot: the geometry and the textures that are bound. */
  bound: Map<string, number>;
}

export class Census {
  /** How many rows have been counted. The first ones only show what later uploads replace. */
  private rows: number;
  private readonly hooks = newHooks();
  private readonly groups = new Map<string, DrawGroup>();
  private readonly uploads = new Map<number, UploadTally>();
  private readonly passes: PassTally[] = [];
  private readonly subjects: SubjectTallies;
  private triangles = 0;
  private passesInRow = 0;
  private submitSite = -1;
  private readonly uploadSites = new Map<string, number>();
  private readonly sent = new Map<string, Uint8Array | object>();
  private keptBytes = 0;
  /** Of each resource: how often it has been written in this row. Geometry that is refilled is not the same. */
  private readonly versions = new Map<number, number>();

  constructor(
    private readonly sites: Sites,
    leadRows: number,
    drawingExtensions: Map<object, WebGL>,
    private readonly timers?: WebGLTimers,
    private readonly engines?: Engines,
  ) {
    this.subjects = new SubjectTallies(sites);
    this.rows = -leadRows;
    hookUploads(this.hooks, (upload) => this.uploaded(upload));
    this.hookWebGpu();
    this.hookWebGl(drawingExtensions);
  }

  /** Gives how many have been counted. */
  rowEnded(): number {
    this.versions.clear();
    this.passesInRow = 0;
    return ++this.rows;
  }

  finish(): object {
    this.hooks.dispose();
    const { rows, passes, submitSite, triangles } = this;
    return {
      rows: Math.max(0, rows),
      groups: [...this.groups.values()],
      uploads: [...this.uploads.values()],
      passes,
      submitSite,
      triangles,
      subjects: this.subjects.all,
    };
  }

  private geometryOf(buffer: unknown): number {
    return mixed(idOf(buffer), (this.versions.get(idOf(buffer)) ?? 0) << 20);
  }

  private drew(key: unknown[], pipeline: unknown, vertices: number, call: string, hook: Method): DrawGroup | undefined {
    if (this.rows < 0) return undefined;
    const text = `${idOf(pipeline)} ${key.join()}`;
    const subject = this.subjects.count(this.engines?.drawn);
    let group = this.groups.get(text);
    if (!group) {
      const name = String((pipeline as GPUObjectBase | undefined)?.label ?? '').slice(0, 200);
      group = {
        name,
        pipeline: idOf(pipeline),
        draws: 0,
        vertices: Number(vertices) || 0,
        site: -1,
        gpuMs: 0,
        pixels: 0,
        subject,
      };
      if (this.groups.size < MOST_GROUPS) this.groups.set(text, group);
    }
    // The first few, and each that turns out to be large.
    if (++group.draws === 1 ? this.groups.size < MOST_STACKS : group.draws === 30)
      group.site = this.sites.here(call, hook);
    return group;
  }

  private uploaded({ call, hook, bytes, source, start = 0, target }: Upload): void {
    if (!source || !(bytes > 0)) return;
    const [resource, part] = target();
    const id = idOf(resource);
    this.versions.set(id, (this.versions.get(id) ?? 0) + 1);
    const unchanged = this.unchangedBytes(`${id} ${part.join()} ${bytes}`, source, start, bytes);
    if (this.rows < 0) return;
    const label = (resource as GPUObjectBase | undefined)?.label ?? '';
    const likeness = `${call} ${this.uploadSites.size < MOST_STACKS ? id : label}`;
    const site = this.uploadSites.get(likeness) ?? this.sites.here(call, hook, label);
    this.uploadSites.set(likeness, site);
    const tally = this.uploads.get(site) ?? { site, calls: 0, bytes: 0, unchanged: 0 };
    this.uploads.set(site, {
      site,
      calls: tally.calls + 1,
      bytes: tally.bytes + bytes,
      unchanged: tally.unchanged + unchanged,
    });
  }

  private unchangedBytes(place: string, source: object, start: number, bytes: number): number {
    const before = this.sent.get(place);
    if (!('byteLength' in source)) {
      this.sent.set(place, source);
      // A canvas or a video may hold anything by now.
      return before === source && /ImageBitmap|HTMLImageElement/.test(source.constructor.name) ? bytes : 0;
    }
    const view = ArrayBuffer.isView(source) ? source : new Uint8Array(source as ArrayBuffer);
    const now = new Uint8Array(view.buffer, view.byteOffset + start, Math.min(bytes, view.byteLength - start));
    if (!before) this.keptBytes += bytes;
    if (before || this.keptBytes < MOST_KEPT_BYTES) this.sent.set(place, now.slice());
    if (!(before instanceof Uint8Array)) return 0;
    let unchanged = 0;
    for (let block = 0; block < now.length; block += BLOCK_BYTES) {
      const end = Math.min(block + BLOCK_BYTES, now.length);
      let at = block;
      while (at < end && now[at] === before[at]) at++;
      if (at === end) unchanged += end - block;
    }
    return unchanged;
  }

  private hookWebGpu(): void {
    const { hooks } = this;
    const open = hiddenField<OpenPass>();
    hooks.after(
      'GPUCommandEncoder',
      'beginRenderPass',
      (_, [descriptor]: [GPURenderPassDescriptor], encoder: object) => {
        const tally = { row: this.rows, hash: hashText(JSON.stringify(descriptor)) | 0, draws: 0 };
        if (this.rows >= 0 && this.passes.length < MOST_GROUPS) this.passes.push(tally);
        open.set(encoder, { tally, ordinal: this.passesInRow++, bound: new Map() });
      },
    );
    const commands = `setPipeline setBindGroup setVertexBuffer setIndexBuffer setViewport setScissorRect setImmediates
      setBlendConstant setStencilReference executeBundles draw drawIndexed drawIndirect drawIndexedIndirect`;
    for (const name of commands.split(/\s+/)) {
      hooks.around(RENDERERS, name, (encoder, args: unknown[], hook) => {
        const pass = open.get(encoder);
        if (!pass) return;
        const words = args.map((each) =>
          ArrayBuffer.isView(each) || Array.isArray(each)
            ? Array.from(each as unknown[], wordFor).join()
            : wordFor(each),
        );
        pass.tally.hash = mixed(pass.tally.hash, hashText(name + words.join()) | 0);
        const slot = name + String(args[0] === Object(args[0]) ? '' : args[0]);
        if (name === 'setPipeline') pass.pipeline = args[0] as GPURenderPipeline;
        if (name === 'setBindGroup') pass.bound.set(slot, texturesOf.get(args[1]) ?? 0);
        if (name === 'setVertexBuffer') pass.bound.set(slot, mixed(this.geometryOf(args[1]), Number(args[2] ?? 0)));
        if (name === 'setIndexBuffer') pass.bound.set(slot, mixed(this.geometryOf(args[0]), Number(args[2] ?? 0)));
        if (!name.startsWith('draw')) return;
        pass.tally.draws++;
        // Draws that differ only in their instances can be made as one.
        const shape = name.endsWith('Indirect') ? words : [words[0], ...words.slice(2, name === 'draw' ? 3 : 4)];
        this.drew([pass.ordinal, ...pass.bound.values(), ...shape], pass.pipeline, args[0] as number, name, hook);
      });
    }
    hooks.around('GPUQueue', 'submit', (_, __, hook) => {
      // The second, since the first of a frame is often apart from the loop that makes the rest.
      if (this.submitSite < 0 || this.rows === 1) this.submitSite = this.sites.here('submit', hook);
    });
  }

  private hookWebGl(extensions: Map<object, WebGL>): void {
    const { hooks } = this;
    const textures = new Map<unknown, number>();
    let unit: unknown;
    let timed: unknown[] = [];
    let timersLeft = MOST_TIMERS;
    const time = (gl: WebGL, group: DrawGroup): void => {
      const tally = this.subjects.latest;
      if (group === timed[0] && tally === timed[1] && this.timers?.running) return;
      timed = [group, tally];
      const add = (ms = 0): void => {
        group.gpuMs += ms;
        if (tally) tally.gpuMs += ms;
      };
      if (timersLeft-- > 0) this.timers?.begin(gl, add);
      else this.timers?.end();
    };
    hooks.around(WEBGL_CONTEXTS, 'clear blitFramebuffer generateMipmap', () => this.timers?.end());
    hooks.after(WEBGL_CONTEXTS, 'activeTexture', (_, [given]: [number]) => (unit = given));
    hooks.after(WEBGL_CONTEXTS, 'bindTexture', (_, [, texture]: [number, unknown]) =>
      textures.set(unit, idOf(texture)),
    );
    const hookDraws = (owners: string | object, names: string): void => {
      for (const name of names.split(' ')) {
        hooks.around(owners, name, (self: WebGL, args: number[], hook) => {
          const gl = extensions.get(self) ?? self;
          const state = (what: number): unknown => ask(gl, 'getParameter', what);
          const indexed = name.includes('Elements');
          const buffers = [0, 1].map(
            (slot) => gl.getVertexAttrib(slot, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) as unknown,
          );
          if (indexed) buffers.push(state(gl.ELEMENT_ARRAY_BUFFER_BINDING));
          const shape = args.slice(0, name === 'drawRangeElements' ? 6 : indexed ? 4 : 3).map(wordFor);
          const key = [
            idOf(state(gl.FRAMEBUFFER_BINDING)),
            ...buffers.map((buffer) => this.geometryOf(buffer)),
            gl.getVertexAttribOffset(0, gl.VERTEX_ATTRIB_ARRAY_POINTER),
            ...shape,
            ...textures.values(),
          ];
          const vertices = args[name === 'drawRangeElements' ? 3 : indexed ? 1 : 2]!;
          const program = state(gl.CURRENT_PROGRAM) as WebGLProgram | null;
          const group = this.drew(key, program, vertices, name, hook);
          if (!group) return;
          this.triangles += trianglesOf(name, args);
          if (group.draws === 1) {
            const [, , width = 0, height = 0] = state(gl.VIEWPORT) as Int32Array;
            Object.assign(group, { pixels: width * height, name: (program && programNames.get(program)) ?? '' });
          }
          time(gl, group);
        });
      }
    };
    hookDraws(WEBGL_CONTEXTS, DRAWS);
    for (const prototype of new Set([...extensions.keys()].map((each) => Object.getPrototypeOf(each) as object)))
      hookDraws(prototype, EXTENSION_DRAWS);
  }
}

const wordFor = (value: unknown): string => (typeof value === 'object' ? `#${idOf(value)}` : JSON.stringify(value));
