// The ways to keep and show a canvas. `?how=` names one, and `?how=all` has the first five side by side. As a worker, it
// draws to the canvas that it is sent.
import { addCanvas, configure, counterScene, loop, openDevice } from '../kit.js';
import { bindCorners, contextOf, cover, program } from './kit.js';

/** Frame n is a small slanted triangle, n pixels along, in a colour that the frame before chose. */
function scene(gl) {
  const made = program(gl, 'uniform vec4 colour; void main() { if (uv.y > 0.9) discard; gl_FragColor = colour; }', {
    vertex:
      'attribute vec2 corner; varying vec2 uv; void main() { uv = corner; gl_Position = vec4(corner * vec2(0.9, 0.7) - 0.9 + corner.yx * 0.05, 0.0, 1.0); }',
  });
  bindCorners(gl);
  gl.useProgram(made);
  const colour = made.at('colour');
  return (frame) => {
    gl.viewport(frame, 0, 24, 24);
    cover(gl);
    gl.uniform4f(colour, (frame % 8) / 16, 0.4, 0.2, 0.6);
  };
}

const sized = (width, id) => Object.assign(addCanvas(width, 32), { id });

const ways = {
  kept: () => scene(contextOf(sized(60, 'kept'), { preserveDrawingBuffer: true })),
  antialiased: () => scene(contextOf(sized(59, 'antialiased'), { antialias: true })),
  straight: () => scene(contextOf(sized(58, 'straight'), { premultipliedAlpha: false })),
  resized() {
    const canvas = sized(57, 'resized');
    const draw = scene(contextOf(canvas, { preserveDrawingBuffer: true }));
    return (frame) => {
      draw(frame + 20);
      canvas.height = 26 + (frame % 4);
      draw(frame);
    };
  },
  bitmap() {
    const [shown, canvas] = [sized(40, 'bitmap').getContext('bitmaprenderer'), new OffscreenCanvas(40, 32)];
    const draw = scene(contextOf(canvas));
    return (frame) => (draw(frame), shown.transferFromImageBitmap(canvas.transferToImageBitmap()));
  },
  all() {
    const draws = ['kept', 'antialiased', 'straight', 'resized', 'bitmap'].map((name) => ways[name]());
    return (frame) => draws.forEach((draw) => draw(frame));
  },
  async restored() {
    const canvas = sized(60, 'restored');
    const gl = contextOf(canvas);
    const [extension, once] = [
      gl.getExtension('WEBGL_lose_context'),
      (type) => new Promise((resolve) => canvas.addEventListener(type, resolve)),
    ];
    scene(gl);
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    extension.loseContext();
    await once('webglcontextlost');
    setTimeout(() => extension.restoreContext());
    await once('webglcontextrestored');
    return scene(gl);
  },
  /** Its program has been deleted, and lasts only while it is in use. Reading its luminance takes another. */
  deleted() {
    const gl = contextOf(sized(60, 'deleted'));
    const draw = scene(gl);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.LUMINANCE, 1, 1, 0, gl.LUMINANCE, gl.UNSIGNED_BYTE, new Uint8Array(1));
    gl.deleteProgram(gl.getParameter(gl.CURRENT_PROGRAM));
    return (frame) => (
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.LUMINANCE, gl.UNSIGNED_BYTE, new Uint8Array(1)),
      draw(frame)
    );
  },
  worker() {
    const canvas = sized(60, 'worker').transferControlToOffscreen();
    const worker = new Worker(`canvases.js${location.search}`, { type: 'module' });
    worker.postMessage(canvas, [canvas]);
    worker.onmessage = () => requestAnimationFrame(() => (document.title = 'stopped'));
  },
  async both() {
    const device = await openDevice();
    const [context, count] = [configure(device, sized(16, 'new')), counterScene(device)];
    const draw = scene(contextOf(sized(60, 'old')));
    return (frame) => (count(context), draw(frame));
  },
};

if (globalThis.document) {
  const draw = await ways[new URLSearchParams(location.search).get('how')]();
  if (draw) await loop(draw);
} else {
  globalThis.onmessage = ({ data }) => loop(scene(contextOf(data))).then(() => postMessage('stopped'));
}
