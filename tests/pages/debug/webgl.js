// The draws that show nothing, in GLSL ES 1.00, which has no index of a vertex to go by. WebGL 2 also makes a NaN.
import { addCanvas, loop } from '../kit.js';
import { bufferOf, contextOf, framebuffer, program, texture, version } from '../webgl/kit.js';
import { corners, draws, indices } from './draws.js';

const gl = contextOf(addCanvas(64, 64), { stencil: true });
const collatz = `
int collatz(int start) {
  int n = start;
  for (int rounds = 0; rounds < 600; rounds++) {
    if (n == 1) return rounds;
    if (n / 2 * 2 == n) n /= 2; else n = 3 * n + 1;
  }
  return -1;
}`;
const shading = program(
  gl,
  `precision highp int; uniform float kill; ${collatz}
void main() {
  int large = -2000000001 + int(gl_FragCoord.x);
  if (kill > 0.0) discard;
  int rounds = collatz(int(gl_FragCoord.x));
  gl_FragColor = vec4(float(rounds) / 255.0, uv.x, 0.0, 1.0);
}`,
  {
    vertex: `attribute vec2 corner; attribute float instance; uniform mat4 model; varying vec2 uv; ${collatz}
void main() {
  vec2 moved = corner + vec2(0.0, 2.0 * instance);
  int rounds = collatz(6 + int(instance));
  uv = corner;
  gl_Position = model * vec4(moved, 0.0, 1.0);
}`,
    beforeLink: (made) => gl.bindAttribLocation(made, 1, 'instance'),
  },
);
for (const [location, values] of [corners, [0, 1]].entries()) {
  bufferOf(gl, new Float32Array(values));
  gl.vertexAttribPointer(location, 2 - location, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(location);
}
gl.vertexAttribDivisor(1, 1);
bufferOf(gl, new Uint16Array(indices), gl.ELEMENT_ARRAY_BUFFER);
for (const test of [gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST]) gl.enable(test);

function lightingPass() {
  gl.getExtension('EXT_color_buffer_float');
  const light = texture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, 64, 64);
  const target = framebuffer(gl, [gl.COLOR_ATTACHMENT0, light]);
  const lighting = program(
    gl,
    `out vec4 colour;
void main() {
  float root = sqrt(uv.x - 0.1);
  colour = vec4(root);
}`,
    {
      vertex: `in vec2 corner; layout(location = 1) in vec4 unread; layout(location = 4) in mat2 turn; out vec2 uv;
void main() {
  uv = corner + turn[0];
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}`,
    },
  );
  gl.vertexAttrib2f(5, 3, 4);
  return () => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.useProgram(lighting);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
const light = version === 2 ? lightingPass() : undefined;

loop(() => {
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.scissor(0, 0, 64, 64);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  gl.useProgram(shading);
  for (const { name, model, count, instances } of draws) {
    gl.uniformMatrix4fv(shading.at('model'), false, model);
    gl.uniform1f(shading.at('kill'), name === 'discarded');
    gl.scissor(0, 0, name === 'scissored' ? 4 : 64, 64);
    gl.stencilFunc(name === 'stencil-test' ? gl.NEVER : gl.ALWAYS, 0, 255);
    gl.colorMask(...Array(4).fill(name !== 'masked'));
    gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, 0, instances);
  }
  gl.colorMask(true, true, true, true);
  light?.();
});
