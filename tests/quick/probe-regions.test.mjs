// How resources are cut into regions, and how a region's bytes are laid out. Textures here are only their sizes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { webModules } from '../support/web-modules.mjs';

const { aligned, bytesIn, levelSize, needsShader, packedLayout, packRows, regionsOf, rowsOf } = await webModules(
  'gpu/regions',
  'gpu/read-encoder',
  'probe/capture/texture-upload',
);

const MIB = 1 << 20;
const texture = (format, [width, height, depthOrArrayLayers = 1], others) => {
  return { format, width, height, depthOrArrayLayers, dimension: '2d', mipLevelCount: 1, sampleCount: 1, ...others };
};

test("a mip level is at least one whole block, and only a volume's depth shrinks", () => {
  assert.deepEqual(levelSize(texture('r8unorm', [10, 2, 6]), 2), [2, 1, 6]);
  assert.deepEqual(levelSize(texture('r8unorm', [10, 2, 6], { dimension: '3d' }), 2), [2, 1, 1]);
  assert.deepEqual(levelSize(texture('bc1-rgba-unorm', [20, 4]), 1), [12, 4, 1]);
  assert.throws(() => levelSize(texture('r7unorm', [1, 1]), 0), /does not know the texture format r7unorm/);
});

test('rows are of blocks where a copy can take them, and of 32-bit channels where a shader must', () => {
  for (const [format, aspect, sampleCount, byShader, bytes, count] of [
    ['rgba16float', 'all', 1, false, 40 * 8, 20],
    ['bc1-rgba-unorm', 'all', 1, false, 10 * 8, 5],
    ['astc-8x5-unorm', 'all', 1, false, 5 * 16, 4],
    ['depth16unorm', 'depth-only', 1, false, 40 * 2, 20],
    ['depth24plus-stencil8', 'stencil-only', 1, false, 40, 20],
    ['depth24plus-stencil8', 'depth-only', 1, true, 40 * 4, 20],
    ['depth16unorm', 'depth-only', 4, true, 40 * 4 * 4, 20],
    ['r8unorm', 'all', 4, true, 40 * 4 * 16, 20],
  ]) {
    const subject = texture(format, [40, 20], { sampleCount });
    const actual = [needsShader(subject, aspect), rowsOf(subject, aspect, [40, 20, 1])];
    assert.deepEqual(actual, [byShader, { bytes, count }], `${format} ${aspect}`);
  }
});

test('buffers and query sets are cut into whole words of at most 4 MiB', () => {
  assert.deepEqual(regionsOf({ size: 5 * MIB + 3 }), [
    { offset: 0, size: 4 * MIB },
    { offset: 4 * MIB, size: MIB },
  ]);
  assert.deepEqual([regionsOf({ size: 3 }), regionsOf({ count: 3 })], [[], [{ offset: 0, size: 24 }]]);
});

test('a texture is cut by level, aspect and layer, and into bands of at most 4 MiB', () => {
  const cut = (subject) => regionsOf(subject).map((region) => Object.values(region).join(' '));
  const large = texture('rgba8unorm', [2048, 600, 2], { mipLevelCount: 2 });
  assert.deepEqual(cut(large), [
    '0 all 0,0,0 2048,512,1',
    '0 all 0,512,0 2048,88,1',
    '0 all 0,0,1 2048,512,1',
    '0 all 0,512,1 2048,88,1',
    '1 all 0,0,0 1024,300,1',
    '1 all 0,0,1 1024,300,1',
  ]);
  assert.equal(bytesIn(large, regionsOf(large)[0]), 4 * MIB);
  assert.deepEqual(cut(texture('depth24plus-stencil8', [4, 2])), [
    '0 depth-only 0,0,0 4,2,1',
    '0 stencil-only 0,0,0 4,2,1',
  ]);
});

test('a row in a staging buffer is padded up to the alignment, and no further', () => {
  assert.deepEqual([aligned(0, 256), aligned(1, 256), aligned(256, 256), aligned(257, 256)], [0, 256, 256, 512]);
});

test("an upload's rows are packed without the bytes between them", () => {
  const [subject, region] = [texture('rg8unorm', [8, 8, 2]), { aspect: 'all', size: [1, 2, 2] }];
  const data = Uint8Array.from({ length: 20 }, (_, index) => index);
  const packed = packRows(subject, region, data, { offset: 1, bytesPerRow: 4, rowsPerImage: 3 });
  assert.deepEqual([...packed], [1, 2, 5, 6, 13, 14, 17, 18]);
  assert.deepEqual(packedLayout(subject, region), { bytesPerRow: 2, rowsPerImage: 2 });
  assert.equal(packRows(subject, region, data.subarray(0, 7), {}), undefined);
});
