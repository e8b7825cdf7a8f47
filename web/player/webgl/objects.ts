// Makes the two objects that are more than one call: a context, and a linked program.
import { bareContext, enableExtension, GL, type Gl, methodsOf } from '../../webgl/context';
import { link } from '../../webgl/loan';

export interface ContextDescriptor {
  version: number;
  attributes: WebGLContextAttributes;
  width: number;
  height: number;
  colorSpace: PredefinedColorSpace;
  /** The page's; and those for our own work, which a GPU may lack. */
  extensions: string[];
  helpers: string[];
  /** Whether calls of the page's own fail, so that an error says nothing of a replay. */
  hasFailingCalls?: boolean;
}

export interface ProgramDescriptor {
  vertex: string;
  fragment: string;
  attributes: { name: string; location: number }[];
  varyings: string[];
  bufferMode: number;
}

export function makeContext({ version, attributes, width, height, ...rest }: ContextDescriptor): Gl {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const asked = { ...attributes, preserveDrawingBuffer: true, powerPreference: 'high-performance' };
  const real = canvas.getContext(version === 2 ? 'webgl2' : 'webgl', asked) as WebGL2RenderingContext | null;
  if (!real) throw new Error(`the browser gives no WebGL ${version} context`);
  if (rest.colorSpace !== 'srgb') real.drawingBufferColorSpace = rest.colorSpace;
  const gl = bareContext(real, methodsOf(Object.getPrototypeOf(real) as object));
  // Pages enable many that they never use. One that is needed and missing shows as the call that fails.
  for (const name of [...rest.extensions, ...rest.helpers]) enableExtension(gl, name);
  if (rest.hasFailingCalls) gl.getError = () => GL.NO_ERROR;
  return gl;
}

export function makeProgram(gl: Gl, { vertex, fragment, attributes, varyings, bufferMode }: ProgramDescriptor): object {
  return link(gl, vertex, fragment, (program) => {
    for (const { name, location } of attributes) gl.bindAttribLocation(program, location, name);
    if (varyings.length > 0) gl.transformFeedbackVaryings(program, varyings, bufferMode);
  });
}

const pixels = new WeakMap<Gl, WebGLFramebuffer>();

/** A browser's `finish` does not wait, but reading a pixel does. The context must have nothing bound. */
export function waitForGpu(gl: Gl): void {
  const framebuffer = pixels.get(gl) ?? gl.createFramebuffer();
  gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
  if (!pixels.has(gl)) {
    const texture = gl.createTexture();
    gl.bindTexture(GL.TEXTURE_2D, texture);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, 1, 1, 0, GL.RGBA, GL.UNSIGNED_BYTE, null);
    gl.bindTexture(GL.TEXTURE_2D, null);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
    pixels.set(gl, framebuffer);
  }
  gl.clear(GL.COLOR_BUFFER_BIT);
  gl.readPixels(0, 0, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, new Uint8Array(4));
  gl.bindFramebuffer(GL.FRAMEBUFFER, null);
}
