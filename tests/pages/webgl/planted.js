// Draws whose limits are planted. `?rounds=N` sets the work of 'clouds', which 'mist' does a quarter of by default.
import { addCanvas, loop, option } from '../kit.js';
import { bindCorners, contextOf, cover, framebuffer, program, renderbuffer, texture } from './kit.js';

const gl = contextOf(addCanvas(128, 128));
const churn = `
  uniform int rounds;
  vec2 churn(vec2 v) {
    for (int i = 0; i < rounds; i++) v = sin(v.yx * 1.7 + v) + 0.1;
    return v;
  }`;
const shade = (name) =>
  program(gl, `${churn} out vec4 colour; void main() { colour = vec4(abs(churn(uv)), 0.5, 1); }`, { name });
const [clouds, mist] = ['clouds', 'mist'].map(shade);
const crowd = program(gl, 'out vec4 colour; void main() { colour = vec4(1); }', {
  name: 'crowd',
  vertex: `${churn} out vec2 uv;
    void main() {
      uv = churn(vec2(float(gl_VertexID) * 0.01, 1));
      gl_Position = vec4(uv * 0.002 + float(gl_VertexID / 3 % 100) * 0.01, 0, 1);
    }`,
});

// Far more texels than pixels, stretched so that anisotropic filtering takes all its samples.
const side = 1024;
texture(gl, gl.TEXTURE_2D, gl.LINEAR);
const texels = new Uint32Array(side * side).map((_, index) => 0xff208020 + (index % 61));
gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels.buffer));
gl.texParameteri(gl.TEXTURE_2D, gl.getExtension('EXT_texture_filter_anisotropic').TEXTURE_MAX_ANISOTROPY_EXT, 16);
for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.REPEAT);
const terrain = program(
  gl,
  `uniform sampler2D grass; out vec4 colour;
   void main() {
     colour = vec4(0);
     for (int i = 0; i < 2; i++) colour += texture(grass, gl_FragCoord.yx * vec2(0.007, 0.113) + float(i) * 0.37) / 2.0;
   }`,
  { name: 'terrain' },
);

const offscreen = () => framebuffer(gl, [gl.COLOR_ATTACHMENT0, renderbuffer(gl, gl.RGBA8, 128)]);
const [first, second] = [offscreen(), offscreen()];
bindCorners(gl);

function use(chosen, rounds) {
  gl.useProgram(chosen);
  gl.uniform1i(chosen.at('rounds'), rounds);
}

await loop(() => {
  for (const [target, chosen, rounds] of [
    [first, clouds, option('rounds', 200)],
    [second, mist, 50],
  ]) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    use(chosen, rounds);
    cover(gl);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  use(terrain);
  cover(gl);
  use(crowd, 100);
  gl.drawArrays(gl.TRIANGLES, 0, 6000);
});
