// What the live probe works out for WebGL: GLSL's features, the migration rules, and the sizes of storage.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/run.mjs';
import { webModules } from '../support/web-modules.mjs';

const webgl = ['formats', 'glsl', 'memory', 'migration', 'targets'].map((name) => `probe/live/webgl/${name}`);
const { bufferBytes, describeFormat, glslFeatures, imageBytes, migrationReport, Targets } = await webModules(...webgl);

const idl = ['webgl1', 'webgl2'].map((name) => readFileSync(join(root, `node_modules/@webref/idl/${name}.idl`)));
const constants = [...idl.join('').matchAll(/const GLenum (\w+)\s*= (\w+);/g)];
const GL = Object.fromEntries(constants.map(([, name, value]) => [name, Number(value)]));

/** Without the language itself, which every shader has. */
const featuresOf = (...lines) => glslFeatures(lines.join('\n')).slice(1).join(' ').replaceAll('glsl:', '');

test("GLSL's features are found in code, and not in comments or longer names", () => {
  const expected = {
    'uniform highp vec4 tint;': 'uniform',
    'uniform Block { vec4 tint; };': '',
    'uniform lowp usampler2D map;': 'sampler',
    'flat out float x;': 'flat',
    'smooth out float flatness; // flat': '',
    'colour.rgb *= mod(x, 2.0) + mod (y, 2.0);': 'mod swizzle-assignment',
    'bool same = a.xy == b.xy; /* gl_FragCoord */ float fmod(float x);': '',
    'x = texture2DProjLodEXT(map, gl_FragCoord, 0.0);': 'gl_FragCoord textureProj',
    'gl_PointSize = 4.0;': 'gl_PointSize',
    'gl_PointSize = 1.0;': '',
  };
  for (const [source, features] of Object.entries(expected)) assert.equal(featuresOf(source), features, source);
});

test('only the branches that the preprocessor takes count', () => {
  const chain = ['#if N > 2', 'gl_FragDepth', '#elif defined(N) && N', 'gl_VertexID', '#else', 'gl_DrawID', '#endif'];
  assert.equal(featuresOf('#define N (1 + \\', '2)', ...chain), 'gl_FragDepth');
  assert.equal(featuresOf('#define N 1', ...chain), 'gl_VertexID');
  assert.equal(featuresOf('#define N 3', '#undef N', ...chain), 'gl_DrawID');
  assert.equal(featuresOf('#ifndef GL_ES', ...chain, '#endif'), '');
  const byVersion = ['#if __VERSION__ >= 300', 'gl_InstanceID', '#endif'];
  assert.deepEqual([featuresOf('#version 300 es', ...byVersion), featuresOf(...byVersion)], ['gl_InstanceID', '']);
  assert.equal(featuresOf('#define USED gl_FragColor', '#define UNUSED gl_FragData', 'USED = x;'), 'gl_FragColor');
});

const reportOf = (...used) => migrationReport(new Set(used), []);
const issuesOf = (...used) => reportOf(...used).issues.map(({ severity, feature }) => `${severity} ${feature}`);

test('the report has the gravest issues first, and only an error makes a page incompatible', () => {
  const mild = ['glsl:mod', 'samples:8', 'format:RGBA8', 'call:finish'];
  const expected = ['error primitive:TRIANGLE_FAN', 'warning call:finish', 'warning samples:8', 'info glsl:mod'];
  assert.deepEqual(issuesOf(...mild, 'primitive:TRIANGLE_FAN'), expected);
  assert.deepEqual([reportOf(...mild).compatible, reportOf('index:UNSIGNED_BYTE').compatible], [true, false]);
  assert.match(reportOf('samples:8').issues[0].message, /has 8 samples/);
});

