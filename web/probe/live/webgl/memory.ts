// Models the memory of buffers, textures and renderbuffers from the calls that allocate them, and notes their formats.
import { WEBGL_CONTEXTS } from '../../core/hooks';
import { Tracked } from '../../core/tracked';
import { sum } from '../frame-record';
import type { Calls } from './calls';
import type { Context } from './context';
import { describeFormat } from './formats';
import { Targets } from './targets';

const RENDERBUFFER = 0x8d41;
const TEXTURE_3D = 0x806f;
const CUBE_MAP = 0x8513;
const FIRST_CUBE_FACE = 0x8515;

/** For each target, the parameter that gives the object bound to it. */
const bindings: Record<number, number> = {
  0x8892: 0x8894, // ARRAY_BUFFER
  0x8893: 0x8895, // ELEMENT_ARRAY_BUFFER
  0x8a11: 0x8a28, // UNIFORM_BUFFER
  0x8f36: 0x8f36, // COPY_READ_BUFFER
  0x8f37: 0x8f37, // COPY_WRITE_BUFFER
  0x88eb: 0x88ed, // PIXEL_PACK_BUFFER
  0x88ec: 0x88ef, // PIXEL_UNPACK_BUFFER
  0x8c8e: 0x8c8f, // TRANSFORM_FEEDBACK_BUFFER
  [RENDERBUFFER]: 0x8ca7,
  0x0de1: 0x8069, // TEXTURE_2D
  0x8c1a: 0x8c1d, // TEXTURE_2D_ARRAY
  [TEXTURE_3D]: 0x806a,
  [CUBE_MAP]: 0x8514,
};

interface Image {
  width: number;
  height: number;
  depth: number;
  texelBytes: number;
  /** How many mip levels it stands for. */
  levels: number;
  /** Whether the depth shrinks with the level. */
  volume?: boolean;
}

export interface Allocation {
  id: number;
  size: number;
  /** The first that it was given memory through. */
  target: number;
  context: WeakRef<Context>;
  /** By "target level". A buffer is one row of bytes. */
  images: Map<string, Image>;
}

/** An image, a video, a video's frame, or anything with a plain size. */
type Source = Partial<Record<`${'video' | 'natural' | 'display'}${'Width' | 'Height'}` | 'width' | 'height', number>>;
type Numbers = [number, number, number, number, number, number, number, number, number];
type After = (names: string, watch: (context: Context, args: Numbers) => void) => void;

export function imageBytes({ width, height, depth, texelBytes, levels, volume }: Image): number {
  const count = Math.min(levels, 32 - Math.clz32(Math.max(width, height, volume ? depth : 1)));
  let texels = 0;
  for (let level = 0; level < count; level++) {
    texels +=
      Math.max(1, width >> level) * Math.max(1, height >> level) * (volume ? Math.max(1, depth >> level) : depth);
  }
  return Math.ceil(texels * texelBytes);
}

export function bufferBytes(data: unknown, offset = 0, length = 0): number {
  if (typeof data !== 'object' || !data) return Number(data) || 0;
  const { byteLength, BYTES_PER_ELEMENT: unit = 1 } = data as { byteLength: number; BYTES_PER_ELEMENT?: number };
  return length ? length * unit : byteLength - offset * unit;
}

export class Memory {
  readonly allocations = new Tracked<object, Allocation>();
  private readonly targets: Targets;
  private lastId = 0;

  constructor(private readonly used: Set<string>) {
    this.targets = new Targets(used);
  }

  get bytes(): number {
    return this.allocations.bytes;
  }

