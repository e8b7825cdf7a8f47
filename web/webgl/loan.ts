// Borrows a context for work of our own, and gives it back as it was.
import type { Format } from '../../api/webgl/schema';
import { GL, type Gl, type GlCall, isLayered, play } from './context';
import * as state from './state-calls';

/** One layer, face or slice of one mip level. */
export interface Image {
  /** Null for a canvas. */
  object: object | null;
  /** A texture's, or RENDERBUFFER, or BACK for a canvas. */
  target: number;
  format: Format;
  samples: number;
  level: number;
  layer: number;
  width: number;
  height: number;
}

export const imageTarget = ({ target, layer }: Image): number =>
  target === GL.TEXTURE_CUBE_MAP ? GL.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;

export function attachmentPoint({ depth, stencil }: Format): number {
  if (depth) return stencil ? GL.DEPTH_STENCIL_ATTACHMENT : GL.DEPTH_ATTACHMENT;
  return stencil ? GL.STENCIL_ATTACHMENT : GL.COLOR_ATTACHMENT0;
}

/** `place` runs from 0 to 1 across the target. Both are written in GLSL ES 1.00. */
const COVERING_SHADER = `attribute vec2 corner; varying vec2 place;
  void main() { place = corner; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }`;

const programs = new WeakMap<Gl, Map<string, WebGLProgram>>();

