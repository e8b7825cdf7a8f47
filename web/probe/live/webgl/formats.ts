// WebGL's texture formats: their names and sizes.

const unsizedChannels: Record<string, number> = {
  ALPHA: 1,
  LUMINANCE: 1,
  LUMINANCE_ALPHA: 2,
  DEPTH_COMPONENT: 1,
  DEPTH_STENCIL: 1,
  RGB: 3,
  RGBA: 4,
  SRGB: 3,
  SRGB_ALPHA: 4,
};

/** An unsized format with one of these types is really a sized one. */
const packedTypes: Record<number, string> = {
  0x8363: 'RGB565',
  0x8033: 'RGBA4',
  0x8034: 'RGB5_A1',
  0x84fa: 'DEPTH24_STENCIL8',
};
const FLOAT = 0x1406;
/** Unsigned short, unsigned int, float, and half float under both of its numbers. */
const typeBytes: Record<number, number> = { 0x1403: 2, 0x1405: 4, 0x1406: 4, 0x140b: 2, 0x8d61: 2 };

/** Sized formats whose names do not follow the pattern of RGBA16F. */
const irregularBytes: Record<string, number> = {
  RGB565: 2,
  RGBA4: 2,
  RGB5_A1: 2,
  RGB9_E5: 4,
  RGB10_A2: 4,
  RGB10_A2UI: 4,
  R11F_G11F_B10F: 4,
  SRGB8_ALPHA8: 4,
  STENCIL_INDEX8: 1,
  DEPTH_COMPONENT16: 2,
  DEPTH32F_STENCIL8: 5,
};

/** Formats that only extensions name: first number, last number, name, and bits a texel. */
const extensionFormats: [number, number, string, number][] = [
  [0x83f0, 0x83f1, 'S3TC', 4],
  [0x83f2, 0x83f3, 'S3TC', 8],
  [0x8c4c, 0x8c4d, 'S3TC', 4],
  [0x8c4e, 0x8c4f, 'S3TC', 8],
  [0x8dbb, 0x8dbc, 'RGTC', 4],
  [0x8dbd, 0x8dbe, 'RGTC', 8],
  [0x8e8c, 0x8e8f, 'BPTC', 8],
  [0x8d64, 0x8d64, 'ETC1', 4],
  [0x9270, 0x9271, 'ETC2', 4],
  [0x9272, 0x9273, 'ETC2', 8],
  [0x9274, 0x9277, 'ETC2', 4],
  [0x9278, 0x9279, 'ETC2', 8],
  [0x8c00, 0x8c03, 'PVRTC', 4],
  [0x8c42, 0x8c42, 'SRGB_ALPHA', 32],
  [0x822a, 0x822a, 'R16', 16],
  [0x822c, 0x822c, 'RG16', 32],
  [0x8054, 0x8054, 'RGB16', 48],
  [0x805b, 0x805b, 'RGBA16', 64],
  [0x8f98, 0x8f98, 'R16_SNORM', 16],
  [0x8f99, 0x8f99, 'RG16_SNORM', 32],
  [0x8f9a, 0x8f9a, 'RGB16_SNORM', 48],
  [0x8f9b, 0x8f9b, 'RGBA16_SNORM', 64],
];
const ASTC_STARTS = [0x93b0, 0x93d0];
const ASTC_BLOCK_TEXELS = [16, 20, 25, 30, 36, 40, 48, 64, 50, 60, 80, 100, 120, 144];

const FORMAT_NAME = /^(S?R(G|GB|GBA)?\d.*|S?RGBA?|ALPHA|LUMINANCE.*|DEPTH(_COMPONENT.*|_STENCIL|\d.*)|STENCIL_INDEX8)$/;
let names: Map<unknown, string> | undefined;

function constantName(constants: object, format: number): string | undefined {
  names ??= new Map(
    Object.entries(constants).flatMap(([name, value]) => (FORMAT_NAME.test(name) ? [[value, name]] : [])),
  );
  return names.get(format);
}

/** `constants` has WebGL's, by name. */
export function describeFormat(constants: object, format: number, type = 0): { name: string; texelBytes: number } {
  const astc = ASTC_STARTS.map((start) => ASTC_BLOCK_TEXELS[format - start]).find(Boolean);
  if (astc) return { name: 'ASTC', texelBytes: 16 / astc };
  const extension = extensionFormats.find(([first, last]) => format >= first && format <= last);
  if (extension) return { name: extension[2], texelBytes: extension[3] / 8 };
  let name = constantName(constants, format) ?? `0x${format.toString(16)}`;
  if (name in unsizedChannels) name = packedTypes[type] ?? name;
  if (name === 'RGBA' && type === FLOAT) name = 'RGBA32F';
  const channels = unsizedChannels[name];
  if (channels) return { name, texelBytes: name === 'DEPTH_STENCIL' ? 4 : channels * (typeBytes[type] ?? 1) };
  const [, letters, bits] = /^S?([RGBA]+)(\d+)/.exec(name) ?? [];
  return { name, texelBytes: irregularBytes[name] ?? (letters ? (letters.length * Number(bits)) / 8 : 4) };
}