  hook(calls: Calls): void {
    const after: After = (names, watch) => calls.after(WEBGL_CONTEXTS, names, watch);
    this.targets.hook(calls);
    after('bufferData', (context, [target, data, , offset, length]) => {
      const row = { width: bufferBytes(data, offset, length), height: 1, depth: 1, texelBytes: 1, levels: 1 };
      this.change(context, target, (images) => images.set('', row));
    });
    after('renderbufferStorage', (context, [target, format, width, height]) => {
      this.allocate(context, [target, 0, format], [width, height]);
    });
    after('renderbufferStorageMultisample', (context, [target, samples, format, width, height]) => {
      if (samples > 1 && samples !== 4) this.used.add(`samples:${samples}`);
      this.allocate(context, [target, 0, format], [width, height, Math.max(1, samples)]);
    });
    this.hookTextures(after);
    calls.after(WEBGL_CONTEXTS, 'deleteBuffer deleteTexture deleteRenderbuffer', (_, [object]: [object | null]) => {
      if (object) this.allocations.retire(object);
    });
  }

  release(context: Context): void {
    for (const [object, allocation] of this.allocations.list()) {
      if (allocation.context.deref() === context) this.allocations.retire(object);
    }
  }

  dispose(): void {
    this.allocations.clear();
  }

  private hookTextures(after: After): void {
    after('texImage2D', (context, args) => {
      const [target, level, format, width, height] = args;
      if ((args.length as number) > 6) return this.allocate(context, [target, level, format, args[7]], [width, height]);
      const source = args[5] as Source;
      const across = source.videoWidth ?? source.naturalWidth ?? source.displayWidth ?? source.width ?? 0;
      const down = source.videoHeight ?? source.naturalHeight ?? source.displayHeight ?? source.height ?? 0;
      this.allocate(context, [target, level, format, args[4]], [across, down]);
    });
    after('compressedTexImage2D', (context, [target, level, format, width, height]) => {
      this.allocate(context, [target, level, format], [width, height]);
    });
    after('copyTexImage2D', (context, [target, level, format, , , width, height]) => {
      this.allocate(context, [target, level, format], [width, height]);
    });
    after('texImage3D compressedTexImage3D', (context, [target, level, format, width, height, depth]) => {
      this.allocate(context, [target, level, format], [width, height, depth]);
    });
    after('texStorage2D texStorage3D', (context, [target, levels, format, width, height, depth]) => {
      this.allocate(context, [target, 0, format], [width, height, target === CUBE_MAP ? 6 : depth], levels);
    });
    after('generateMipmap', (context, [target]) => {
      this.used.add('call:generateMipmap');
      const texture = this.change(context, target, (images) => {
        for (const [key, image] of images) {
          if (!key.endsWith(' 0')) images.delete(key);
          else if (image.levels === 1) image.levels = Infinity;
        }
      });
      // In WebGPU the levels have to be drawn.
      if (texture) this.targets.drawnTo(texture);
    });
  }

  private allocate(
    context: Context,
    [target, level, format, type]: [number, number, number, number?],
    [width, height, depth = 1]: [number, number, number?],
    levels = 1,
  ): void {
    const constants = globalThis.WebGL2RenderingContext ?? context.gl.constructor;
    const { name, texelBytes } = describeFormat(constants, Number(format), type);
    this.used.add(`format:${name}`);
    const image = { width, height, depth, texelBytes, levels, volume: target === TEXTURE_3D };
    const object = this.change(context, target, (images) => images.set(`${target} ${level}`, image));
    if (object) this.targets.allocated(object, name);
    if (target === RENDERBUFFER && depth > 1) this.used.add(`multisampled:${name}`);
  }

  /** Gives the object that is bound to the target. */
  private change(context: Context, target: number, edit: (images: Map<string, Image>) => void): object | undefined {
    const binding = bindings[target >= FIRST_CUBE_FACE && target < FIRST_CUBE_FACE + 6 ? CUBE_MAP : target];
    const object = binding && (context.gl.getParameter(binding) as object | null);
    if (!object) return undefined;
    const allocation = this.allocations.get(object) ?? {
      id: ++this.lastId,
      size: 0,
      target,
      context: new WeakRef(context),
      images: new Map<string, Image>(),
    };
    edit(allocation.images);
    allocation.size = sum([...allocation.images.values()].map(imageBytes)) || 0;
    this.allocations.set(object, allocation, allocation.size);
    return object;
  }
}
