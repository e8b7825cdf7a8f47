@group(0) @binding(0) var<uniform> frame: f32;

// Any change to this shows, since it is chaotic.
fn grain(start: f32) -> f32 {
  var x = 0.1 + 0.8 * fract(start);
  for (var i = 0; i < 200; i++) {
    x = 3.99 * x * (1.0 - x);
  }
  return x;
}

@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let p = at.xy / 256.0;
  var colour = vec3f(p, 0.2) * 0.4;
  colour += 0.3 * grain(p.x + p.y * 7.0); // plain
  colour += 0.0002 * (grain(p.y + p.x * 3.0) + grain(p.y + p.x * 5.0) + grain(p.y + p.x * 9.0)); // waste
  colour += 0.3 * step(50.0, frame) * grain(p.x + p.y * 11.0); // late
  colour += step(distance(at.xy, vec2f(40.0)), 2.0) * grain(p.x + p.y * 13.0); // glint
  return vec4f(colour, 1.0);
}

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, (i >> 1) & 1)) * 4 - 1, 0.5, 1);
}
