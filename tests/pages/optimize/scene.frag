#version 300 es
precision highp float;
uniform float frame;
out vec4 result;

// Any change to this shows, since it is chaotic.
float grain(float start) {
  float x = 0.1 + 0.8 * fract(start);
  for (int i = 0; i < 200; i++) {
    x = 3.99 * x * (1.0 - x);
  }
  return x;
}

void main() {
  vec2 p = gl_FragCoord.xy / 256.0;
  vec3 colour = vec3(p, 0.2) * 0.4;
  colour += 0.3 * grain(p.x + p.y * 7.0); // plain
  colour += 0.0002 * (grain(p.y + p.x * 3.0) + grain(p.y + p.x * 5.0) + grain(p.y + p.x * 9.0)); // waste
  colour += 0.3 * step(50.0, frame) * grain(p.x + p.y * 11.0); // late
  colour += step(distance(gl_FragCoord.xy, vec2(40.0)), 2.0) * grain(p.x + p.y * 13.0); // glint
  result = vec4(colour, 1.0);
}
