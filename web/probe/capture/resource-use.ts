// Finds the resources that recorded commands touch. The probe needs only enough to know what to copy aside, and when.
import { interfaceOf } from '../../gpu/bare';
import type { Resource } from '../../gpu/regions';
import type { CommandLog } from './command-log';
import { creations, resources } from './objects';
import { videoFrameOf } from './video';

/** 'replace' writes all of a resource without reading it, so that what it held before does not matter. */
export type Access = 'read' | 'write' | 'replace';
export type Visit = (resource: Resource, access: Access) => void;

function resourceBehind(value: unknown): Resource | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (resources.get(value)) return value as Resource;
  if (interfaceOf(value) === 'GPUTextureView') return creations.get(value)?.self as GPUTexture | undefined;
  const { buffer, texture } = value as { buffer?: GPUBuffer; texture?: GPUTexture };
  return buffer ?? texture;
}

type PipelineDescriptor = Partial<GPURenderPipelineDescriptor & GPUComputePipelineDescriptor>;

/** Whether shaders can write through a binding of this layout. Where it cannot tell, they can. */
function mayWrite(layout: object, binding: number, isBuffer: boolean): boolean {
  const made = creations.get(layout);
  if (made?.name === 'createBindGroupLayout') {
    const { entries } = made.args[0] as { entries: GPUBindGroupLayoutEntry[] };
    const { buffer, storageTexture } = entries.find((entry) => entry.binding === binding) ?? {};
    return isBuffer ? buffer?.type === 'storage' : !!storageTexture && storageTexture.access !== 'read-only';
  }
  const pipeline = made?.self && (creations.get(made.self)?.args[0] as PipelineDescriptor | undefined);
  // A pipeline's own layout may also serve other pipelines, unless it is automatic.
  if (pipeline?.layout !== 'auto') return true;
  // Only these words, which have no aliases, let a shader write.
  const word = isBuffer ? 'read_write' : 'texture_storage';
  return [pipeline.compute?.module, pipeline.fragment?.module].some((module) => {
    const descriptor = module && (creations.get(module)?.args[0] as GPUShaderModuleDescriptor | undefined);
    return module && (descriptor?.code.includes(word) ?? true);
  });
}

function visitBindGroup(group: object, visit: Visit): void {
  const descriptor = creations.get(group)?.args[0] as GPUBindGroupDescriptor | undefined;
  if (!descriptor) return;
  for (const entry of descriptor.entries) {
    const creation = creations.get(entry.resource);
    if (creation?.name === 'importExternalTexture') void videoFrameOf(creation);
    const resource = resourceBehind(entry.resource);
    if (!resource) continue;
    const isBuffer = 'mapState' in resource;
    const isStorage =
      (resources.get(resource)?.usage ?? 0) & (isBuffer ? GPUBufferUsage.STORAGE : GPUTextureUsage.STORAGE_BINDING);
    visit(resource, isStorage && mayWrite(descriptor.layout, entry.binding, isBuffer) ? 'write' : 'read');
  }
}

function visitAttachment(view: unknown, cleared: boolean, visit: Visit): void {
  const texture = resourceBehind(view) as GPUTexture | undefined;
  if (!texture) return;
  const whole = cleared && texture.mipLevelCount === 1 && texture.depthOrArrayLayers === 1;
  visit(texture, whole ? 'replace' : 'write');
}

function visitRenderPass(pass: GPURenderPassDescriptor, visit: Visit): void {
  for (const colour of pass.colorAttachments) {
    visitAttachment(colour?.view, colour?.loadOp === 'clear', visit);
    visitAttachment(colour?.resolveTarget, true, visit);
  }
  const depth = pass.depthStencilAttachment;
  if (!depth) return;
  const kept =
    [depth.depthLoadOp, depth.stencilLoadOp].includes('load') || depth.depthReadOnly || depth.stencilReadOnly;
  visitAttachment(depth.view, !kept, visit);
}

/** Of a copy, clear or resolve, the last resource among the arguments is the one written. */
export const writesResource = (name: string): boolean => /^(copy|clear|resolve)/.test(name);

/** `walked` holds the bind groups and bundles that need no second look. */
export function visitCommands(commands: CommandLog | undefined, walked: Set<unknown>, visit: Visit): void {
  const isNew = (object: unknown): object is object => !!object && !walked.has(object) && !!walked.add(object);
  for (const use of commands?.uses ?? []) {
    const { name = '', args } = 'call' in use ? use.call : { args: [use.object] };
    const group = args.find((argument) => argument && interfaceOf(argument) === 'GPUBindGroup');
    if (group) {
      if (isNew(group)) visitBindGroup(group, visit);
    } else if (name === 'beginRenderPass') {
      visitRenderPass(args[0] as GPURenderPassDescriptor, visit);
    } else if (name === 'executeBundles') {
      for (const bundle of (args[0] as unknown[]).filter(isNew))
        visitCommands(creations.get(bundle)?.commands, walked, visit);
    } else {
      const used = args.map(resourceBehind).filter((resource) => resource !== undefined);
      const written = writesResource(name) ? used.length - 1 : -1;
      used.forEach((resource, index) => visit(resource, index === written ? 'write' : 'read'));
    }
  }
}
