// Lists buffers and textures, and reads buffers back.
import schema from 'generated:webgpu';
import { interfaceOf } from '../../../gpu/bare';
import { Readback } from '../../../gpu/readback';
import { levelSize, piecesOfBuffer } from '../../../gpu/regions';
import { isUsage, readableBufferUsage } from '../../device-facts';
import { hiddenField } from '../../hidden';
import { sum } from '../frame-record';
import type { BufferInfo, TextureInfo, WebGPUMemory } from '../results';
import type { Session } from '../session';
import { Tracked } from '../../tracked';
import { changed, nameOf } from './descriptors';
import type { Devices } from './devices';
import { checkBufferSize, checkFormat } from './faults';

interface BufferRecord {
  id: number;
  /** As the page asked for it, without the flag that we add. */
  usage: number;
  copyable: boolean;
  mappedAtCreation?: boolean;
}

function textureBytes(texture: GPUTexture): number {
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

function usageNames(usage: number): string[] {
  return Object.entries(GPUBufferUsage).flatMap(([name, flag]) => (usage & flag ? [name] : []));
}

export class Resources {
  private readonly buffers = new Tracked<GPUBuffer, BufferRecord>();
  private readonly textures = new Tracked<GPUTexture, { id: number }>();
  private readonly owners = hiddenField<GPUDevice>();
  /** A view keeps its texture's memory anyway. */
  private readonly viewed = hiddenField<GPUTexture>();
  private adopting = false;

  constructor(
    private readonly session: Session,
    private readonly devices: Devices,
  ) {}

  get bytes(): number {
    return this.buffers.bytes + this.textures.bytes;
  }

  hook(): void {
    const { session, buffers, textures } = this;
    session.around('GPUDevice', 'createBuffer', (device: GPUDevice, args: [GPUBufferDescriptor]) =>
      this.createBuffer(device, args),
    );
    session.wrapGetter('GPUBuffer', 'usage', (inner) => {
      return function (this: GPUBuffer): unknown {
        return buffers.get(this)?.usage ?? inner.call(this);
      };
    });
    session.around('GPUDevice', 'createTexture', (device: GPUDevice, [descriptor]: [GPUTextureDescriptor?]) => {
      const supported = checkFormat(session, device, descriptor);
      return (texture: GPUTexture) => void (supported && this.addTexture(texture, device));
    });
    session.after('GPUTexture', 'createView', (texture: GPUTexture, _, view: object) => this.viewed.set(view, texture));
    session.after('GPUBuffer', 'destroy', (buffer: GPUBuffer) => buffers.retire(buffer));
    session.after('GPUTexture', 'destroy', (texture: GPUTexture) => textures.retire(texture));
    session.after('GPUDevice', 'destroy', (device: GPUDevice) => {
      for (const [buffer] of buffers.list()) if (this.owners.get(buffer) === device) buffers.retire(buffer);
      for (const [texture] of textures.list()) if (this.owners.get(texture) === device) textures.retire(texture);
    });
  }

  /** Finds resources older than the probe as they are used. Only a page that has some pays for these hooks. */
  adoptOlderResources(): void {
    if (this.adopting) return;
    this.adopting = true;
    const { session, devices } = this;
    session.after('GPUQueue', 'writeBuffer', (queue: GPUQueue, [buffer]: [GPUBuffer]) => {
      this.adopt(buffer, devices.ofQueue(queue));
    });
    session.after('GPUQueue', 'writeTexture', (queue: GPUQueue, [{ texture }]: [GPUTexelCopyTextureInfo]) => {
      this.adopt(texture, devices.ofQueue(queue));
    });
    session.after('GPURenderPassEncoder', 'setIndexBuffer', (_, [buffer]: [GPUBuffer]) => this.adopt(buffer));
    session.after('GPURenderPassEncoder', 'setVertexBuffer', (_, [, buffer]: [number, GPUBuffer | null]) => {
      if (buffer) this.adopt(buffer);
    });
  }

  adopt(resource: GPUBuffer | GPUTexture, device?: GPUDevice): void {
    if (!this.adopting || this.owners.has(resource)) return;
    const owner = device ?? this.devices.newest;
    if (!owner) return;
    if ('format' in resource) return this.addTexture(resource, owner);
    const { usage } = resource;
    this.addBuffer(resource, owner, { usage, copyable: (usage & GPUBufferUsage.COPY_SRC) !== 0 });
  }

  /** Takes a view, or the texture itself. */
  textureOf(view: object): GPUTexture | undefined {
    return interfaceOf(view) === 'GPUTexture' ? (view as GPUTexture) : this.viewed.get(view);
  }

  idOf(buffer: GPUBuffer): number | undefined {
    return this.buffers.get(buffer)?.id;
  }

  bufferInfo(): BufferInfo[] {
    return this.buffers.list().map(([{ label, size, mapState }, { id, usage, mappedAtCreation }]) => {
      return { id, label, size, usage, usageNames: usageNames(usage), mappedAtCreation, mapState };
    });
  }

  textureInfo(texture: GPUTexture): TextureInfo {
    const { label, format, width, height, depthOrArrayLayers, mipLevelCount, sampleCount } = texture;
    const id = this.textures.get(texture)?.id ?? 0;
    return {
      id,
      label,
      format,
      width,
      height,
      depthOrArrayLayers,
      mipLevelCount,
      sampleCount,
      size: textureBytes(texture),
    };
  }

  memory(): WebGPUMemory {
    const buffers = this.bufferInfo();
    const textures = this.textures.list().map(([texture]) => this.textureInfo(texture));
    return {
      totalBufferMemory: sum(buffers.map(({ size }) => size)),
      totalTextureMemory: sum(textures.map(({ size }) => size)),
      bufferCount: buffers.length,
      textureCount: textures.length,
      largestBuffer: buffers.reduce<BufferInfo | undefined>((a, b) => (a && a.size >= b.size ? a : b), undefined),
      buffers,
      textures,
    };
  }

  find(wanted: string | number | object): GPUBuffer {
    if (typeof wanted === 'object' && interfaceOf(wanted) === 'GPUBuffer') this.adopt(wanted as GPUBuffer);
    const found = this.buffers
      .list()
      .findLast(([buffer, { id }]) => [buffer, buffer.label, id].includes(wanted as string));
    if (found) return found[0];
    const name = typeof wanted === 'object' ? 'given' : JSON.stringify(wanted);
    throw new Error(`framescope: the buffer ${name} is unknown or destroyed; getBufferInfo() lists the live ones`);
  }

  async read(buffer: GPUBuffer, offset = 0, size = buffer.size): Promise<ArrayBuffer> {
    const refuse = (reason: string): Error => new Error(`framescope: ${nameOf('Buffer', buffer.label)} ${reason}`);
    const record = this.buffers.get(buffer) as BufferRecord;
    if (buffer.mapState !== 'unmapped') throw refuse('is mapped; read it after unmap()');
    if (record.usage & GPUBufferUsage.MAP_READ)
      throw refuse('has MAP_READ, so it cannot be copied; use its mapAsync()');
    if (!record.copyable) throw refuse('is older than the probe and lacks COPY_SRC; call createProbe earlier');
    const readback = new Readback(this.owners.get(buffer) as GPUDevice, 0);
    try {
      const pieces = [...piecesOfBuffer(size)];
      const pending = readback.read(pieces.map((piece) => [buffer, { ...piece, offset: offset + piece.offset }]));
      const bytes = new Uint8Array(size - (size % 4));
      for (const [index, fetch] of pending.entries()) await fetch((piece) => bytes.set(piece, pieces[index]?.offset));
      return bytes.buffer;
    } finally {
      readback.release();
    }
  }

  dispose(): void {
    this.buffers.clear();
    this.textures.clear();
  }

  private createBuffer(device: GPUDevice, args: [GPUBufferDescriptor]): ((buffer: GPUBuffer) => void) | undefined {
    const [descriptor] = args;
    this.devices.stateOf(device);
    if (!descriptor || !checkBufferSize(this.session, device, descriptor)) return undefined;
    const { usage, mappedAtCreation = false } = descriptor;
    if (!this.session.settings.trackBuffers || !isUsage(usage)) return undefined;
    args[0] = changed(descriptor, { usage: readableBufferUsage(usage) });
    const copyable = !(usage & GPUBufferUsage.MAP_READ);
    return (buffer) => this.addBuffer(buffer, device, { usage, copyable, mappedAtCreation });
  }

  private addBuffer(buffer: GPUBuffer, device: GPUDevice, record: Omit<BufferRecord, 'id'>): void {
    this.owners.set(buffer, device);
    if (this.session.settings.trackBuffers)
      this.buffers.set(buffer, { ...record, id: this.session.newId() }, buffer.size);
  }

  private addTexture(texture: GPUTexture, device: GPUDevice): void {
    this.devices.stateOf(device);
    this.owners.set(texture, device);
    this.textures.set(texture, { id: this.session.newId() }, textureBytes(texture));
  }
}