test('formats that WebGPU can sample are issues only where it cannot draw to them', () => {
  const formats = ['RGBA16F', 'R11F_G11F_B10F', 'RGB9_E5', 'RG8_SNORM', 'SRGB8_ALPHA8'];
  assert.deepEqual(issuesOf(...formats.map((name) => `format:${name}`)), []);
  assert.deepEqual(issuesOf(...formats.map((name) => `target:${name}`), 'multisampled:RG32F', 'format:SRGB8'), [
    'error multisampled:RG32F',
    'error target:RGB9_E5',
    'warning format:SRGB8',
    'warning target:R11F_G11F_B10F',
    'warning target:RG8_SNORM',
  ]);
});

test('flat varyings are no issue for a page that always takes the first vertex, and unknown extensions are one', () => {
  assert.deepEqual(issuesOf('glsl:flat', 'state:firstVertex'), []);
  assert.deepEqual(issuesOf('glsl:flat', 'state:firstVertex', 'state:lastVertex'), ['warning glsl:flat']);
  const extensions = ['extension:oes_vertex_array_object', 'extension:NEW_thing'];
  assert.deepEqual(issuesOf(...extensions), [`warning ${extensions[1]}`, `info ${extensions[0]}`]);
});

test('a format is drawn to whether it is attached before or after it has storage', () => {
  const used = new Set();
  const [targets, early, late] = [new Targets(used), {}, {}];
  targets.drawnTo(early);
  for (const [object, format] of [
    [early, 'R8'],
    [late, 'RG8'],
    [{}, 'RGBA8'],
  ]) {
    targets.allocated(object, format);
  }
  targets.drawnTo(late);
  assert.deepEqual([...used], ['target:R8', 'target:RG8']);
});

test("a texel's size follows from its format, and for an unsized format from its type", () => {
  const sized = { R8: 1, RG16F: 4, RGB8_SNORM: 3, RGBA32UI: 16, SRGB8: 3, SRGB8_ALPHA8: 4, RGB10_A2: 4, RGB565: 2 };
  const depths = { DEPTH_COMPONENT16: 2, DEPTH_COMPONENT32F: 4, DEPTH24_STENCIL8: 4, STENCIL_INDEX8: 1 };
  for (const [name, texelBytes] of Object.entries({ ...sized, ...depths })) {
    assert.deepEqual(describeFormat(GL, GL[name]), { name, texelBytes });
  }
  for (const [format, type, name, texelBytes] of [
    [GL.RGB, GL.UNSIGNED_BYTE, 'RGB', 3],
    [GL.RGB, GL.UNSIGNED_SHORT_5_6_5, 'RGB565', 2],
    [GL.RGBA, GL.FLOAT, 'RGBA32F', 16],
    [GL.LUMINANCE_ALPHA, GL.HALF_FLOAT, 'LUMINANCE_ALPHA', 4],
    // DXT1 and DXT5 take 8 and 16 bytes for 4 × 4 texels. ASTC takes 16 for any block, here 8 × 8 and sRGB 5 × 4.
    [0x83f0, 0, 'S3TC', 0.5],
    [0x83f3, 0, 'S3TC', 1],
    [0x93b7, 0, 'ASTC', 0.25],
    [0x93d1, 0, 'ASTC', 0.8],
  ]) {
    assert.deepEqual(describeFormat(GL, format, type), { name, texelBytes });
  }
});

test("a mip chain ends at one texel, and only a volume's depth shrinks", () => {
  const image = { width: 8, height: 2, depth: 4, texelBytes: 2 };
  assert.equal(imageBytes({ ...image, levels: 2 }), (16 + 4) * 4 * 2);
  assert.equal(imageBytes({ ...image, levels: Infinity }), (16 + 4 + 2 + 1) * 4 * 2);
  assert.equal(imageBytes({ ...image, levels: Infinity, volume: true }), (64 + 8 + 2 + 1) * 2);
});

test("a buffer's size is a number, or the part of an array that is named in elements", () => {
  const floats = new Float32Array(10);
  const sizes = [[100], [null], [floats.buffer], [floats, 4], [floats, 4, 2]].map((args) => bufferBytes(...args));
  assert.deepEqual(sizes, [100, 0, 40, 24, 8]);
});
