// A context as it is when a recording begins: its canvas, its state, and the calls that would make each object again.
import { GL, type GlCall, play } from '../../webgl/context';
import { type Image, Loan } from '../../webgl/loan';
import { formatOf } from '../../webgl/read-image';
import * as state from '../../webgl/state-calls';
import { aspectsOf, callsOf, contentsOfImage, framebufferCalls } from './describe';
import { programValues, reflect } from './describe-program';
import { type Context, known, type Linked, links } from './objects';

/** Stands for the colour of a canvas, or for its depth and stencil. */
export class CanvasImage {
  constructor(
    readonly context: Context,
    readonly isColour: boolean,
  ) {}

  read(): GlCall[] {
    const { gl } = this.context;
    const [width, height] = [gl.real.drawingBufferWidth, gl.real.drawingBufferHeight];
    const format = formatOf(this.isColour ? GL.RGBA8 : GL.DEPTH24_STENCIL8);
    const image: Image = { object: null, target: GL.BACK, format, samples: 1, level: 0, layer: 0, width, height };
    const attributes = gl.getContextAttributes() ?? {};
    const has = { all: true, 'depth-only': attributes.depth, 'stencil-only': attributes.stencil };
    return aspectsOf(image)
      .filter((aspect) => has[aspect])
      .map((aspect) => contentsOfImage(gl, this, image, aspect));
  }
}

export function nameOfCanvas(canvas: object): string {
  const { id, className } = canvas as Partial<HTMLElement>;
  return id ? `#${id}` : className ? `.${className.trim().split(/\s+/).join('.')}` : '';
}

/** Offscreen canvases that this realm has made. Any other stands for a canvas on the page. */
export const unshownCanvases = new WeakSet<object>();

const isShown = (canvas: object): boolean => (canvas as Partial<Node>).isConnected ?? !unshownCanvases.has(canvas);

/** A canvas that has just been shown is all zeros, apart from an alpha that it may not have. */
const isBlank = (bytes: Uint8Array, opaque: boolean): boolean =>
  bytes.every((byte, at) => byte === (opaque && at % 4 === 3 ? 255 : 0));

function constantAttributes({ gl }: Context): GlCall[] {
  return state.range(gl.getParameter(GL.MAX_VERTEX_ATTRIBS) as number).map((index) => {
    const values = gl.getVertexAttrib(index, GL.CURRENT_VERTEX_ATTRIB) as Float32Array;
    const suffix = { Int32Array: 'I4i', Uint32Array: 'I4ui' }[values.constructor.name] ?? '4f';
    return [`vertexAttrib${suffix}`, index, ...values];
  });
}

export class Snapshot {
  readonly colour: CanvasImage;
  readonly depth: CanvasImage;
  readonly descriptor: Record<string, unknown>;
  readonly calls = new Map<object, GlCall[]>();
  readonly programs = new Map<object, Linked & { values: object }>();
  /** These come after all objects, whose making disturbs the bindings. */
  stateCalls: GlCall[] = [];
  /** Whether transform feedback was under way, and cannot be taken up where it was. */
  feedsBack = false;

  /** Call it while the context's errors are kept from the page. */
  constructor(readonly context: Context) {
    const { gl } = context;
    const { canvas, drawingBufferWidth: width, drawingBufferHeight: height, drawingBufferColorSpace } = gl.real;
    const attributes = gl.getContextAttributes() ?? {};
    [this.colour, this.depth] = [new CanvasImage(context, true), new CanvasImage(context, false)];
    const [label, colorSpace] = [nameOfCanvas(canvas), drawingBufferColorSpace ?? 'srgb'];
    this.descriptor = {
      label,
      version: gl.version,
      attributes,
      width,
      height,
      colorSpace,
      keeps: this.takeCanvas(attributes),
    };
    const bindings = this.bindings();
    Loan.of(gl, (loan) => this.takeObjects(loan));
    this.stateCalls.push(...bindings);
  }

