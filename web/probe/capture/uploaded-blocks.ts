// On a GPU with only compatibility mode, nothing can copy out of a compressed texture. So what goes in is kept.
import schema from 'generated:webgpu';
import { formatOf, levelSize, regionsOf, rowsOf, type Resource, type TextureRegion } from '../../gpu/regions';
import type { Hooks } from '../core/hooks';
import { bytesOf, copyArguments, methodNamed } from './arguments';
import type { Snapshot } from './deferred';
import { regionWritten } from './texture-upload';

type Upload = [GPUTexelCopyTextureInfo, unknown, GPUTexelCopyBufferLayout, unknown];

/** The packed blocks of each mip level. */
const levels = new WeakMap<GPUTexture, Uint8Array[]>();
/** Those that the GPU has filled from a buffer, with bytes that no hook saw. */
const filledUnseen = new WeakSet<object>();

function isKept(resource: unknown): resource is GPUTexture {
  const texture = resource as GPUTexture | undefined;
  // Only compatibility mode gives a texture this attribute.
  if (!texture?.textureBindingViewDimension || filledUnseen.has(texture)) return false;
  return (schema.formats[texture.format]?.blockWidth ?? 1) > 1;
}

function blocksOf(texture: GPUTexture, mipLevel: number): Uint8Array {
  const kept = levels.get(texture) ?? [];
  levels.set(texture, kept);
  const size = levelSize(texture, mipLevel);
  const rows = rowsOf(texture, 'all', size);
  return (kept[mipLevel] ??= new Uint8Array(rows.bytes * rows.count * size[2]));
}

/** Where a row of the region begins among its level's blocks. */
function offsetOf(texture: GPUTexture, { mipLevel, origin }: TextureRegion, layer: number, row: number): number {
  const level = rowsOf(texture, 'all', levelSize(texture, mipLevel));
  const before = rowsOf(texture, 'all', origin);
  return ((origin[2] + layer) * level.count + before.count + row) * level.bytes + before.bytes;
}

function isWholeBlocksInside(texture: GPUTexture, { mipLevel, origin, size }: TextureRegion): boolean {
  const { blockWidth, blockHeight } = formatOf(texture);
  const level = levelSize(texture, mipLevel);
  const fits = (axis: 0 | 1 | 2, block: number): boolean =>
    origin[axis] % block === 0 && size[axis] % block === 0 && origin[axis] + size[axis] <= level[axis];
  return mipLevel < texture.mipLevelCount && fits(0, blockWidth) && fits(1, blockHeight) && fits(2, 1);
}

function keep([destination, data, layout, size]: Upload): void {
  const { texture } = destination;
  const [region, source] = [regionWritten(destination, size), bytesOf(data)];
  const rows = rowsOf(texture, 'all', region.size);
  const { offset = 0, bytesPerRow = rows.bytes, rowsPerImage = rows.count } = layout;
  const startOf = (layer: number, row: number): number => offset + (layer * rowsPerImage + row) * bytesPerRow;
  const enough = bytesPerRow >= rows.bytes && startOf(region.size[2] - 1, rows.count - 1) + rows.bytes <= source.length;
  // An upload that fails validation changes nothing.
  if (!enough || !isWholeBlocksInside(texture, region) || !(texture.usage & GPUTextureUsage.COPY_DST)) return;
  const blocks = blocksOf(texture, region.mipLevel);
  for (let layer = 0; layer < region.size[2]; layer++) {
    for (let row = 0; row < rows.count; row++) {
      const start = startOf(layer, row);
      blocks.set(source.subarray(start, start + rows.bytes), offsetOf(texture, region, layer, row));
    }
  }
}

/** What the resource holds now, if it is such a texture. */
export function uploadedBlocks(resource: Resource): Snapshot | undefined {
  if (!isKept(resource)) return undefined;
  return (regionsOf(resource) as TextureRegion[]).map((region) => {
    const rows = rowsOf(resource, 'all', region.size);
    const start = offsetOf(resource, region, 0, 0);
    const bytes = blocksOf(resource, region.mipLevel).slice(start, start + rows.bytes * rows.count);
    return { region, bytes: async (use) => use(bytes) };
  });
}

/** Set these beneath the hooks that record, which take a texture's contents before its upload. */
export function hookUploadedBlocks(hooks: Hooks): void {
  const method = methodNamed('writeTexture');
  hooks.around('GPUQueue', 'writeTexture', (_, args: Upload) => {
    if (!isKept(args[0].texture)) return undefined;
    const copy = copyArguments(method, args);
    return () => keep(copy as Upload);
  });
  hooks.after('GPUCommandEncoder', 'copyBufferToTexture', (_, [, { texture }]: [unknown, GPUTexelCopyTextureInfo]) => {
    if (isKept(texture)) filledUnseen.add(texture);
  });
}
