// What the live probe reads out of shaders: integer expressions, workgroup sizes and the layout of buffers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { webModules } from '../support/web-modules.mjs';

const { ComputeEntry, decodeFields, evaluate, Shader } = await webModules(
  'probe/live/integer-expression',
  'probe/live/webgpu/compute-entry',
  'probe/live/webgpu/fields',
  'probe/live/webgpu/shader',
);

const valuesOf = (text, names = {}) => evaluate(text, (name) => names[name]);

test("integer expressions follow C's precedence, and division cuts toward zero", () => {
  const expected = {
    '2 + 3 * 4': 14,
    '(2 + 3) * 4': 20,
    '10 - 4 - 3': 3,
    '-7 / 2': -3,
    '-7 % 4': -3,
    '1 << 2 + 1': 8,
    '0x10u >> 2i': 4,
    '4 | 6 & 3': 6,
    '1 < 2 == 1': 1,
    '1 || 0 && 0': 1,
    '!3 + !0': 1,
    'max(2, min(9, 5)) * u32(2)': 10,
  };
  for (const [text, value] of Object.entries(expected)) assert.deepEqual(valuesOf(text), [value], text);
  assert.deepEqual(valuesOf('A * 2, B,', { A: 'B + 1', B: '3' }), [8, 3]);
});

test('what is not understood, or is defined by itself, has no value', () => {
  for (const text of ['', 'unknown + 1', 'unknown == 1', 'sqrt(4)', '(1 + 2', '1 2', 'A']) {
    assert.deepEqual(valuesOf(text, { A: 'A + 1' }), [NaN], text);
  }
});

test("a workgroup size comes from its own entry point, the module's constants and the pipeline's overrides", () => {
  const shader = new Shader(`@id(7) override width: u32 = 4; override depth = 3; // const ROWS = 9;
    @compute @workgroup_size(1) fn other() { const depth = 8; }
    @workgroup_size(max(width, 1) * 2, ROWS, depth,) @compute fn main() {}
    @compute @workgroup_size(u32(sqrt(16.0))) fn beyond() {}
    const ROWS = (0x8u >> 1) - 5 / 2;`);
  const sizeOf = (...entry) => new ComputeEntry(shader, ...entry).details.workgroupSize;
  assert.deepEqual(sizeOf('main'), [8, 2, 3]);
  assert.deepEqual(sizeOf('main', { 7: 5, depth: 1, ROWS: 50 }), [10, 2, 1]);
  assert.equal(sizeOf('beyond'), undefined);
  assert.deepEqual(new ComputeEntry(shader).details, { entryPoint: 'other', workgroupSize: [1, 1, 1] });
});

function fieldsOf(declarations, values, base = 0) {
  const shader = new Shader(`${declarations} @compute @workgroup_size(2 * 4) fn main() {}`);
  const fields = decodeFields(shader.source, shader.nameAt(1, 2), values.buffer, base);
  return fields.map(({ name, offset, values }) => `${name} ${offset}: ${values.join(' ')}`);
}

const BOUND = '@group(1) @binding(2) var<storage>';
const counting = (length) => Float32Array.from({ length }, (_, index) => index);

test("fields lie where WGSL's alignment rules put them", () => {
  const struct = 'struct S { a: f32, b: vec3f, c: f32, m: mat2x3f, list: array<vec2f, 2> }';
  assert.deepEqual(fieldsOf(`${struct} ${BOUND} s: S;`, counting(20), 256), [
    's.a 256: 0',
    's.b 272: 4 5 6',
    's.c 284: 7',
    's.m 288: 8 9 10 12 13 14',
    's.list[0] 320: 16 17',
    's.list[1] 328: 18 19',
  ]);
});

test('integers keep their sign, and halves are decoded', () => {
  const signs = fieldsOf(`struct S { i: i32, u: u32 } ${BOUND} s: S;`, Int32Array.of(-1, -1));
  assert.deepEqual(signs, ['s.i 0: -1', 's.u 4: 4294967295']);
  const halves = fieldsOf(`enable f16; ${BOUND} h: vec4h;`, Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x7c00));
  assert.deepEqual(halves, [`h 0: 1 -2.5 ${2 ** -24} Infinity`]);
});

test('an array with no length ends with the bytes, or at 256 fields', () => {
  const declaration = `${BOUND} v: array<vec2f>;`;
  assert.deepEqual(fieldsOf(declaration, counting(5)), ['v[0] 0: 0 1', 'v[1] 8: 2 3']);
  assert.equal(fieldsOf(declaration, counting(1000)).length, 256);
});

test('a shader that does not parse has no fields', () => {
  assert.deepEqual(decodeFields(`${BOUND} v: f32; fn (`, 'v', new ArrayBuffer(4), 0), []);
});

test("a binding's name is found without the parser, however its place is written", () => {
  const shader = new Shader(`const G = 1; struct S { a: f32 } // @group(0) @binding(0) var old: sampler;
    @binding(2u) @group(G) var<storage, read_write> données: array<S>;
    fn f() { var local = 1; } @group( 0 )\n@binding((G + 2) * 2,) var picture : texture_2d<f32>; var<private> own: f32;`);
  assert.deepEqual([shader.nameAt(1, 2), shader.nameAt(0, 6), shader.nameAt(0, 0)], ['données', 'picture', undefined]);
});