  /** Gives whether the canvas keeps its picture from frame to frame. One that is never shown does so too. */
  private takeCanvas({ preserveDrawingBuffer, alpha }: WebGLContextAttributes): boolean {
    const { gl } = this.context;
    if (!preserveDrawingBuffer && isShown(gl.real.canvas)) return false;
    const contents = this.colour.read();
    const blank = isBlank(contents[0]?.[3] as Uint8Array, !alpha);
    if (blank && !preserveDrawingBuffer) return false;
    this.calls.set(this.colour, contents);
    if (gl.version === 2) this.calls.set(this.depth, this.depth.read());
    return true;
  }

  private bindings(): GlCall[] {
    const { gl, blendsByTarget } = this.context;
    const bound = (name: number): unknown => gl.getParameter(name);
    const calls: GlCall[] = [
      [gl.isEnabled(GL.BLEND) ? 'enable' : 'disable', GL.BLEND],
      ...state.drawingCalls(gl),
      ...[...blendsByTarget].map(([index, on]): GlCall => [on ? 'enableiOES' : 'disableiOES', GL.BLEND, index]),
      ...state.unitCalls(gl, bound(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number),
      ...state.pixelStoreCalls(gl, 'PACK'),
      ...state.pixelStoreCalls(gl, 'UNPACK'),
      ...constantAttributes(this.context),
      ['hint', GL.GENERATE_MIPMAP_HINT, bound(GL.GENERATE_MIPMAP_HINT)],
    ];
    if (gl.version === 2 || gl.extensions.has('OES_standard_derivatives'))
      calls.push(['hint', GL.FRAGMENT_SHADER_DERIVATIVE_HINT, bound(GL.FRAGMENT_SHADER_DERIVATIVE_HINT)]);
    if (this.hasArrays) calls.push(['bindVertexArray', bound(GL.VERTEX_ARRAY_BINDING)]);
    if (gl.version === 2) {
      calls.push(['bindTransformFeedback', GL.TRANSFORM_FEEDBACK, bound(GL.TRANSFORM_FEEDBACK_BINDING)]);
      calls.push(...state.indexedCalls(gl, 'UNIFORM_BUFFER'));
      for (const name of ['UNIFORM', 'TRANSFORM_FEEDBACK', 'COPY_WRITE'] as const)
        calls.push(['bindBuffer', GL[`${name}_BUFFER`], bound(GL[`${name}_BUFFER_BINDING`])]);
    }
    return [...calls, ...state.bindingCalls(gl)];
  }

  private get hasArrays(): boolean {
    return this.context.gl.version === 2 || this.context.gl.extensions.has('OES_vertex_array_object');
  }

  private takeObjects(loan: Loan): void {
    const { gl } = loan;
    if (this.hasArrays) loan.afterwards(['bindVertexArray', gl.getParameter(GL.VERTEX_ARRAY_BINDING)]);
    if (gl.version === 2) {
      this.feedsBack = gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE) as boolean;
      loan.leaveFeedback();
    }
    for (const object of this.context.objects()) {
      const [info, linked] = [known.get(object), links.get(object)];
      if (info) this.calls.set(object, callsOf(gl, object, info));
      if (linked && gl.isProgram(object)) this.takeProgram(linked);
    }
    const defaults: GlCall[] = this.hasArrays ? [['bindVertexArray', null]] : [];
    if (gl.version === 2) defaults.push(['bindTransformFeedback', GL.TRANSFORM_FEEDBACK, null]);
    play(gl, defaults);
    const fed = gl.version === 2 ? state.indexedCalls(gl, 'TRANSFORM_FEEDBACK_BUFFER') : [];
    this.stateCalls = [...defaults, ...state.attributeCalls(gl), ...fed, ...framebufferCalls(gl, null)];
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    this.descriptor.samples = Math.max(1, gl.getParameter(GL.SAMPLES) as number);
  }

  private takeProgram(linked: Linked): void {
    reflect(linked);
    if (!linked.reflection) return;
    const { values, calls } = programValues(linked);
    this.programs.set(linked.program, Object.assign(linked, { values }));
    this.calls.set(
      linked,
      calls.map(([name, ...args]) => [name, linked, ...args]),
    );
  }
}
