// Shaders on each side of WGSL's rules. In each, «a¦b» stands for two shaders: a breaks the rule, and b keeps it.
// A shader with no such choice is valid.

const inBody = (statements) => `
  @group(0) @binding(0) var t: texture_2d<f32>;
  @group(0) @binding(1) var s: sampler;
  @group(0) @binding(2) var line: texture_1d<f32>;
  @group(0) @binding(3) var<storage, read_write> list: array<f32>;
  @group(0) @binding(4) var<storage, read_write> total: atomic<u32>;
  override scale = 1;
  fn main(i: i32, u: u32, f: f32, b: bool) { var v = vec3f(); var n = vec2i(); var m = mat2x2f(); ${statements} }`;

const operators = [
  '_ = i / «0¦1»;',
  '_ = u % «(2 - 2)¦2»;',
  '_ = n / vec2(1, «0¦2»);',
  '_ = n % «0¦3»;',
  '_ = i / vec2i(«¦1»);',
  'const none = «0u¦1u»; _ = u / none;',
  '_ = scale / «0¦1»;',
  'n /= «0¦1»;',
  'n.x %= «0¦1»;',
  '_ = f / 0; _ = f % 0.0; v /= 0; let zero = 0; _ = i / zero; _ = i / (scale - 1);',
  '_ = i << «32¦31»;',
  '_ = u >> «33u¦0u»;',
  '_ = n << vec2(1, «32¦31»);',
  'n.y >>= «32¦31»;',
  '_ = «1i¦1» << 40 ;',
  '_ = «true¦false» && i / 0 > 0;',
  '_ = «false¦true» || f > 1e39;',
  '_ = «true¦false» && v[3] > 0;',
  '_ = &«v.x¦v»;',
  '_ = &«v[i]¦m[i]»;',
  '_ = &«m[0][1]¦list[1]»;',
  'let p = &v; _ = &«p.y¦*p»;',
  '_ = &«v.xy¦(v)»;',
  'v.«xx¦xy» = vec2f();',
  '_ = --i; _ = f * --f; const_assert 5---3 == 2 && 5----3 == 8;',
  '_ = «list¦&list»;',
  '_ = «total¦t»;',
];

const builtIns = [
  '_ = smoothstep(1, «1¦0», f);',
  '_ = smoothstep(vec3(0, 1, 2), vec3(3, «1¦2», 4), v);',
  '_ = smoothstep(1, «1.00000001¦1.000001», f);',
  '_ = smoothstep(0.5, «0.5¦0.6», 2.0);',
  '_ = clamp(f, «2¦1», 1);',
  '_ = clamp(n, vec2(0, «5¦4»), vec2(4));',
  '_ = clamp(1, «3¦1», 2);',
  '_ = clamp(f, 1.00000001, 1); _ = clamp(f, f, 0); _ = smoothstep(f, f, f);',
  '_ = extractBits(u, 30, «3¦2»);',
  '_ = insertBits(n, n, «1¦0», 32);',
  '_ = extractBits(u, u, 40);',
  '_ = ldexp(f, «129¦128»);',
  '_ = ldexp(v, vec3(1, «200¦-200», 1));',
  '_ = ldexp(0.0, «1025¦1024»);',
  '_ = textureSample(t, s, v.xy, vec2(«8¦7», 0));',
  '_ = textureSampleLevel(t, s, v.xy, 0, vec2(0, «-9¦-8»));',
  '_ = textureSampleGrad(t, s, v.xy, v.xy, v.xy, vec2(«8¦7»));',
  '_ = textureSampleGrad(t, s, vec2(20), vec2(20), vec2(20)); _ = textureSample(t, s, vec2(20));',
  '_ = textureGather(«4¦3», t, s, v.xy);',
  '_ = textureGather(«i¦0», t, s, v.xy);',
  '_ = textureGather(0, t, s, v.xy, vec2(«-9¦1»));',
  '_ = «textureSampleBias¦textureSampleLevel»(line, s, f, 0);',
  '_ = pack2x16float(vec2(«65505¦65504»));',
  '_ = quantizeToF16(«65505¦65504»);',
  '_ = sqrt(«-1.0¦1.0»);',
  '_ = pow(«-2¦2», 2f);',
  '_ = pow(vec2f(1, 0), vec2f(«0¦1»));',
  '_ = pow(-2, f);',
  '_ = normalize(vec2f(«0¦1»));',
  'atomicLoad(&total); atomicAdd(&total, 1);',
];

