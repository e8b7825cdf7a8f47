// What the IDL cannot say. The build fails on a method that has no role here.
import type { Role } from './schema';

/** Methods that Chromium has and the published IDL does not spell out. */
export const extraIdl = `
  interface mixin GPUTimestampCommands { undefined writeTimestamp(GPUQuerySet querySet, GPUSize32 queryIndex); };
  GPUCommandEncoder includes GPUTimestampCommands;
  GPUComputePassEncoder includes GPUTimestampCommands;
  GPURenderPassEncoder includes GPUTimestampCommands;

  partial interface GPURenderPassEncoder {
    undefined multiDrawIndirect(GPUBuffer indirectBuffer, GPUSize64 indirectOffset, GPUSize32 maxDrawCount,
                                optional GPUBuffer drawCountBuffer, optional GPUSize64 drawCountBufferOffset);
    undefined multiDrawIndexedIndirect(GPUBuffer indirectBuffer, GPUSize64 indirectOffset, GPUSize32 maxDrawCount,
                                       optional GPUBuffer drawCountBuffer, optional GPUSize64 drawCountBufferOffset);
  };

  partial interface GPUSupportedFeatures {
    undefined entries(); undefined forEach(); undefined has(); undefined keys(); undefined values();
  };

  partial interface GPUDevice { GPUResourceTable createResourceTable(); };
  partial interface GPUComputePassEncoder { undefined setResourceTable(); };
  interface GPUResourceTable { undefined destroy(); undefined insert(); undefined remove(); undefined update(); };
`;

/** What stored descriptors have beyond the API's own, as docs/file-format.md says. Only C++ reads this. */
export const storedIdl = `
  partial dictionary GPUBufferDescriptor { boolean internal = false; };
  partial dictionary GPUTextureDescriptor { GPUCanvasConfiguration canvas; };
  dictionary BufferRegion { GPUSize64 offset = 0; GPUSize64 size; };
  // Either kind, for code that serves draws and dispatches alike.
  dictionary Pipeline : GPURenderPipelineDescriptor { GPUProgrammableStage compute; };
  enum PredefinedColorSpace { "srgb", "display-p3" };
`;

/** The C++ types that read a list and a dictionary alike. */
export const ownTypes: Record<string, string> = { GPUExtent3D: 'Extent', GPUOrigin3D: 'Origin' };

/** By method name, or by "Interface.*" for all of an interface. docs/file-format.md defines the steps. */
export const roles: Record<Role, string> = {
  create: `requestDevice createBuffer createTexture createView createSampler importExternalTexture createQuerySet
    createBindGroupLayout createPipelineLayout createBindGroup createShaderModule getBindGroupLayout getCurrentTexture
    createComputePipeline createRenderPipeline createComputePipelineAsync createRenderPipelineAsync`,
  encode: `createCommandEncoder createRenderBundleEncoder
    GPUCommandEncoder.* GPUComputePassEncoder.* GPURenderPassEncoder.* GPURenderBundleEncoder.*`,
  queue: 'submit writeBuffer writeTexture copyExternalImageToTexture',
  lifetime: 'destroy getMappedRange unmap mapAsync configure getConfiguration',
  inert: `requestAdapter getPreferredCanvasFormat getCompilationInfo onSubmittedWorkDone pushErrorScope popErrorScope
    unconfigure GPUSupportedFeatures.*`,
  unsupported: 'createResourceTable setResourceTable insert remove update',
  step: 'contents writeMapped endFrame read',
};

/** Which argument is a typed array or buffer that the next two arguments cut down. */
export const slicedArguments: Record<string, number> = { writeBuffer: 2, setImmediates: 1, setBindGroup: 2 };

export function roleOf(owner: string, name: string): Role | undefined {
  const listing = (key: string): Role | undefined =>
    (Object.keys(roles) as Role[]).find((role) => roles[role].split(/\s+/).includes(key));
  return listing(name) ?? listing(`${owner}.*`);
}
