// Reads what no shader can sample, by asking the stencil or depth test about it one bit at a time.
import { findFormat, GL, play } from './context';
import type { Image, Loan } from './loan';
import { blending } from './state-calls';

/** A depth as 32 bits of fraction. Each step is exact in a float. */
export const DEPTH_TO_BYTES = `vec4 toBytes(float depth) {
  vec4 bytes;
  for (int index = 0; index < 4; index++) {
    bytes[index] = min(floor(depth * 256.0), 255.0);
    depth = depth * 256.0 - bytes[index];
  }
  return bytes / 255.0;
}`;

function depthsOf(bytes: Uint8Array, depth: (word: number) => number): Uint8Array {
  const words = new DataView(bytes.buffer);
  return new Uint8Array(
    Float32Array.from({ length: bytes.length / 4 }, (_, at) => depth(words.getUint32(4 * at))).buffer,
  );
}

export const depthFromBytes = (bytes: Uint8Array): Uint8Array => depthsOf(bytes, (word) => word / 2 ** 32);

/** Attaches the image beside a cleared target, to which draws then add. */
function beginAdding(loan: Loan, image: Image): void {
  const { gl } = loan;
  const format = findFormat(GL.RGBA);
  if (!format || !loan.attach(GL.FRAMEBUFFER, loan.texture(image, format), image))
    throw new Error('it cannot be attached to a framebuffer');
  gl.blendEquation(GL.FUNC_ADD);
  gl.blendFunc(GL.ONE, GL.ONE);
  play(gl, [blending(gl, true)]);
}

const ADDING_SHADER = 'uniform vec4 added; void main() { gl_FragColor = added / 255.0; }';

export function readStencil(loan: Loan, image: Image, readBytes: () => Uint8Array): Uint8Array {
  const { gl } = loan;
  beginAdding(loan, image);
  const set = loan.use(ADDING_SHADER);
  gl.enable(GL.STENCIL_TEST);
  gl.stencilOp(GL.KEEP, GL.KEEP, GL.KEEP);
  for (let bit = 1; bit < 256; bit *= 2) {
    gl.stencilFunc(GL.EQUAL, bit, bit);
    set('added', bit);
    loan.cover();
  }
  return readBytes().filter((_, at) => at % 4 === 0);
}

/** A binary search in every texel at once. Each has a point, since WebGL 1's fragments cannot choose their depth. */
export function searchDepth(loan: Loan, image: Image, readBytes: () => Uint8Array): Uint8Array {
  const { gl } = loan;
  const bits = image.format.blockBytes === 2 ? 16 : 24;
  beginAdding(loan, image);
  const set = loan.use(
    ADDING_SHADER,
    `attribute vec2 corner; uniform highp sampler2D found; uniform vec4 tried;
    void main() {
      float guess = dot(floor(texture2D(found, corner).rgb * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0)) + tried.x;
      gl_Position = vec4(corner * 2.0 - 1.0, guess / tried.y * 2.0 - 1.0, 1.0);
      gl_PointSize = 1.0;
    }`,
  );
  const format = findFormat(GL.RGBA);
  if (format) loan.texture(image, format);
  const draw = loan.points(image);
  gl.enable(GL.DEPTH_TEST);
  gl.depthFunc(GL.LEQUAL);
  gl.depthMask(false);
  for (let bit = 2 ** (bits - 1); bit >= 1; bit /= 2) {
    gl.copyTexSubImage2D(GL.TEXTURE_2D, 0, 0, 0, 0, 0, image.width, image.height);
    set('tried', bit, 2 ** bits - 1);
    set('added', bit >> 16, (bit >> 8) & 255, bit & 255);
    draw();
  }
  return depthsOf(readBytes(), (word) => (word >>> 8) / (2 ** bits - 1));
}
