// Parts of buffers and textures, and the layout of their bytes. docs/file-format.md defines both.
import schema from 'generated:webgpu';
import type { FormatSchema } from '../../api/schema';

/** Resources travel in pieces of at most this size, so that no process holds a large one whole. */
export const PIECE_BYTES = 4 << 20;

export type Triple = [number, number, number];

export interface BufferRegion {
  offset: number;
  size: number;
}

export interface TextureRegion {
  mipLevel: number;
  aspect: GPUTextureAspect;
  origin: Triple;
  size: Triple;
}

export type Region = BufferRegion | TextureRegion;
export type Resource = GPUBuffer | GPUTexture | GPUQuerySet;

export function formatOf(texture: GPUTexture): FormatSchema {
  const format = schema.formats[texture.format];
  if (!format) throw new Error(`framescope does not know the texture format ${texture.format}`);
  return format;
}

function isStencil(texture: GPUTexture, aspect: GPUTextureAspect): boolean {
  return aspect === 'stencil-only' || texture.format === 'stencil8';
}

/** Whether copies cannot go both ways, so that the aspect is stored as a shader loads it, 32 bits a channel. */
export function needsShader(texture: GPUTexture, aspect: GPUTextureAspect): boolean {
  if (texture.sampleCount > 1) return true;
  return formatOf(texture).depth && !isStencil(texture, aspect) && texture.format !== 'depth16unorm';
}

/** Of a mip level, in texels, rounded up to whole blocks. */
export function levelSize(texture: GPUTexture, mipLevel: number): Triple {
  const { blockWidth, blockHeight } = formatOf(texture);
  const shrunk = (length: number, block: number): number => Math.ceil(Math.max(1, length >> mipLevel) / block) * block;
  const layers = texture.dimension === '3d' ? shrunk(texture.depthOrArrayLayers, 1) : texture.depthOrArrayLayers;
  return [shrunk(texture.width, blockWidth), shrunk(texture.height, blockHeight), layers];
}

/** The bytes in one row of blocks, and the rows in one layer. */
export function rowsOf(texture: GPUTexture, aspect: GPUTextureAspect, size: Triple): { bytes: number; count: number } {
  const format = formatOf(texture);
  let blockBytes = isStencil(texture, aspect) ? 1 : format.blockBytes;
  if (needsShader(texture, aspect)) blockBytes = texture.sampleCount * (format.depth || format.stencil ? 4 : 16);
  return { bytes: Math.ceil(size[0] / format.blockWidth) * blockBytes, count: Math.ceil(size[1] / format.blockHeight) };
}

export function regionsOf(resource: Resource): Region[] {
  if ('format' in resource) return [...piecesOfTexture(resource)];
  return [...piecesOfBuffer('count' in resource ? resource.count * 8 : resource.size)];
}

export function bytesIn(resource: Resource, region: Region): number {
  if (!('mipLevel' in region)) return region.size;
  const { bytes, count } = rowsOf(resource as GPUTexture, region.aspect, region.size);
  return bytes * count * region.size[2];
}

/** Cuts a region into pieces whose bytes, joined, are the region's. */
export function* piecesOf(texture: GPUTexture, region: TextureRegion): Generator<TextureRegion> {
  const [x, y, z] = region.origin;
  const [width, height, layers] = region.size;
  const rows = rowsOf(texture, region.aspect, region.size);
  const bandHeight = Math.max(1, Math.floor(PIECE_BYTES / rows.bytes)) * formatOf(texture).blockHeight;
  for (let layer = 0; layer < layers; layer++) {
    for (let top = 0; top < height; top += bandHeight) {
      yield { ...region, origin: [x, y + top, z + layer], size: [width, Math.min(bandHeight, height - top), 1] };
    }
  }
}

function* piecesOfTexture(texture: GPUTexture): Generator<TextureRegion> {
  const { depth, stencil } = formatOf(texture);
  const aspects: GPUTextureAspect[] = depth || stencil ? [] : ['all'];
  if (depth) aspects.push('depth-only');
  if (stencil) aspects.push('stencil-only');
  for (let mipLevel = 0; mipLevel < texture.mipLevelCount; mipLevel++) {
    const size = levelSize(texture, mipLevel);
    for (const aspect of aspects) yield* piecesOf(texture, { mipLevel, aspect, origin: [0, 0, 0], size });
  }
}

export function* piecesOfBuffer(bytes: number): Generator<BufferRegion> {
  // Copies move whole words.
  const end = bytes - (bytes % 4);
  for (let offset = 0; offset < end; offset += PIECE_BYTES) yield { offset, size: Math.min(PIECE_BYTES, end - offset) };
}

/** What it takes in memory, without the driver's padding. */
export function textureBytes(texture: GPUTexture): number {
  const format = schema.formats[texture.format];
  if (!format) return 0;
  const blockBytes = format.blockBytes + (texture.format === 'depth32float-stencil8' ? 1 : 0);
  let blocks = 0;
  for (let level = 0; level < Math.min(texture.mipLevelCount, 32); level++) {
    const [width, height, layers] = levelSize(texture, level);
    blocks += (width / format.blockWidth) * (height / format.blockHeight) * layers;
  }
  return blocks * blockBytes * texture.sampleCount;
}
