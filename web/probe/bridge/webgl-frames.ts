// WebGL has no debug markers. A frame's end is marked by a copy of texels that no page would make.
import { bareContext, GL, type Gl, methodsOf } from '../../webgl/context';
import { type Image, Loan } from '../../webgl/loan';
import { formatOf } from '../../webgl/read-image';
import { afterThisTask } from '../core/frame-clock';
import { CANVASES, type Hooks, prototypeOf, WEBGL_CONTEXTS } from '../core/hooks';
import { WEBGL_DRAWS } from '../core/visit';

/** Mirrors protocol::MarkerCopy. */
export interface MarkerCopy {
  side: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** With `waits`, it returns once the GPU has finished. */
export function markFrame(gl: Gl, { side, x, y, width, height }: MarkerCopy, waits: boolean): void {
  Loan.of(gl, (loan) => {
    const [size, format] = [{ width: side, height: side } as Image, formatOf(GL.RGBA)];
    const [source, target] = [0, 1].map(() => loan.texture(size, format, new Uint8Array(4 * side * side))) as [
      Image,
      Image,
    ];
    const copy = (from: Image, to: Image, ...extent: [number, number]): void => {
      loan.attach(GL.FRAMEBUFFER, from);
      gl.bindTexture(GL.TEXTURE_2D, to.object);
      gl.copyTexSubImage2D(GL.TEXTURE_2D, 0, x, y, 0, 0, ...extent);
    };
    // ANGLE puts off a copy into a texture that has never been used.
    copy(target, source, 1, 1);
    copy(source, target, width, height);
    gl.flush();
    if (!waits) return;
    loan.attach(GL.FRAMEBUFFER, target);
    gl.readPixels(0, 0, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, new Uint8Array(4));
  });
}

/** Tells of each new context, and of the end of each task that drew. */
export function followWebGl(hooks: Hooks, onContext: (gl: Gl) => void, onFrame: (gl: Gl) => void): void {
  const natives = new Map(
    WEBGL_CONTEXTS.split(' ')
      .flatMap((name) => prototypeOf(name) ?? [])
      .map((each) => [each, methodsOf(each)]),
  );
  const contexts = new WeakMap<object, Gl>();
  let drawing = false;
  hooks.after(CANVASES, 'getContext', (_, __, real: WebGL2RenderingContext | null) => {
    const methods = real && natives.get(Object.getPrototypeOf(real) as object);
    if (!methods || contexts.has(real)) return;
    const gl = bareContext(real, methods);
    contexts.set(real, gl);
    onContext(gl);
  });
  hooks.after(WEBGL_CONTEXTS, WEBGL_DRAWS, (real: object) => {
    const gl = drawing ? undefined : contexts.get(real);
    if (!gl) return;
    drawing = true;
    afterThisTask(hooks.guard.wrap(() => ((drawing = false), onFrame(gl))));
  });
}