const ranges = [
  'let x = «3.4028235e38¦3.4028234e38»;',
  'let x = «3.40282347e+38f¦3.402823466e+38f»;',
  'let x = f32(«-3.4028235e38¦-3.4028234e38»);',
  'let x = 0x1.fffffep127f + 1e30f;',
  'let x = «0x1.0000001p0f¦0x1.0000001p0»;',
  'let x = «0x1p-150f¦0x1p-149f»;',
  'let x = 1e-60f; let y = 1e-400; const z = 1e300;',
  '_ = max(f, «1e39¦1e38»);',
  '_ = max(1f, «1e39¦1e38»);',
  '_ = min(u, «-1¦1»);',
  '_ = min(i, «2147483648¦2147483647»);',
  '_ = select(0, «1e39¦1e38», b);',
  '_ = mix(v, v, «1e39¦1»);',
  '_ = extractBits(u, «-1¦1», u);',
  '_ = countOneBits(«4294967295¦4294967295u»);',
  'let x = array(1, «1e39¦1e38»);',
  'var x: array<u32, 2> = array(1, «-1¦2»);',
  '_ = array(1, «1e39¦1e38»)[i];',
  '_ = list[«3000000000¦3000000000u»];',
  '_ = textureLoad(t, vec2(«3000000000¦3»), 0);',
  '_ = textureSampleLevel(t, s, v.xy, «1e39¦1»);',
  '_ = bitcast<u32>(«4294967296¦4294967295»);',
  '_ = bitcast<u32>(«-2147483649¦-2147483648»);',
  '_ = bitcast<f32>(0xbf800000«¦u»);',
  '_ = bitcast<i32>(0xffffffff«¦u»);',
  '_ = bitcast<vec2f>(vec2(0xbf800000«¦u»));',
  '_ = bitcast<u32>(vec2(«65505¦65504», 0));',
  'const_assert bitcast<u32>(vec2(1.0, -2.0)) == 0xc0003c00;',
  '_ = bitcast<u32>(«1e39¦1.0»);',
  '_ = 1e39; _ = 1 << 40;',
  'const least = -9223372036854775807 - 1; const_assert -least == least;',
  'switch «3000000000¦3» { default {} }',
  'switch u { case «-1¦1» {} default {} }',
  'switch 1 { case «-1¦1», 2u {} default {} }',
  'const_assert i32(3e9f) == 2147483520 && u32(5e9f) == 4294967040 && i32(3e9) == 2147483647;',
];

const statements = [
  'loop { «if b { continue; } let x = b;¦let x = b; if b { continue; }» continuing { break if x; } }',
  'loop { switch i { default { «continue¦break»; } } var x = 1; continuing { x++; break if b; } }',
  'loop { while b { continue; } let x = b; continuing { break if x; } }',
  'for («const_assert true¦const x = 1»; b;) {}',
  'if b «@must_use¦@diagnostic(off, derivative_uniformity)» {}',
  '@diagnostic(off, derivative_uniformity) @diagnostic(off, «derivative_uniformity¦subgroup_uniformity») {}',
  'let «function¦other» = 1; var<function> x = 1;',
  'var x: array<f32, «65536¦65535»>;',
  'let x = array<f32, «65536¦65535»>();',
  'const x = array<f32, «65536¦65535»>();',
  '_ = array<f32, «65536¦65535»>();',
  '_ = array<f32, 65536>()[0];',
  `«${'{'.repeat(127)}${'}'.repeat(127)}¦»`,
  `${'if b {} else '.repeat(100)} {} ${'for (;b;) {'.repeat(60)} ${'}'.repeat(60)}`,
  `${'switch i { default {'.repeat(40)} ${'} }'.repeat(40)}`,
];

const position = '@builtin(position) p: vec4f';
const vertex = (result) => `@vertex fn main() -> ${result} { return O(); }`;

