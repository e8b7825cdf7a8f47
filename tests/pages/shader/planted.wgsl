@group(0) @binding(0) var<storage, read_write> values: array<vec4f>;
@group(0) @binding(1) var noise: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

// The same line three times as often.
@compute @workgroup_size(64) fn waves(@builtin(global_invocation_id) id: vec3u) {
  var a = vec4f(f32(id.x)) * vec4f(0.1, 0.2, 0.3, 0.4);
  var b = a + 1;
  for (var i = 0; i < 120; i++) {
    a = sin(a + 1) + cos(a.yzwx); // waves: hot
  }
  for (var i = 0; i < 40; i++) {
    b = sin(b + 1) + cos(b.yzwx); // waves: warm
  }
  values[id.x] = a + b;
}

@compute @workgroup_size(1) fn tiny() {
  values[0] = vec4f(1);
}

@vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1) * 4 - 1, f32(index >> 1) * 4 - 1, 0, 1);
}

// A cheap line runs more often than the fetch.
@fragment fn blur(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let shift = textureSample(noise, linear, at.xy / 128).xy; // blur: first fetch
  var sum = vec4f();
  for (var i = 0; i < 24; i++) {
    let uv = at.xy / 128 + shift * f32(i);
    sum += textureSample(noise, linear, uv); // blur: hot
  }
  var fade = at.x;
  for (var i = 0; i < 40; i++) {
    fade = fade * 0.9 + 0.1;
  }
  return sum / 24 * fade;
}

fn highlight(direction: vec3f, shine: f32) -> vec3f {
  return pow(abs(direction) + 0.1, vec3f(shine)) * atan(direction); // lights: hot
}

// One function under two call stacks, and work that reaches no output.
@fragment fn lights(@builtin(position) at: vec4f) -> @location(0) vec4f {
  var color = vec3f();
  var unused = at.xyz;
  for (var i = 0; i < 8; i++) {
    color += highlight(at.xyx / 200 + f32(i) / 50, 3 + at.x / 99); // lights: few
    unused = tan(unused) + exp(unused); // lights: dead
  }
  for (var i = 0; i < 24; i++) {
    color += highlight(at.yxy / 200 - f32(i) / 50, 5 + at.y / 99); // lights: many
  }
  return vec4f(color / 8, 1);
}
