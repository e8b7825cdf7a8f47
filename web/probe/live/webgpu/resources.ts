// Lists buffers and textures, and reads buffers back.
import { bare, errorOf, interfaceOf, submitCommands } from '../../../gpu/bare';
import { textureBytes } from '../../../gpu/regions';
import { hiddenField } from '../../core/hidden';
import { isUsage, readableBufferUsage, type Registry, type ResourceState } from '../../core/registry';
import { sum } from '../frame-record';
import type { BufferInfo, TextureInfo, WebGPUMemory } from '../results';
import type { Session } from '../session';
import { changed, nameOf } from './descriptors';
import type { Devices } from './devices';
import { checkBufferSize, checkFormat } from './faults';

export interface ResourceDetails {
  /** Absent for a buffer that is not listed. */
  id?: number;
  copyable?: boolean;
  mappedAtCreation?: boolean;
}

function usageNames(usage: number): string[] {
  return Object.entries(GPUBufferUsage).flatMap(([name, flag]) => (usage & flag ? [name] : []));
}

/** Copies move whole words. */
async function readBuffer(device: GPUDevice, buffer: GPUBuffer, offset: number, bytes: number): Promise<ArrayBuffer> {
  const size = bytes - (bytes % 4);
  let copy: GPUBuffer | undefined;
  const failure = await errorOf(device, () => {
    const made = (copy = bare(device).createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ }));
    submitCommands(device, (encoder) => encoder.copyBufferToBuffer(buffer, offset, made, 0, size));
  });
  try {
    if (!copy || failure !== undefined) throw new Error(failure);
    await bare(copy).mapAsync(GPUMapMode.READ);
    return bare(copy).getMappedRange().slice(0);
  } finally {
    if (copy) bare(copy).destroy();
  }
}

export class Resources {
  /** A view keeps its texture's memory anyway. */
  private readonly viewed = hiddenField<GPUTexture>();
  private adopting = false;

  constructor(
    private readonly session: Session,
    private readonly registry: Registry<ResourceDetails>,
    private readonly devices: Pick<Devices, 'newest' | 'stateOf'>,
  ) {}

  hook(): void {
    const { session, registry } = this;
    const { hooks } = session;
    registry.followDestruction(hooks);
    registry.hideAddedUsage(hooks, 'GPUBuffer');
    hooks.around('GPUDevice', 'createBuffer', this.createBuffer.bind(this));
    hooks.around('GPUDevice', 'createTexture', (device: GPUDevice, [descriptor]: [GPUTextureDescriptor?]) => {
      const supported = checkFormat(session, device, descriptor);
      return (texture: GPUTexture) => void (supported && this.addTexture(texture, device));
    });
    hooks.after('GPUTexture', 'createView', (texture: GPUTexture, _, view: object) => this.viewed.set(view, texture));
    hooks.after('GPUDevice', 'destroy', (device: GPUDevice) => {
      for (const [resource, state] of registry.list()) if (state.device === device) registry.retire(resource);
    });
  }

  /** Finds resources older than the probe as they are used. Only a page that has some pays for these hooks. */
  adoptOlderResources(): void {
    if (this.adopting) return;
    this.adopting = true;
    const { hooks } = this.session;
    const { devices } = this.registry;
    hooks.after('GPUQueue', 'writeBuffer', (queue: GPUQueue, [buffer]: [GPUBuffer]) => {
      this.adopt(buffer, devices.get(queue));
    });
    hooks.after('GPUQueue', 'writeTexture', (queue: GPUQueue, [{ texture }]: [GPUTexelCopyTextureInfo]) => {
      this.adopt(texture, devices.get(queue));
    });
    hooks.after('GPURenderPassEncoder', 'setIndexBuffer', (_, [buffer]: [GPUBuffer]) => this.adopt(buffer));
    hooks.after('GPURenderPassEncoder', 'setVertexBuffer', (_, [, buffer]: [number, GPUBuffer | null]) => {
      if (buffer) this.adopt(buffer);
    });
  }