const declarations = [
  '@compute @workgroup_size(1u, «1i¦1u», 1) fn main() {}',
  'override x = 1; @compute @workgroup_size(x, «2u¦2») fn main() {}',
  '@compute @workgroup_size(65536, «65536¦65535») fn main() {}',
  '@compute @workgroup_size(«3000000000¦3000000000u») fn main() {}',
  '«¦@compute» @workgroup_size(1) fn main() {}',
  '@compute«()¦» @workgroup_size(1) fn main() {}',
  '@must_use fn f() «{}¦-> i32 { return 1; }»',
  '«¦@fragment» fn f(@location(0) x: f32) {}',
  'fn f() -> «@location(0)¦» f32 { return 1; }',
  'struct I { @location(0) x: f32 } @fragment fn main(«@location(1)¦» i: I) {}',
  '@fragment fn main(@builtin(position) «@interpolate(flat)¦@invariant» p: vec4f) {}',
  '@fragment fn main(@location(0) «@invariant¦» p: vec4f) {}',
  '@fragment fn main(@location(0) @interpolate(flat, «center¦either») x: f32) {}',
  '@fragment fn main(@location(0) @interpolate(linear, «first¦sample») x: f32) {}',
  '@vertex fn main(@location(0) «@interpolate(linear)¦» x: u32) -> @builtin(position) vec4f { return vec4f(); }',
  '@fragment fn main(@location(«3000000000¦3») x: f32) {}',
  '«¦enable subgroups;» @fragment fn main(@builtin(subgroup_size) x: u32) {}',
  `«¦enable clip_distances;» struct O { ${position}, @builtin(clip_distances) c: array<f32, 8> } ${vertex('O')}`,
  `enable clip_distances; struct O { ${position}, @builtin(clip_distances) c: array<f32, «9¦1»> } ${vertex('O')}`,
  'struct S { @location(0) a: f32, @location(«0¦1») b: f32 }',
  'struct S { @location(0) a: «mat2x2f¦vec2f» }',
  'struct S { @builtin(position) a: «vec3f¦vec4f» }',
  'struct S { a: f32, «@size(16)¦@align(16)» b: array<f32> }',
  'struct S { a: f32, @align(«4¦32») b: vec4f }',
  '@id(«65536¦65535») override a = 1;',
  '@id(1) override a = 1; @id(«1¦2») override b = 1;',
  'override a = 1; override b = a / «0¦1»;',
  'override a = 1; var<workgroup> w: array<f32, a / «0¦1»>;',
  'var<private> a: array<f32, «65536¦65535»>;',
  'struct S { a: array<f32, 65536> } @group(0) @binding(0) var<«uniform¦storage»> s: S;',
  'fn f(a: array<f32, «65536¦65535»>) {}',
  'fn f(p: ptr<«function¦storage», array<f32>>) {}',
  'fn f(p: ptr<«private¦workgroup», atomic<u32>>) {}',
  'alias P = ptr<storage, atomic<u32>«¦, read_write»>;',
  'var<immediate> a: «array<f32, 2>¦vec2f»;',
  'var<immediate> a: f32; var<immediate> b: f32; @compute @workgroup_size(1) fn main() { _ = a + «b¦a»; }',
  'alias P = ptr<«uniform¦private», bool>;',
  'fn «read¦load»() {} @group(0) @binding(0) var<storage, read> a: f32;',
  '@group(0) @binding(0) var<storage> «storage¦data»: f32;',
  'diagnostic(off, derivative_uniformity); diagnostic(«error¦off», derivative_uniformity);',
  `fn f(${Array.from({ length: 255 }, (_, index) => `p${index}: f32`).join()}«, last: f32¦») {}`,
  '// «\0¦»\n',
  `@group(0) @binding(0) var t: texture_storage_2d<r32float, «write¦read»>;
   @vertex fn main() -> @builtin(position) vec4f { return vec4f(f32(textureDimensions(t).x)); }`,
  'struct S { a: «atomic<u32>¦u32» } var<workgroup> w: S; fn f() { _ = workgroupUniformLoad(&w).a; }',
  'enable subgroups; fn f(x: u32) { _ = subgroupBroadcast(x, «x¦1»); }',
  'enable subgroups; fn f(x: u32) { _ = subgroupShuffle(x, «128¦127»); }',
  'enable subgroups; fn f(x: u32) { _ = quadBroadcast(x, «4¦3»); }',
];

const swap = 'fn copy(a: ptr<function, f32>, b: ptr<function, f32>) { *a = *b; }';
const aliasing = [
  `${swap} fn f() { var x = 1.0; var y = 1.0; copy(&x, &«x¦y»); }`,
  `${swap} fn f() { var x = array(1.0, 2); var y = x; let p = &«x¦y»[1]; copy(&x[0], p); }`,
  `${swap} fn on(a: ptr<function, f32>, b: ptr<function, f32>) { «copy(a, b)¦_ = *a + *b»; } fn f() { var x = 1.0; on(&x, &x); }`,
  'var<private> g: f32; fn put(p: ptr<private, f32>) { *p = «g¦1»; } fn f() { put(&g); }',
  'var<private> g: vec2f; fn put(p: ptr<private, vec2f>) { g.x = 1; _ = «p.y¦&*p»; } fn f() { put(&g); }',
];

export const ruleCases = [
  ...[...operators, ...builtIns, ...ranges, ...statements].map(inBody),
  ...declarations,
  ...aliasing,
].flatMap((text) => {
  const chosen = (side) => text.replace(/«(.*?)¦(.*?)»/gs, side);
  const kept = { source: chosen('$2'), valid: true };
  return text.includes('«') ? [{ source: chosen('$1'), valid: false }, kept] : [kept];
});
