// Encodes the commands that copy a region of any kind of resource into a buffer.
import { bare, interfaceOf } from './bare';
import { loadSamples } from './load-samples';
import { levelSize, needsShader, rowsOf } from './regions';
import type { BufferRegion, Region, Resource, TextureRegion } from './regions';

/** How a region's bytes lie in the buffer, from an offset that is a multiple of `alignment`. */
export interface Layout {
  rowBytes: number;
  stride: number;
  rows: number;
  alignment: number;
}

export interface Place {
  buffer: GPUBuffer;
  offset: number;
}

export const aligned = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

export class ReadEncoder {
  /** To destroy once the commands have been submitted. */
  readonly scratch: (GPUBuffer | GPUTexture)[] = [];

  /** `reserve` is asked once for each region. */
  constructor(
    private readonly device: GPUDevice,
    private readonly encoder: GPUCommandEncoder,
    private readonly reserve: (layout: Layout) => Place,
  ) {}

  read(resource: Resource, region: Region): void {
    if ('mipLevel' in region) return this.readTexture(resource as GPUTexture, region);
    if (interfaceOf(resource) === 'GPUBuffer') return this.readBuffer(resource as GPUBuffer, region);
    const resolved = this.scratchBuffer(region.size, GPUBufferUsage.QUERY_RESOLVE);
    this.encoder.resolveQuerySet(resource as GPUQuerySet, region.offset / 8, region.size / 8, resolved, 0);
    this.readBuffer(resolved, { offset: 0, size: region.size });
  }

  private readBuffer(buffer: GPUBuffer, { offset, size }: BufferRegion): void {
    const to = this.reserve({ rowBytes: size, stride: size, rows: 1, alignment: 4 });
    this.encoder.copyBufferToBuffer(buffer, offset, to.buffer, to.offset, size);
  }

  private readTexture(texture: GPUTexture, region: TextureRegion): void {
    const { encoder } = this;
    const { mipLevel, aspect, origin, size } = region;
    const { bytes: rowBytes, count: rows } = rowsOf(texture, aspect, size);
    if (needsShader(texture, aspect)) {
      const loaded = this.scratchBuffer(rowBytes * rows, GPUBufferUsage.STORAGE);
      loadSamples(this.device, encoder, ...this.bindable(texture, region), loaded);
      return this.readBuffer(loaded, { offset: 0, size: loaded.size });
    }
    const stride = aligned(rowBytes, 256);
    const to = this.reserve({ rowBytes, stride, rows, alignment: 512 });
    if (!texture.format.startsWith('depth') && texture.format !== 'stencil8') {
      return encoder.copyTextureToBuffer({ texture, mipLevel, aspect, origin }, { ...to, bytesPerRow: stride }, size);
    }
    // Such a copy must cover the whole layer, so the layer goes to a buffer and the wanted rows are taken from there.
    const [width, height] = levelSize(texture, mipLevel);
    const layer = this.scratchBuffer(stride * height, GPUBufferUsage.COPY_DST);
    const source = { texture, mipLevel, aspect, origin: [0, 0, origin[2]] };
    encoder.copyTextureToBuffer(source, { buffer: layer, bytesPerRow: stride }, [width, height]);
    encoder.copyBufferToBuffer(layer, origin[1] * stride, to.buffer, to.offset, rows * stride);
  }

  /** In compatibility mode a shader cannot have one layer of several, so it gets a copy of that layer. */
  private bindable(texture: GPUTexture, region: TextureRegion): [GPUTexture, TextureRegion] {
    if ((texture.textureBindingViewDimension ?? '2d') === '2d') return [texture, region];
    const { mipLevel, origin } = region;
    const size = levelSize(texture, mipLevel).slice(0, 2);
    const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.TEXTURE_BINDING;
    const layer = bare(this.device).createTexture({ size, format: texture.format, usage });
    this.scratch.push(layer);
    this.encoder.copyTextureToTexture({ texture, mipLevel, origin: [0, 0, origin[2]] }, { texture: layer }, size);
    return [layer, { ...region, mipLevel: 0, origin: [origin[0], origin[1], 0] }];
  }

  private scratchBuffer(size: number, usage: number): GPUBuffer {
    const buffer = bare(this.device).createBuffer({ size, usage: usage | GPUBufferUsage.COPY_SRC });
    this.scratch.push(buffer);
    return buffer;
  }
}