export function link(gl: Gl, vertex: string, fragment: string, prepare: (program: WebGLProgram) => void): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, index) => {
    const shader = gl.createShader(index === 0 ? GL.VERTEX_SHADER : GL.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  prepare(program);
  gl.linkProgram(program);
  const linked = gl.getProgramParameter(program, GL.LINK_STATUS) as boolean;
  const failed = linked ? [] : shaders.filter((shader) => !gl.getShaderParameter(shader, GL.COMPILE_STATUS));
  const log = linked
    ? ''
    : failed.map((shader) => gl.getShaderInfoLog(shader)).join('') || gl.getProgramInfoLog(program);
  for (const shader of shaders) gl.deleteShader(shader);
  if (linked) return program;
  gl.deleteProgram(program);
  throw new Error((log ?? 'the context was lost').replaceAll('\0', ''));
}

export class Loan {
  private readonly undo: GlCall[][] = [];
  private draws = false;

  /** Only bindings and the packing of pixels are borrowed, until something is drawn. */
  private constructor(readonly gl: Gl) {
    this.undo.push(state.bindingCalls(gl), state.unitCalls(gl, 1));
    gl.activeTexture(GL.TEXTURE0);
    this.pack('PACK');
  }

  static of<Value>(gl: Gl, work: (loan: Loan) => Value): Value {
    const loan = new Loan(gl);
    try {
      return work(loan);
    } finally {
      for (const calls of loan.undo.reverse()) play(gl, calls);
    }
  }

  afterwards(...calls: GlCall[]): void {
    this.undo.push(calls);
  }

  /** While transform feedback is under way, no other program can be used; and while it has a buffer, that is locked. */
  leaveFeedback(): void {
    const { gl } = this;
    if (gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE) && !gl.getParameter(GL.TRANSFORM_FEEDBACK_PAUSED)) {
      gl.pauseTransformFeedback();
      this.afterwards(['resumeTransformFeedback']);
    }
    const [before, empty] = [gl.getParameter(GL.TRANSFORM_FEEDBACK_BINDING) as unknown, gl.createTransformFeedback()];
    this.afterwards(['bindTransformFeedback', GL.TRANSFORM_FEEDBACK, before], ['deleteTransformFeedback', empty]);
    gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, empty);
  }

  /** Binds a framebuffer with these attached, or the canvas. Gives whether it is complete. */
  attach(target: number, ...images: Image[]): boolean {
    const { gl } = this;
    const framebuffer = images[0]?.object ? gl.createFramebuffer() : null;
    gl.bindFramebuffer(target, framebuffer);
    if (!framebuffer) return true;
    this.afterwards(['deleteFramebuffer', framebuffer]);
    for (const image of images) {
      const [point, object] = [attachmentPoint(image.format), image.object];
      if (image.target === GL.RENDERBUFFER) gl.framebufferRenderbuffer(target, point, GL.RENDERBUFFER, object);
      else if (isLayered(image.target)) gl.framebufferTextureLayer(target, point, object, image.level, image.layer);
      else gl.framebufferTexture2D(target, point, imageTarget(image), object, image.level);
    }
    return gl.checkFramebufferStatus(target) === GL.FRAMEBUFFER_COMPLETE;
  }

  /** A texture of the image's size, which is left bound. */
  texture({ width, height }: Image, format: Format, texels: ArrayBufferView | null = null): Image {
    const { gl } = this;
    const object = gl.createTexture();
    this.pack('UNPACK');
    this.afterwards(['deleteTexture', object]);
    gl.bindTexture(GL.TEXTURE_2D, object);
    gl.texImage2D(GL.TEXTURE_2D, 0, format.code, width, height, 0, format.format, format.type, texels);
    for (const name of [GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER])
      gl.texParameteri(GL.TEXTURE_2D, name, GL.NEAREST);
    for (const name of [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T]) gl.texParameteri(GL.TEXTURE_2D, name, GL.CLAMP_TO_EDGE);
    return { object, target: GL.TEXTURE_2D, format, samples: 1, level: 0, layer: 0, width, height };
  }

  /** Borrows the rest, and sets it so that a draw plainly covers the image. */
  prepareToDraw({ width, height }: Image): void {
    const { gl } = this;
    if (!this.draws) this.borrowDrawing();
    this.draws = true;
    for (const capability of state.capabilities(gl)) gl.disable(capability);
    play(gl, [
      state.blending(gl, false),
      ['clipControlEXT', 0x8ca1, 0x935e],
      ['polygonModeWEBGL', GL.FRONT_AND_BACK, 0x1b02],
      ['bindSampler', 0, null],
    ]);
    gl.colorMask(true, true, true, true);
    gl.depthRange(0, 1);
    gl.stencilMask(0xff);
    gl.stencilFunc(GL.ALWAYS, 0, 0xff);
    gl.viewport(0, 0, width, height);
  }

  /** Gives the function that sets the program's uniforms, all of which are vec4. */
  use(fragment: string, vertex = COVERING_SHADER): (name: string, ...values: number[]) => void {
    const { gl } = this;
    const known = programs.get(gl) ?? new Map<string, WebGLProgram>();
    let program = known.get(vertex + fragment);
    // A context that was lost and restored has none of them.
    if (!program || !gl.isProgram(program)) {
      const sources = [this.translated(vertex, 'out'), this.translated(fragment, 'in')] as const;
      program = link(gl, ...sources, (made) => gl.bindAttribLocation(made, 0, 'corner'));
    }
    programs.set(gl, known.set(vertex + fragment, program));
    gl.useProgram(program);
    return (name, x = 0, y = 0, z = 0, w = 0) => gl.uniform4f(gl.getUniformLocation(program, name), x, y, z, w);
  }

  cover(): void {
    this.setCorners(new Float32Array([0, 0, 2, 0, 0, 2]));
    this.gl.drawArrays(GL.TRIANGLES, 0, 3);
  }

  /** Gives the function that draws a point on each texel, whose `corner` is the texel's centre. */
  points({ width, height }: Image): () => void {
    const centres = new Float32Array(2 * width * height);
    for (let index = 0; index < width * height; index++) {
      centres[2 * index] = ((index % width) + 0.5) / width;
      centres[2 * index + 1] = (Math.floor(index / width) + 0.5) / height;
    }
    this.setCorners(centres);
    return () => this.gl.drawArrays(GL.POINTS, 0, width * height);
  }

  private setCorners(corners: Float32Array): void {
    const { gl } = this;
    gl.bufferData(GL.ARRAY_BUFFER, corners, GL.STREAM_DRAW);
    gl.vertexAttribPointer(0, 2, GL.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
  }

  private translated(source: string, varying: string): string {
    const [, directives = '', rest = ''] = /^((?:#.*\n)*)([^]*)$/.exec(source) ?? [];
    if (this.gl.version === 1) return `${directives}precision highp float;${rest}`;
    const renamed = rest
      .replaceAll('attribute', 'in')
      .replaceAll('varying', varying)
      .replaceAll('texture2D', 'texture');
    const output = renamed.includes('gl_FragColor') ? 'out vec4 colour;' : '';
    const body = renamed.replaceAll('gl_FragColor', 'colour').replaceAll('gl_FragDepthEXT', 'gl_FragDepth');
    return `#version 300 es\nprecision highp float; precision highp int; ${output}${body}`;
  }

  private pack(direction: 'PACK' | 'UNPACK'): void {
    const { gl } = this;
    this.undo.push(state.pixelStoreCalls(gl, direction));
    state.pixelStoreNames(gl, direction).forEach((name, index) => gl.pixelStorei(name, index === 0 ? 1 : 0));
    if (gl.version === 2) gl.bindBuffer(GL[`PIXEL_${direction}_BUFFER`], null);
  }

  private borrowDrawing(): void {
    const { gl } = this;
    if (gl.version === 2) this.leaveFeedback();
    this.undo.push(state.drawingCalls(gl));
    if (gl.version === 2 || gl.extensions.has('OES_vertex_array_object')) {
      const array = gl.createVertexArray();
      this.afterwards(['bindVertexArray', gl.getParameter(GL.VERTEX_ARRAY_BINDING)], ['deleteVertexArray', array]);
      gl.bindVertexArray(array);
    } else {
      this.undo.push(state.attributeCalls(gl, true));
      for (const index of state.range(gl.getParameter(GL.MAX_VERTEX_ATTRIBS) as number))
        gl.disableVertexAttribArray(index);
      play(gl, [['vertexAttribDivisor', 0, 0]]);
    }
    const buffer = gl.createBuffer();
    this.afterwards(['deleteBuffer', buffer]);
    gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
  }
}
