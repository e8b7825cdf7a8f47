// Reads any texture, renderbuffer or canvas, in the form that docs/file-format.md gives. It enables no extension.
import type { Format } from '../../api/webgl/schema';
import { findFormat, GL, type Gl, isLayered, SRGB_ALPHA_EXT } from './context';
import { type Image, Loan } from './loan';
import { depthFromBytes, DEPTH_TO_BYTES, readStencil, searchDepth } from './read-by-tests';

export type Aspect = 'all' | 'depth-only' | 'stencil-only';

/** Left, top, width and height. Rows count from the top, where WebGL's last is. */
export type Rectangle = [number, number, number, number];

export const formatOf = (code: number, type?: number): Format => findFormat(code, type) as Format;

const MAX_ANISOTROPY = 0x84fe;

/** From a place on each face, between -1 and 1, to its direction. */
const FACES = ['1.0, -t, -s', '-1.0, -t, s', 's, 1.0, t', 's, -1.0, -t', 's, -t, 1.0', '-s, -t, -1.0'];

const directionOn = (face: number, place: string): string =>
  `float s = ${place}.x * 2.0 - 1.0, t = ${place}.y * 2.0 - 1.0; vec3 direction = vec3(${FACES[face]});`;

/** Of the framebuffer that is bound, in WebGL's order of rows. */
function readBound(gl: Gl, { height }: Image, stored: Format['stored'], [x, top, width, rows]: Rectangle): Uint8Array {
  const views = { bytes: Uint8Array, floats: Float32Array, uints: Uint32Array, sints: Int32Array };
  const types = { bytes: GL.UNSIGNED_BYTE, floats: GL.FLOAT, uints: GL.UNSIGNED_INT, sints: GL.INT };
  const texels = new views[stored](4 * width * rows);
  const format = stored.endsWith('ints') ? GL.RGBA_INTEGER : GL.RGBA;
  gl.readPixels(x, height - top - rows, width, rows, format, types[stored], texels);
  return new Uint8Array(texels.buffer);
}

export function flipRows(bytes: Uint8Array, rows: number): Uint8Array {
  const size = bytes.length / rows;
  for (let top = 0, bottom = bytes.length - size; top < bottom; top += size, bottom -= size) {
    const row = bytes.slice(top, top + size);
    bytes.copyWithin(top, bottom, bottom + size);
    bytes.set(row, bottom);
  }
  return bytes;
}

/** A copy with one sample, which a shader can read. */
function resolved(loan: Loan, image: Image): Image {
  const { gl } = loan;
  const { format, width, height } = image;
  loan.prepareToDraw(image);
  let copy: Image;
  if (format.code === GL.STENCIL_INDEX8) {
    copy = { ...image, samples: 1, object: gl.createRenderbuffer() };
    loan.afterwards(['deleteRenderbuffer', copy.object]);
    gl.bindRenderbuffer(GL.RENDERBUFFER, copy.object);
    gl.renderbufferStorage(GL.RENDERBUFFER, format.code, width, height);
  } else {
    copy = loan.texture(image, format.code === GL.DEPTH_STENCIL ? formatOf(GL.DEPTH24_STENCIL8) : format);
  }
  loan.attach(GL.READ_FRAMEBUFFER, image);
  loan.attach(GL.DRAW_FRAMEBUFFER, copy);
  const bits = (format.depth ? GL.DEPTH_BUFFER_BIT : 0) | (format.stencil ? GL.STENCIL_BUFFER_BIT : 0);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, bits || GL.COLOR_BUFFER_BIT, GL.NEAREST);
  return copy;
}

/** Binds the texture so that a sample gives one texel of the image's level. */
function bindToSample(loan: Loan, { object, target, level }: Image): void {
  const { gl } = loan;
  const picksLevel = gl.version === 1 && level > 0;
  const settings: [number, number][] = [
    [GL.TEXTURE_MIN_FILTER, picksLevel ? GL.NEAREST_MIPMAP_NEAREST : GL.NEAREST],
    [GL.TEXTURE_MAG_FILTER, GL.NEAREST],
    [GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE],
    [GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE],
  ];
  if (gl.version === 2)
    settings.push([GL.TEXTURE_MAX_LEVEL, level], [GL.TEXTURE_BASE_LEVEL, level], [GL.TEXTURE_COMPARE_MODE, GL.NONE]);
  if (gl.extensions.has('EXT_texture_filter_anisotropic')) settings.push([MAX_ANISOTROPY, 1]);
  if (gl.extensions.has('WEBGL_stencil_texturing')) settings.push([0x90ea, GL.DEPTH_COMPONENT]);
  gl.bindTexture(target, object);
  for (const [name, value] of settings) {
    loan.afterwards(['bindTexture', target, object], ['texParameterf', target, name, gl.getTexParameter(target, name)]);
    gl.texParameteri(target, name, value);
  }
}

