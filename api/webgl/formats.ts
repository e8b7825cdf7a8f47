// WebGL's texture and renderbuffer formats, read from the names of its constants.
import type { Format } from './schema';

type ChannelType = Format['channelType'];

const UPLOAD_FORMATS = ['RED', 'RG', 'RGB', 'RGBA'];

/** What follows R, RG, RGB or RGBA in a name: the kind of channel, its bytes, and the type of an upload. */
const SUFFIXES: Record<string, [ChannelType, number, string]> = {
  '8': ['unorm', 1, 'UNSIGNED_BYTE'],
  '8_SNORM': ['snorm', 1, 'BYTE'],
  '16_EXT': ['unorm', 2, 'UNSIGNED_SHORT'],
  '16_SNORM_EXT': ['snorm', 2, 'SHORT'],
  '16F': ['float', 2, 'FLOAT'],
  '32F': ['float', 4, 'FLOAT'],
  '8UI': ['uint', 1, 'UNSIGNED_BYTE'],
  '8I': ['sint', 1, 'BYTE'],
  '16UI': ['uint', 2, 'UNSIGNED_SHORT'],
  '16I': ['sint', 2, 'SHORT'],
  '32UI': ['uint', 4, 'UNSIGNED_INT'],
  '32I': ['sint', 4, 'INT'],
};

/** Name, kind of channel, channels, bytes, and the format and type of an upload. */
type Row = [string, ChannelType, number, number, string, string];

const IRREGULAR: Row[] = [
  ['SRGB8', 'unorm', 3, 3, 'RGB', 'UNSIGNED_BYTE'],
  ['SRGB8_ALPHA8', 'unorm', 4, 4, 'RGBA', 'UNSIGNED_BYTE'],
  ['RGB565', 'unorm', 3, 2, 'RGB', 'UNSIGNED_BYTE'],
  ['RGBA4', 'unorm', 4, 2, 'RGBA', 'UNSIGNED_BYTE'],
  ['RGB5_A1', 'unorm', 4, 2, 'RGBA', 'UNSIGNED_BYTE'],
  ['RGB10_A2', 'unorm', 4, 4, 'RGBA', 'UNSIGNED_INT_2_10_10_10_REV'],
  ['RGB10_A2UI', 'uint', 4, 4, 'RGBA_INTEGER', 'UNSIGNED_INT_2_10_10_10_REV'],
  ['R11F_G11F_B10F', 'float', 3, 4, 'RGB', 'FLOAT'],
  ['RGB9_E5', 'float', 3, 4, 'RGB', 'FLOAT'],
  ['DEPTH_COMPONENT16', 'unorm', 1, 2, 'DEPTH_COMPONENT', 'UNSIGNED_SHORT'],
  ['DEPTH_COMPONENT24', 'unorm', 1, 4, 'DEPTH_COMPONENT', 'UNSIGNED_INT'],
  ['DEPTH_COMPONENT32F', 'float', 1, 4, 'DEPTH_COMPONENT', 'FLOAT'],
  ['DEPTH24_STENCIL8', 'unorm', 1, 4, 'DEPTH_STENCIL', 'UNSIGNED_INT_24_8'],
  ['DEPTH32F_STENCIL8', 'float', 1, 5, 'DEPTH_STENCIL', 'FLOAT_32_UNSIGNED_INT_24_8_REV'],
  ['DEPTH_STENCIL', 'unorm', 1, 4, 'DEPTH_STENCIL', 'UNSIGNED_INT_24_8'],
  ['STENCIL_INDEX8', 'uint', 1, 1, 'STENCIL_INDEX8', 'UNSIGNED_BYTE'],
];

const UNSIZED_CHANNELS = { RGBA: 4, RGB: 3, LUMINANCE: 1, ALPHA: 1, LUMINANCE_ALPHA: 2 };
const UNSIZED_TYPES = { UNSIGNED_BYTE: 1, FLOAT: 4, HALF_FLOAT: 2, HALF_FLOAT_OES: 2 };

