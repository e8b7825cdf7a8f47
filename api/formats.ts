// A texture format's layout, read from its name.
import type { FormatSchema } from './schema';

const plain = { blockWidth: 1, blockHeight: 1, srgb: false, depth: false, stencil: false };

const packedChannels: Record<string, number> = { rgb9e5: 3, rg11b10: 3, rgb10a2: 4 };
const halfSizeBlocks = /^(bc1|bc4|etc2-rgb8|eac-r11)/;

function typeOf(name: string): FormatSchema['type'] {
  const type = /unorm|snorm|uint|sint|float/.exec(name)?.[0];
  return (type ?? (name === 'stencil8' ? 'uint' : 'unorm')) as FormatSchema['type'];
}

export function describeFormat(name: string): FormatSchema {
  const common = { ...plain, type: typeOf(name), srgb: name.endsWith('-srgb') };
  if (/^(depth|stencil)/.test(name)) {
    const blockBytes = name === 'stencil8' ? 1 : name === 'depth16unorm' ? 2 : 4;
    return { ...common, blockBytes, channels: 1, depth: name.startsWith('depth'), stencil: name.includes('stencil') };
  }
  if (/^(bc|etc2|eac|astc)/.test(name)) {
    const [, width = '4', height = '4'] = /(\d+)x(\d+)/.exec(name) ?? [];
    const channels = name.includes('a1') ? 4 : (/-(rgba|rgb|rg|r)/.exec(name)?.[1]?.length ?? 4);
    const blockBytes = halfSizeBlocks.test(name) ? 8 : 16;
    return { ...common, blockWidth: Number(width), blockHeight: Number(height), blockBytes, channels };
  }
  const packed = Object.entries(packedChannels).find(([prefix]) => name.startsWith(prefix));
  if (packed) return { ...common, blockBytes: 4, channels: packed[1] };
  const [, letters, bits] = /^([rgba]+)(8|16|32)/.exec(name) ?? [];
  if (!letters) throw new Error(`api/formats.ts cannot read the texture format "${name}"`);
  return { ...common, blockBytes: (letters.length * Number(bits)) / 8, channels: letters.length };
}