  adopt(resource: GPUBuffer | GPUTexture, device?: GPUDevice): void {
    if (!this.adopting || this.registry.get(resource)) return;
    const owner = device ?? this.devices.newest;
    if (!owner) return;
    if ('format' in resource) return this.addTexture(resource, owner);
    const { usage } = resource;
    this.addBuffer(resource, { device: owner, usage, copyable: (usage & GPUBufferUsage.COPY_SRC) !== 0 });
  }

  /** Takes a view, or the texture itself. */
  textureOf(view: object): GPUTexture | undefined {
    return interfaceOf(view) === 'GPUTexture' ? (view as GPUTexture) : this.viewed.get(view);
  }

  idOf(buffer: GPUBuffer): number | undefined {
    return this.registry.get(buffer)?.id;
  }

  bufferInfo(): BufferInfo[] {
    return this.registry.list().flatMap(([buffer, { id = 0, usage, mappedAtCreation }]) => {
      if (!('mapState' in buffer)) return [];
      const { label, size, mapState } = buffer;
      return { id, label, size, usage, usageNames: usageNames(usage), mappedAtCreation, mapState };
    });
  }

  textureInfo(texture: GPUTexture): TextureInfo {
    const { label, format, width, height, depthOrArrayLayers, mipLevelCount, sampleCount } = texture;
    const [id, size] = [this.registry.get(texture)?.id ?? 0, textureBytes(texture)];
    return { id, label, format, width, height, depthOrArrayLayers, mipLevelCount, sampleCount, size };
  }

  memory(): WebGPUMemory {
    const buffers = this.bufferInfo();
    const textures = this.registry.list().flatMap(([each]) => ('format' in each ? this.textureInfo(each) : []));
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
    const found = this.registry
      .list()
      .findLast(([each, { id }]) => 'mapState' in each && [each, each.label, id].includes(wanted as string));
    if (found) return found[0] as GPUBuffer;
    const name = typeof wanted === 'object' ? 'given' : JSON.stringify(wanted);
    throw new Error(`framescope: the buffer ${name} is unknown or destroyed; getBufferInfo() lists the live ones`);
  }

  async read(buffer: GPUBuffer, offset = 0, size = buffer.size): Promise<ArrayBuffer> {
    const refuse = (reason: string): Error => new Error(`framescope: ${nameOf('Buffer', buffer.label)} ${reason}`);
    const record = this.registry.get(buffer) as ResourceState & ResourceDetails;
    if (buffer.mapState !== 'unmapped') throw refuse('is mapped; read it after unmap()');
    if (record.usage & GPUBufferUsage.MAP_READ)
      throw refuse('has MAP_READ, so it cannot be copied; use its mapAsync()');
    if (!record.copyable) throw refuse('is older than the probe and lacks COPY_SRC; call createProbe earlier');
    return readBuffer(record.device, buffer, offset, size);
  }

  private createBuffer(device: GPUDevice, args: [GPUBufferDescriptor]): ((buffer: GPUBuffer) => void) | undefined {
    const [descriptor] = args;
    this.devices.stateOf(device);
    if (!descriptor || !checkBufferSize(this.session, device, descriptor)) return undefined;
    const { usage, mappedAtCreation = false } = descriptor;
    if (!this.session.settings.trackBuffers || !isUsage(usage)) return undefined;
    args[0] = changed(descriptor, { usage: readableBufferUsage(usage) });
    const copyable = !(usage & GPUBufferUsage.MAP_READ);
    return (buffer) => this.addBuffer(buffer, { device, usage, copyable, mappedAtCreation });
  }

  private addBuffer(buffer: GPUBuffer, state: ResourceState & ResourceDetails): void {
    if (this.session.settings.trackBuffers)
      this.registry.set(buffer, { ...state, id: this.session.newId() }, buffer.size);
    else this.registry.setUnlisted(buffer, state);
  }

  private addTexture(texture: GPUTexture, device: GPUDevice): void {
    this.devices.stateOf(device);
    this.registry.set(texture, { device, usage: texture.usage, id: this.session.newId() }, textureBytes(texture));
  }
}
