// Data-dependent loops in all three stages. tests/e2e/shader-counts.test.mjs finds lines by their // tags.
struct Params { limit: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(1) @binding(0) var<storage> seeds: array<u32>;
@group(3) @binding(0) var<storage, read_write> results: array<u32>;

fn collatz(start: u32) -> u32 {
  var n = start; // call
  var steps = 0u;
  loop {
    if n == 1u || steps >= params.limit { // test
      break; // break
    }
    if n % 2u == 0u {
      n /= 2u; // even
      continue;
    } else if n % 3u == 0u { // else-if
      n = n * 3u + 1u; // triple
    } else {
      n = 3u * n + 1u; // odd
    }
    continuing {
      steps++; // step
    }
  }
  return steps;
}

@compute @workgroup_size(32) fn simulate(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&seeds) {
    return; // outside
  }
  var total = collatz(seeds[id.x]);
  for (var i = 0u; i < seeds[id.x] % 5u; i++) { // for
    if i == 2u { continue; }
    total += collatz(i + 2u); // again
  }
  switch total % 3u {
    case 0u: {
      total += 1u; // case
    }
    default: {}
  }
  results[id.x] = total;
}

struct Vertex {
  @location(0) corner: vec2f,
  @location(1) weight: vec4f,
  @location(2) offset: vec2i,
  @builtin(instance_index) instance: u32,
}

@vertex fn place(vertex: Vertex, @builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  let steps = collatz(u32(round(vertex.weight.z * 255)) + u32(-vertex.offset.y) + index + 10 * vertex.instance);
  return vec4f(vertex.corner, f32(vertex.offset.x) / 100 + f32(steps) * 1e-9, 1);
}

@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(f32(collatz(u32(at.x) + 3 * u32(at.y) + 1)) / 50, 0, 0, 1); // shade
}

fn keepEvenColumns(x: f32) {
  if u32(x) % 2 == 1 {
    discard; // discard
  }
}

@fragment fn stripes(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let before = at.x; // before
  keepEvenColumns(before);
  let slope = dpdx(at.x); // after
  if slope == 1 {
    return vec4f(1); // slope
  }
  return vec4f();
}

@fragment fn ownDepth(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  return at.z;
}

override extra = 0;

@vertex fn unpack(
  @location(0) half: vec4f, @location(1) signed: vec4f, @location(2) tens: vec4f,
  @location(3) swapped: vec3f, @location(4) short: vec2u, @location(5) whole: i32,
) -> @builtin(position) vec4f {
  let found = vec4(half.y + half.w, signed.y * 127 + signed.w, tens.z * 1023 + tens.w * 3, swapped.x * 255);
  if all(round(found) == vec4(5, -64, 7, 9)) && all(short == vec2(6, 0)) && whole + extra == -9 {
    return vec4f(0); // unpacked
  }
  return vec4f(1);
}
