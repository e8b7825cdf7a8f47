// Draws scene.frag, in which one of four costly lines does not show.
const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false });
const cover = `#version 300 es
  void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;
const program = gl.createProgram();
for (const [type, source] of [
  [gl.VERTEX_SHADER, cover],
  [gl.FRAGMENT_SHADER, await (await fetch('scene.frag')).text()],
]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);

for (let frame = 0; ; frame++) {
  await new Promise(requestAnimationFrame);
  gl.uniform1f(gl.getUniformLocation(program, 'frame'), frame);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
