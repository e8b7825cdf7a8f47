// A texture of every colour format that the adapter has, filled by the GPU before the capture, with no COPY_SRC.
import { bufferOf, openDevice, submit } from '../kit.js';
import { noise, runHabits } from './tiles.js';

const product = (...lists) => lists.reduce((all, list) => all.flatMap((start) => list.map((end) => start + end)));
const astcBlocks = '4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12'.split(' ');
const formats = [
  ...product(['r', 'rg', 'rgba'], ['8', '16'], ['unorm', 'snorm', 'uint', 'sint']),
  ...product(['r', 'rg', 'rgba'], ['16float', '32float', '32uint', '32sint']),
  ...'rgba8unorm-srgb bgra8unorm bgra8unorm-srgb rgb9e5ufloat rgb10a2uint rgb10a2unorm rg11b10ufloat'.split(' '),
  ...product(['bc1', 'bc2', 'bc3', 'bc7'], ['-rgba-unorm'], ['', '-srgb']),
  ...product(['bc4-r-', 'bc5-rg-', 'eac-r11', 'eac-rg11'], ['unorm', 'snorm']),
  ...product(['bc6h-rgb-'], ['ufloat', 'float']),
  ...product(['etc2-'], ['rgb8', 'rgb8a1', 'rgba8'], ['unorm'], ['', '-srgb']),
  ...product(['astc-'], astcBlocks, ['-unorm'], ['', '-srgb']),
];

function filled(format, { dimension = '2d', layers = 2, mipLevelCount = 3 } = {}) {
  return ({ device, digestTexture }) => {
    const compressed = /^(bc|etc|eac)/.test(format);
    const [across, down] = /\d+x\d+/.exec(format)?.[0].split('x').map(Number) ?? (compressed ? [4, 4] : [1, 1]);
    // Three blocks, so that the mips are not whole blocks.
    const size = [across * (across > 1 ? 3 : 7), dimension === '1d' ? 1 : down * (down > 1 ? 3 : 7), layers];
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = device.createTexture({ label: format, size, format, dimension, mipLevelCount, usage });
    submit(device, (encoder) => {
      for (let mipLevel = 0; mipLevel < mipLevelCount; mipLevel++) {
        const buffer = bufferOf(device, GPUBufferUsage.COPY_SRC, noise(256 * 8 * layers, mipLevel));
        const shrunk = (length, block) => Math.ceil(Math.max(1, length >> mipLevel) / block) * block;
        const extent = [
          shrunk(size[0], across),
          shrunk(size[1], down),
          dimension === '3d' ? shrunk(layers, 1) : layers,
        ];
        encoder.copyBufferToTexture({ buffer, bytesPerRow: 256, rowsPerImage: 8 }, { texture, mipLevel }, extent);
      }
    });
    return () => digestTexture(texture);
  };
}

const { features } = await openDevice({ allFeatures: true });
const needs = {
  'texture-formats-tier1': /16[su]norm/,
  'texture-compression-etc2': /^etc|^eac/,
  'texture-compression-astc': /^astc/,
};
const lacking = Object.keys(needs).filter((feature) => !features.has(feature));
const available = formats.filter((format) => !lacking.some((feature) => needs[feature].test(format)));
await runHabits({
  ...Object.fromEntries(available.map((format) => [format, filled(format)])),
  cube: filled('rgba8unorm', { layers: 6 }),
  '3d': filled('rgba16float', { dimension: '3d', layers: 5 }),
  'compressed 3d': filled('bc1-rgba-unorm', { dimension: '3d', layers: 5 }),
  '1d': filled('rg8uint', { dimension: '1d', layers: 1, mipLevelCount: 1 }),
});
