// What the probe remembers of a page's contexts and their objects: only what WebGL will not tell when asked later.
import type { Format } from '../../../api/webgl/schema';
import { GL, type Gl, type GlCall, takeErrors, textureBindings } from '../../webgl/context';
import type { Origin } from '../capture/origins';
import { hiddenField } from '../core/hidden';

export type Kind =
  'Buffer' | 'Texture' | 'Renderbuffer' | 'Framebuffer' | 'VertexArray' | 'Sampler' | 'TransformFeedback';

export interface Level {
  /** A cube's face has its own. */
  target: number;
  level: number;
  format: Format;
  width: number;
  height: number;
  depth: number;
  generated?: boolean;
}

export class Known {
  deleted = false;
  /** The frames in which it was last changed by a call, and last had its depth cleared. */
  changedAt = -Infinity;
  clearedAt = -Infinity;
  /** Whether it has ever been where a draw could write it. */
  drawnTo = false;
  target = 0;
  /** Of a texture or a renderbuffer. `storage` is the call that made them all at once. */
  levels?: Map<string, Level>;
  storage?: GlCall;
  samples = 1;
  /** Uploads of compressed data, which cannot be read back, by the place that they fill. */
  uploads?: Map<string, GlCall>;
  /** Of a buffer. WebGL 1 cannot read one back, so there it has a copy. */
  size = 0;
  usage: number = GL.STATIC_DRAW;
  copy?: Uint8Array;

  constructor(
    readonly kind: Kind,
    readonly context: Context,
    readonly origin?: Origin,
  ) {}
}

/** One link of a program. A capture has each as a program of its own, which never changes. */
export class Linked {
  /** What WebGL reports of it; absent until that is asked, and if the link failed. */
  reflection?: { uniforms: { name: string; type: number; size: number }[]; blocks: { name: string }[] };

  constructor(
    readonly program: WebGLProgram,
    readonly context: Context,
    readonly sources: { vertex: string; fragment: string; varyings: string[]; bufferMode: number },
    readonly origin?: Origin,
  ) {}
}

export class Context {
  /** Errors that we took from the context, and owe to the page. */
  readonly errors = new Set<number>();
  /** Whether a call of the page's is known to have failed. */
  hasErred = false;
  /** Which targets blend, where that was set apart for them. */
  readonly blendsByTarget = new Map<number, boolean>();
  private listed: WeakRef<object>[] = [];
  private listedAfterSweep = 0;

  constructor(readonly gl: Gl) {}

  list(object: object): void {
    if (this.listed.push(new WeakRef(object)) > 2 * this.listedAfterSweep + 1000) this.objects();
  }

  /** Deleted ones too, for as long as something holds them. */
  objects(): object[] {
    const objects = this.listed.flatMap((each) => each.deref() ?? []);
    this.listed = this.listed.filter((each) => each.deref());
    this.listedAfterSweep = objects.length;
    return objects;
  }

  lost(): void {
    this.listed = [];
    this.gl.extensions.clear();
    this.errors.clear();
    this.blendsByTarget.clear();
  }

  /** Gives the first of those that the page has caused since this was last called. */
  keepErrors(): number | undefined {
    const errors = takeErrors(this.gl);
    for (const error of errors) this.errors.add(error);
    this.hasErred ||= errors.length > 0;
    return errors[0];
  }

  /** Does work of our own, whose errors the page must never see. */
  quietly<Value>(work: () => Value): Value {
    this.keepErrors();
    try {
      return work();
    } finally {
      if (!this.gl.isContextLost()) takeErrors(this.gl);
    }
  }
}

/** Of a context, and of each of its extensions. */
export const contexts = hiddenField<Context>();
export const known = hiddenField<Known>();
export const links = hiddenField<Linked>();
export const locations = hiddenField<{ linked?: Linked; name: string }>();

export const isFace = (target: number): boolean =>
  target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;

/** Target, the name of its binding, and the first version that has it. */
const bindings = new Map(
  GL &&
    (
      'ARRAY_BUFFER ELEMENT_ARRAY_BUFFER RENDERBUFFER FRAMEBUFFER UNIFORM_BUFFER PIXEL_PACK_BUFFER PIXEL_UNPACK_BUFFER ' +
      'TRANSFORM_FEEDBACK_BUFFER COPY_READ_BUFFER COPY_WRITE_BUFFER'
    )
      .split(' ')
      .map((name, index) => [
        GL[name as 'RENDERBUFFER'],
        [GL[`${name}_BINDING` as 'RENDERBUFFER'], index < 4 ? 1 : 2] as const,
      ]),
);

/** Asks nothing about a target that the context lacks, since that would leave an error for the page to find. */
export function boundTo(gl: Gl, target: unknown): object | undefined {
  const wanted = isFace(Number(target)) ? GL.TEXTURE_CUBE_MAP : Number(target);
  const [name, version = 1] =
    bindings.get(wanted as never) ??
    textureBindings(gl)
      .find(([each]) => each === wanted)
      ?.slice(1) ??
    [];
  return name && version <= gl.version ? ((gl.getParameter(name) as object | null) ?? undefined) : undefined;
}

/** The page's name for an object, by the standard's way or by Spector.js's. */
export function labelOf(object: object): string {
  const named = object as { label?: unknown; __SPECTOR_Metadata?: { name?: unknown } };
  const label = named.label || named.__SPECTOR_Metadata?.name;
  return typeof label === 'string' ? label : '';
}
