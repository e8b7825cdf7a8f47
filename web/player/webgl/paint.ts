// Puts contents where nothing can be uploaded: into renderbuffers, canvases, depth and stencil.
import { enableExtension, GL, type Gl, SRGB_ALPHA_EXT, viewFor } from '../../webgl/context';
import { type Image, Loan } from '../../webgl/loan';
import { type Aspect, formatOf } from '../../webgl/read-image';

/** Stored rows count from the top. */
const reading = (prefix: string): string => `uniform highp ${prefix}sampler2D source; varying vec2 place;
  ${prefix}vec4 texel() { return texture2D(source, vec2(place.x, 1.0 - place.y)); }`;

function sourceFormat({ version }: Gl, { format }: Image, aspect: Aspect): [number, number?] {
  if (aspect === 'stencil-only') return [GL.LUMINANCE];
  if (aspect === 'depth-only') return version === 1 ? [GL.LUMINANCE, GL.FLOAT] : [GL.R32F];
  if (format.srgb) return [version === 1 ? SRGB_ALPHA_EXT : GL.SRGB8_ALPHA8];
  if (format.stored === 'floats' && version === 1) return [GL.RGBA, GL.FLOAT];
  return [{ bytes: GL.RGBA, floats: GL.RGBA32F, uints: GL.RGBA32UI, sints: GL.RGBA32I }[format.stored]];
}

function paintStencil(loan: Loan): void {
  const { gl } = loan;
  gl.clearStencil(0);
  gl.clear(GL.STENCIL_BUFFER_BIT);
  gl.enable(GL.STENCIL_TEST);
  gl.stencilFunc(GL.ALWAYS, 0xff, 0xff);
  gl.stencilOp(GL.REPLACE, GL.REPLACE, GL.REPLACE);
  const set = loan.use(`${reading('')} uniform vec4 bit;
    void main() { if (mod(floor((texel().r * 255.0 + 0.5) / bit.x), 2.0) < 0.5) discard; gl_FragColor = vec4(0.0); }`);
  for (let bit = 1; bit < 256; bit *= 2) {
    gl.stencilMask(bit);
    set('bit', bit);
    loan.cover();
  }
}

function paintDepth(loan: Loan): void {
  const { gl } = loan;
  if (gl.version === 1 && !enableExtension(gl, 'EXT_frag_depth')) throw new Error('this GPU lacks EXT_frag_depth');
  gl.enable(GL.DEPTH_TEST);
  gl.depthFunc(GL.ALWAYS);
  gl.depthMask(true);
  loan.use(`#extension GL_EXT_frag_depth : require\n${reading('')}
    void main() { gl_FragDepthEXT = texel().r; gl_FragColor = vec4(0.0); }`);
  loan.cover();
}

export function paint(gl: Gl, image: Image, aspect: Aspect, bytes: Uint8Array): void {
  Loan.of(gl, (loan) => {
    const format = formatOf(...sourceFormat(gl, image, aspect));
    loan.prepareToDraw(image);
    // WebGL 1 promises no framebuffer that has depth or stencil alone.
    if (!loan.attach(GL.FRAMEBUFFER, image)) loan.attach(GL.FRAMEBUFFER, loan.texture(image, formatOf(GL.RGBA)), image);
    loan.texture(image, format, new (viewFor(format.type))(bytes.slice().buffer));
    if (aspect !== 'all') gl.colorMask(false, false, false, false);
    if (aspect === 'stencil-only') return paintStencil(loan);
    if (aspect === 'depth-only') return paintDepth(loan);
    const prefix = { bytes: '', floats: '', uints: 'u', sints: 'i' }[format.stored];
    const main = prefix
      ? `out ${prefix}vec4 value; void main() { value = texel(); }`
      : 'void main() { gl_FragColor = texel(); }';
    loan.use(reading(prefix) + main);
    loan.cover();
  });
}