const UNSIZED: Row[] = [
  ...Object.entries(UNSIZED_CHANNELS).flatMap(([name, channels]) =>
    Object.entries(UNSIZED_TYPES).map(([type, bytes]): Row => {
      // Alpha is the fourth channel of what a shader reads.
      const shown = name.endsWith('ALPHA') ? 4 : channels;
      return [name, bytes === 1 ? 'unorm' : 'float', shown, channels * bytes, name, type];
    }),
  ),
  ['RGBA', 'unorm', 4, 2, 'RGBA', 'UNSIGNED_SHORT_4_4_4_4'],
  ['RGBA', 'unorm', 4, 2, 'RGBA', 'UNSIGNED_SHORT_5_5_5_1'],
  ['RGB', 'unorm', 3, 2, 'RGB', 'UNSIGNED_SHORT_5_6_5'],
  ['SRGB_EXT', 'unorm', 3, 3, 'SRGB_EXT', 'UNSIGNED_BYTE'],
  ['SRGB_ALPHA_EXT', 'unorm', 4, 4, 'SRGB_ALPHA_EXT', 'UNSIGNED_BYTE'],
  ['DEPTH_COMPONENT', 'unorm', 1, 2, 'DEPTH_COMPONENT', 'UNSIGNED_SHORT'],
  ['DEPTH_COMPONENT', 'unorm', 1, 4, 'DEPTH_COMPONENT', 'UNSIGNED_INT'],
];

function regularRows(): Row[] {
  return UPLOAD_FORMATS.flatMap((format, index) =>
    Object.entries(SUFFIXES).map(([suffix, [kind, bytes, type]]): Row => {
      const upload = kind.endsWith('int') ? `${format}_INTEGER` : format;
      return ['RGBA'.slice(0, index + 1) + suffix, kind, index + 1, (index + 1) * bytes, upload, type];
    }),
  );
}

function compressedRow(name: string): Row {
  const channels = /RGBA|ALPHA/.test(name) ? 4 : /RGB/.test(name) ? 3 : /RG11|GREEN/.test(name) ? 2 : 1;
  const kind = /FLOAT/.test(name) ? 'float' : /_SIGNED/.test(name) ? 'snorm' : 'unorm';
  return [name, kind, channels, /DXT1|RGTC1|ETC1|ETC2$|_R11|PVRTC/.test(name) ? 8 : 16, 'NONE', 'NONE'];
}

function storedAs([name, kind]: Row): Format['stored'] {
  if (kind === 'uint' || kind === 'sint') return `${kind}s`;
  return kind === 'unorm' && !/16_EXT|10_A2|11_EAC/.test(name) ? 'bytes' : 'floats';
}

export function formatsOf(constants: Record<string, number>): Format[] {
  const numberOf = (name: string): number => {
    if (constants[name] === undefined) throw new Error(`api/webgl/formats.ts names ${name}, which WebGL lacks`);
    return constants[name];
  };
  const compressed = Object.keys(constants).filter((name) => /^COMPRESSED_(?!TEXTURE)/.test(name));
  return [...regularRows(), ...IRREGULAR, ...compressed.map(compressedRow), ...UNSIZED].map((row) => {
    const [name, channelType, channels, blockBytes, format, type] = row;
    const sized = !UNSIZED.includes(row);
    const side = compressed.includes(name) ? '4' : '1';
    const [, width = name.includes('2BPP') ? '8' : side, height = side] = /(\d+)x(\d+)/.exec(name) ?? [];
    return {
      name: sized || type === 'UNSIGNED_BYTE' ? name : `${name}/${type}`,
      code: numberOf(name),
      format: numberOf(format),
      type: numberOf(type),
      sized,
      stored: storedAs(row),
      channelType,
      channels,
      blockWidth: Number(width),
      blockHeight: Number(height),
      blockBytes,
      srgb: name.includes('SRGB'),
      depth: name.startsWith('DEPTH'),
      stencil: name.includes('STENCIL'),
    };
  });
}
