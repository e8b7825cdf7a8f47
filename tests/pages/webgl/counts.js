// Two draws of counts.frag into 32 by 16 pixels, and between them one whose shader the front end cannot read.
import { addCanvas, loop } from '../kit.js';
import { bindCorners, compile, contextOf, cover, program, version } from './kit.js';

const gl = contextOf(addCanvas(32, 16));
const [head, input] = version === 1 ? ['', 'attribute'] : ['#version 300 es\n', 'in'];
const vertex = `${head}${input} vec2 corner;
uniform float depth;
void main() {
  float z = depth;
  for (int i = 0; i < 8; i++) {
    if (float(i) >= corner.x + 2.0 * corner.y) break;
    z += 0.0;
  }
  gl_Position = vec4(corner * 2.0 - 1.0, z, 1.0);
}`;
const counted = gl.createProgram();
gl.attachShader(counted, compile(gl, gl.VERTEX_SHADER, vertex));
gl.attachShader(counted, compile(gl, gl.FRAGMENT_SHADER, head + (await (await fetch('counts.frag')).text())));
gl.linkProgram(counted);
// Valid, but nested past what the front end reads.
const nested = program(gl, `void main() { ${'{'.repeat(220)}gl_FragColor = vec4(uv, 0, 1);${'}'.repeat(220)} }`);
bindCorners(gl);
gl.enable(gl.DEPTH_TEST);

function draw(depth, cut) {
  gl.useProgram(counted);
  gl.uniform1f(gl.getUniformLocation(counted, 'depth'), depth);
  gl.uniform1f(gl.getUniformLocation(counted, 'cut'), cut);
  cover(gl);
}

await loop(() => {
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  draw(0.5, 20);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 16, 16);
  gl.useProgram(nested);
  cover(gl);
  gl.disable(gl.SCISSOR_TEST);
  draw(0.25, 99);
});
