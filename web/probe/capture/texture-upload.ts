// Turns what a page uploads to a texture into rows with nothing between them.
import { piecesOf, rowsOf, type TextureRegion } from '../../gpu/regions';
import { bytesOf, extentOf, originOf } from './arguments';

export function regionWritten(destination: GPUTexelCopyTextureInfo, size: unknown): TextureRegion {
  const { mipLevel = 0, aspect = 'all', origin } = destination;
  return { mipLevel, aspect, origin: originOf(origin), size: extentOf(size) };
}

/** The layout of a region's bytes once packed. */
export function packedLayout(texture: GPUTexture, { aspect, size }: TextureRegion): GPUTexelCopyBufferLayout {
  const rows = rowsOf(texture, aspect, size);
  return { bytesPerRow: rows.bytes, rowsPerImage: rows.count };
}

/** Copies only the bytes that the upload reads. Nothing if they are not all there, in which case it fails. */
export function packRows(
  texture: GPUTexture,
  { aspect, size }: TextureRegion,
  data: unknown,
  layout: GPUTexelCopyBufferLayout,
): Uint8Array | undefined {
  const source = bytesOf(data);
  const rows = rowsOf(texture, aspect, size);
  if (!(rows.bytes * rows.count * size[2] <= source.length)) return undefined;
  const { offset = 0, bytesPerRow = rows.bytes, rowsPerImage = rows.count } = layout;
  const packed = new Uint8Array(rows.bytes * rows.count * size[2]);
  for (let layer = 0; layer < size[2]; layer++) {
    for (let row = 0; row < rows.count; row++) {
      const start = offset + (layer * rowsPerImage + row) * bytesPerRow;
      packed.set(source.subarray(start, start + rows.bytes), (layer * rows.count + row) * rows.bytes);
    }
  }
  return packed;
}

export function partsOf(texture: GPUTexture, region: TextureRegion): [GPUTexture, TextureRegion][] {
  const fits = region.size[0] <= texture.width && region.size[1] <= texture.height && region.size[2] <= 1;
  return fits ? [...piecesOf(texture, region)].map((piece) => [texture, piece]) : [];
}
