// Remembers how each object was made, and makes buffers and textures readable without the page seeing it.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { limitsOf } from '../../gpu/adapter';
import type { Hooks } from '../core/hooks';
import { isUsage, readableBufferUsage } from '../core/registry';
import { post } from '../core/visit';
import { copyArguments } from './arguments';
import type { Controller } from './controller';
import { creations, resources, type Call } from './objects';
import { origins } from './origins';
import { TRANSIENT_ATTACHMENT } from './snapshots';
import { Unwatched } from './unwatched';
import { videoFrameOf } from './video';

const SMALL_BUFFER_BYTES = 64 << 10;

function readableTextureUsage({ usage, format, sampleCount = 1 }: GPUTextureDescriptor): number {
  if (usage & TRANSIENT_ATTACHMENT) return usage;
  const loadedByShader = sampleCount > 1 || schema.formats[format]?.depth;
  return usage | GPUTextureUsage.COPY_SRC | (loadedByShader ? GPUTextureUsage.TEXTURE_BINDING : 0);
}

const readableUsages: Record<string, ((descriptor: GPUTextureDescriptor) => number) | undefined> = {
  createBuffer: ({ usage }) => readableBufferUsage(usage),
  createTexture: readableTextureUsage,
};

export function remember(controller: Controller, call: Call): void {
  creations.set(call.result as object, call);
  controller.recording?.created(call);
}

function deviceMade(controller: Controller, device: GPUDevice): void {
  resources.devices.set(device.queue, device);
  const descriptor = { requiredFeatures: [...device.features], requiredLimits: limitsOf(device) };
  remember(controller, { name: 'requestDevice', self: undefined, args: [descriptor], result: device });
  controller.deviceMade(device);
  void device.lost.then(({ reason, message }) => {
    if (reason !== 'destroyed') controller.guard.run(() => post({ type: 'lost', message }));
  });
  device.addEventListener('uncapturederror', ({ error }) => {
    controller.guard.run(() => controller.held?.note(`the page had an error: ${error.message.trim()}`, false));
  });
}

/** As far as its descriptor shows. */
function isValidBuffer(size: number, usage: number, device: GPUDevice): boolean {
  const { MAP_READ, MAP_WRITE, COPY_SRC, COPY_DST, QUERY_RESOLVE } = GPUBufferUsage;
  if (usage & MAP_READ && usage & ~(MAP_READ | COPY_DST)) return false;
  if (usage & MAP_WRITE && usage & ~(MAP_WRITE | COPY_SRC)) return false;
  return usage > 0 && usage < QUERY_RESOLVE * 2 && size <= device.limits.maxBufferSize;
}

function bufferMade(device: GPUDevice, buffer: GPUBuffer, { usage, mappedAtCreation }: GPUBufferDescriptor): void {
  const { size } = buffer;
  const validSize = isValidBuffer(size, usage, device) ? size : undefined;
  const { STORAGE, MAP_READ, MAP_WRITE } = GPUBufferUsage;
  const plain = size <= SMALL_BUFFER_BYTES && !(usage & (STORAGE | MAP_READ | MAP_WRITE));
  const mappedRanges = mappedAtCreation ? [] : undefined;
  resources.set(buffer, { device, usage, validSize, plain, mappedRanges });
  Unwatched.set(buffer, plain && !mappedAtCreation);
}

function bindsNothingWatched(descriptor: unknown): boolean {
  const { entries } = descriptor as { entries: GPUBindGroupEntry[] };
  return entries.every(({ resource }) => Unwatched.has('buffer' in resource ? resource.buffer : resource));
}

function made(controller: Controller, call: Call): void {
  const { name, self, args, result } = call;
  if (name === 'requestDevice') return deviceMade(controller, result as GPUDevice);
  if (name === 'createBuffer') bufferMade(self as GPUDevice, result as GPUBuffer, args[0] as GPUBufferDescriptor);
  if (name === 'createTexture' || name === 'createQuerySet') {
    const { usage = 0 } = args[0] as Partial<GPUTextureDescriptor>;
    resources.set(result as GPUTexture, { device: self as GPUDevice, usage });
  }
  if (name === 'createSampler' || (name === 'createBindGroup' && bindsNothingWatched(args[0]))) {
    Unwatched.set(result as object, true);
  }
  remember(controller, call);
  if (name === 'importExternalTexture' && controller.recordsEncoders) void videoFrameOf(call);
}

function hookCreate(hooks: Hooks, controller: Controller, method: MethodSchema): void {
  const { owner, name } = method;
  const readableUsage = readableUsages[name];
  const isPlaced = /^create(Buffer|Texture|\w+Pipeline(Async)?)$/.test(name);
  hooks.around(owner, name, (self: object, args: unknown[], hook) => {
    const copy = copyArguments(method, args);
    const descriptor = copy[0] as GPUTextureDescriptor | undefined;
    if (readableUsage && descriptor && isUsage(descriptor.usage))
      args[0] = { ...descriptor, usage: readableUsage(descriptor) };
    const origin = isPlaced ? origins.ofCreation(hook, name, descriptor?.usage) : undefined;
    const record = (result: object): void => made(controller, { name, method, self, args: copy, result, origin });
    return (returned: object | Promise<object>) => {
      if (!('then' in returned)) return record(returned);
      controller.awaiting(returned);
      return hooks.guard.resolved(returned, record, name);
    };
  });
}

export function hookCreation(hooks: Hooks, controller: Controller): void {
  for (const method of schema.methods) {
    const { owner, name, role } = method;
    if (role === 'create' && owner !== 'GPUCanvasContext') hookCreate(hooks, controller, method);
    if (role === 'unsupported')
      hooks.around(owner, name, () => void controller.unsupportedCalls.add(`${owner}.${name}`));
  }
  resources.hideAddedUsage(hooks, 'GPUBuffer GPUTexture');
}
