@group(0) @binding(0) var<storage, read_write> values: array<u32>;

// 17 workgroups run the inner statement 17 × 2^28 times, which is past 2^32.
@compute @workgroup_size(256) fn wide(@builtin(global_invocation_id) id: vec3u) {
  var sum = id.x;
  for (var i = 0u; i < 1u << 20; i++) {
    sum += i; // wide
  }
  values[id.x] = sum;
}