/** Any texel's bits fit an RGBA32UI target, which needs no extension. */
function drawTexels2(loan: Loan, image: Image): Format['stored'] {
  const { format, target, layer } = image;
  const asBytes = format.stored === 'bytes' && !format.depth;
  const prefix = { bytes: '', floats: '', uints: 'u', sints: 'i' }[format.stored];
  const shape =
    { [GL.TEXTURE_3D]: '3D', [GL.TEXTURE_2D_ARRAY]: '2DArray', [GL.TEXTURE_CUBE_MAP]: 'Cube' }[target] ?? '2D';
  const coordinates = isLayered(target) ? 'ivec3(gl_FragCoord.xy, layer.x)' : 'ivec2(gl_FragCoord.xy)';
  const texel = shape === 'Cube' ? 'texture(source, direction)' : `texelFetch(source, ${coordinates}, 0)`;
  const copy = asBytes ? (format.srgb ? GL.SRGB8_ALPHA8 : GL.RGBA8) : GL.RGBA32UI;
  loan.attach(GL.FRAMEBUFFER, loan.texture(image, formatOf(copy)));
  bindToSample(loan, image);
  loan.use(`uniform highp ${prefix}sampler${shape} source; uniform vec4 layer; varying vec2 place;
    out ${asBytes ? '' : 'u'}vec4 texel;
    void main() {
      ${shape === 'Cube' ? directionOn(layer, 'place') : ''}
      texel = ${asBytes ? '' : prefix ? 'uvec4' : 'floatBitsToUint'}(${texel});
    }`)('layer', layer);
  loan.cover();
  return asBytes ? 'bytes' : 'uints';
}

/** WebGL 1's fragment shaders cannot name a level. They get it by the target's size, which fails across a cube's edges. */
function drawTexels1(loan: Loan, image: Image): Format['stored'] {
  const { format, target, layer, level } = image;
  const floats = format.stored === 'floats' && !format.depth;
  const type = floats && format.type !== GL.NONE ? format.type : GL.FLOAT;
  const encodes = format.srgb && loan.gl.extensions.has('EXT_sRGB');
  const copy = floats ? formatOf(GL.RGBA, type) : formatOf(encodes ? SRGB_ALPHA_EXT : GL.RGBA);
  if (!loan.attach(GL.FRAMEBUFFER, loan.texture(image, copy))) throw new Error('nothing of its type can be drawn to');
  bindToSample(loan, image);
  const written = format.depth ? 'toBytes(texel.r)' : 'texel';
  if (target === GL.TEXTURE_CUBE_MAP && level > 0) {
    const vertex = `attribute vec2 corner; uniform highp samplerCube source; uniform vec4 level; varying vec4 texel;
      void main() {
        ${directionOn(layer, 'corner')}
        texel = textureCubeLod(source, direction, level.x);
        gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
        gl_PointSize = 1.0;
      }`;
    loan.use('varying vec4 texel; void main() { gl_FragColor = texel; }', vertex)('level', level);
    loan.points(image)();
  } else {
    const [shape, at] = target === GL.TEXTURE_CUBE_MAP ? ['Cube', 'direction'] : ['2D', 'place'];
    loan.use(`uniform highp sampler${shape} source; varying vec2 place; ${DEPTH_TO_BYTES}
      void main() {
        ${directionOn(shape === 'Cube' ? layer : 0, 'place')}
        vec4 texel = texture${shape}(source, ${at});
        gl_FragColor = ${written};
      }`);
    loan.cover();
  }
  return floats ? 'floats' : 'bytes';
}

function canReadDirectly(gl: Gl, { format, level, samples, target }: Image): boolean {
  if (target === GL.BACK) return true;
  const hasType = format.stored !== 'floats' || format.channelType === 'float';
  const attaches = gl.version === 2 || level === 0 || gl.extensions.has('OES_fbo_render_mipmap');
  return hasType && attaches && samples === 1 && format.blockWidth === 1;
}

function readInRowOrder(loan: Loan, given: Image, aspect: Aspect, rectangle: Rectangle): Uint8Array {
  const { gl } = loan;
  const read = (stored: Format['stored']): Uint8Array => readBound(gl, given, stored, rectangle);
  if (aspect === 'all' && canReadDirectly(gl, given) && loan.attach(GL.FRAMEBUFFER, given))
    return read(given.format.stored);

  const isTexture = given.target !== GL.BACK && given.target !== GL.RENDERBUFFER;
  if (gl.version === 1 && given.target === GL.BACK) throw new Error("WebGL 1 cannot read a canvas's depth or stencil");
  const image = gl.version === 2 && !isTexture ? resolved(loan, given) : given;
  loan.prepareToDraw(image);
  if (aspect === 'stencil-only') return readStencil(loan, image, () => read('bytes'));
  if (gl.version === 2) {
    const bytes = read(drawTexels2(loan, image));
    return aspect === 'all'
      ? bytes
      : new Uint8Array(new Uint32Array(bytes.buffer).filter((_, at) => at % 4 === 0).buffer);
  }
  if (!isTexture && aspect === 'all') throw new Error('it cannot be attached to a framebuffer');
  if (!isTexture) return searchDepth(loan, image, () => read('bytes'));
  const bytes = read(drawTexels1(loan, image));
  return aspect === 'all' ? bytes : depthFromBytes(bytes);
}

export function readImage(gl: Gl, image: Image, aspect: Aspect, part?: Rectangle): Uint8Array {
  const rectangle = part ?? [0, 0, image.width, image.height];
  return flipRows(
    Loan.of(gl, (loan) => readInRowOrder(loan, image, aspect, rectangle)),
    rectangle[3],
  );
}

/** Only in WebGL 2. */
export function readBuffer(gl: Gl, buffer: object, size: number, offset = 0): Uint8Array {
  const bytes = new Uint8Array(size);
  Loan.of(gl, (loan) => {
    loan.leaveFeedback();
    gl.bindBuffer(GL.COPY_READ_BUFFER, buffer);
    if (size > 0) gl.getBufferSubData(GL.COPY_READ_BUFFER, offset, bytes);
  });
  return bytes;
}
