// Finds the resources that recorded commands touch. The probe needs only enough to know what to copy aside, and when.
import { interfaceOf } from '../../gpu/bare';
import type { Resource } from '../../gpu/regions';
import { creations, resources, type Call } from './objects';
import { videoFrameOf } from './video';

/** 'replace' writes all of a resource without reading it, so that what it held before does not matter. */
export type Access = 'read' | 'write' | 'replace';
export type Visit = (resource: Resource, access: Access) => void;

function resourceBehind(value: unknown): Resource | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (resources.has(value)) return value as Resource;
  if (interfaceOf(value) === 'GPUTextureView') return creations.get(value)?.self as GPUTexture | undefined;
  const { buffer, texture } = value as { buffer?: GPUBuffer; texture?: GPUTexture };
  return buffer ?? texture;
}

function visitBindGroup(group: object, visit: Visit): void {
  const descriptor = creations.get(group)?.args[0] as { entries: GPUBindGroupEntry[] } | undefined;
  for (const entry of descriptor?.entries ?? []) {
    const creation = creations.get(entry.resource);
    if (creation?.name === 'importExternalTexture') void videoFrameOf(creation);
    const resource = resourceBehind(entry.resource);
    if (!resource) continue;
    const storage = 'mapState' in resource ? GPUBufferUsage.STORAGE : GPUTextureUsage.STORAGE_BINDING;
    visit(resource, (resources.get(resource)?.usage ?? 0) & storage ? 'write' : 'read');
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

/** `walked` holds the bind groups and bundles that need no second look. */
export function visitCommands(commands: readonly Call[], walked: Set<unknown>, visit: Visit): void {
  const isNew = (object: unknown): object is object => !!object && !walked.has(object) && !!walked.add(object);
  for (const { name, args } of commands) {
    if (name === 'setBindGroup') {
      if (isNew(args[1])) visitBindGroup(args[1], visit);
    } else if (name === 'beginRenderPass') {
      visitRenderPass(args[0] as GPURenderPassDescriptor, visit);
    } else if (name === 'executeBundles') {
      for (const bundle of (args[0] as unknown[]).filter(isNew)) {
        visitCommands(creations.get(bundle)?.commands ?? [], walked, visit);
      }
    } else {
      // Of a copy, clear or resolve, the last resource among the arguments is the one written.
      const writes = /^(copy|clear|resolve)/.test(name);
      const used = args.map(resourceBehind).filter((resource) => resource !== undefined);
      used.forEach((resource, index) => visit(resource, writes && index === used.length - 1 ? 'write' : 'read'));
    }
  }
}
