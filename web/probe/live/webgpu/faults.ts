// Recognises the common WebGPU faults, and explains them plainly. The call still goes to the browser as it was.
import type { Triple } from '../results';
import type { Session } from '../session';
import { volume } from './compute';
import { nameOf } from './descriptors';
import type { PipelineRecord } from './pipelines';

const formatFeatures: [RegExp, string, string][] = [
  [/^bc\d/, 'texture-compression-bc', 'an ETC2 or ASTC copy, or "rgba8unorm"'],
  [/^(etc2|eac)-/, 'texture-compression-etc2', 'a BC or ASTC copy, or "rgba8unorm"'],
  [/^astc-/, 'texture-compression-astc', 'a BC or ETC2 copy, or "rgba8unorm"'],
  [/^depth32float-stencil8$/, 'depth32float-stencil8', '"depth24plus-stencil8"'],
  [/^(r|rg|rgba)16[us]norm$/, 'texture-formats-tier1', 'a 16-bit float format'],
];

const number = (value: number): string => value.toLocaleString('en-US');
const raise = (limit: string): string => `ask for a higher ${limit} in requiredLimits, if adapter.limits allows it.`;

export function checkBufferSize(
  session: Session,
  device: GPUDevice,
  { size, label = '' }: GPUBufferDescriptor,
): boolean {
  const most = device.limits.maxBufferSize;
  if (!(size > most)) return true;
  const message = `${nameOf('Buffer', label)} has ${number(size)} bytes, but the device allows ${number(most)}.`;
  session.explain('buffer-limit', message, `Split it, or ${raise('maxBufferSize')}`);
  return false;
}

export function checkBindingSize(session: Session, device: GPUDevice, buffer: GPUBuffer, size: number): void {
  // No device's limit is lower.
  if (size <= 16 << 10) return;
  const limit = buffer.usage & GPUBufferUsage.STORAGE ? 'maxStorageBufferBindingSize' : 'maxUniformBufferBindingSize';
  const most = device.limits[limit];
  if (size <= most) return;
  const message = `${nameOf('Buffer', buffer.label)} is bound with ${number(size)} bytes, but the device allows ${number(most)}.`;
  session.explain('buffer-limit', message, `Bind a part of it with offset and size, or ${raise(limit)}`);
}

export function checkFormat(session: Session, device: GPUDevice, descriptor?: GPUTextureDescriptor): boolean {
  const { format = '', label = '' } = descriptor ?? {};
  const [, feature, fallback] = formatFeatures.find(([pattern]) => pattern.test(format)) ?? [];
  if (!feature || device.features.has(feature)) return true;
  session.explain(
    'missing-format',
    `${nameOf('Texture', label)} is "${format}", which needs the feature "${feature}", and the device lacks it.`,
    `If adapter.features has it, list it in requiredFeatures. Otherwise use ${fallback}.`,
  );
  return false;
}

function computeFault(session: Session, shader: string, workgroup: Triple, fault: string, suggestion: string): void {
  const message = `Compute shader "${shader}" ${fault}.`;
  session.explain('workgroup-limit', message, suggestion);
  session.events.computeError.emit({ shader, message: `${message} ${suggestion}`, workgroup });
}

export function checkWorkgroupSize(session: Session, limits: GPUSupportedLimits, pipeline: PipelineRecord): void {
  const size = pipeline.compute?.details.workgroupSize;
  if (!size) return;
  const needs = [
    ['maxComputeWorkgroupSizeX', size[0]],
    ['maxComputeWorkgroupSizeY', size[1]],
    ['maxComputeWorkgroupSizeZ', size[2]],
    ['maxComputeInvocationsPerWorkgroup', volume(size)],
  ] as const;
  const [limit, need] = needs.find(([name, value]) => value > limits[name]) ?? [];
  if (!limit) return;
  const fault = `has workgroups of ${size.join(' × ')}, which needs a ${limit} of ${need}; the device has ${limits[limit]}`;
  computeFault(
    session,
    pipeline.name,
    size,
    fault,
    `Make @workgroup_size smaller (64 suits most GPUs), or ${raise(limit)}`,
  );
}

export function checkDispatch(session: Session, { name, mostWorkgroups }: PipelineRecord, workgroups: Triple): void {
  if (Math.max(...workgroups) <= mostWorkgroups) return;
  const fault = `is dispatched with ${workgroups.join(' × ')} workgroups, but the device allows ${mostWorkgroups} along an axis`;
  computeFault(session, name, workgroups, fault, 'Spread them over a second axis, or make each workgroup larger.');
}

/** Passes on one of the browser's errors, if it is about compute work and we have not explained it already. */
export function forwardComputeError(session: Session, message: string, shader?: string): void {
  if (shader === undefined && !/Compute(Pass|Pipeline)|compute (pass|pipeline|stage)/.test(message)) return;
  const explained = [...session.diagnostics.values()].some(({ code }) => code === 'workgroup-limit');
  const aboutLimits = /workgroup(_size| count| invocations)[^]*exceeds|^\[Invalid ComputePipeline/i.test(message);
  if (explained && aboutLimits && session.settings.validateComputeShaders) return;
  const named = /\[(?:Invalid )?(?:ComputePipeline|ShaderModule|ComputePassEncoder)\w* "+([^"]*)"/.exec(message)?.[1];
  session.events.computeError.emit({ shader: shader ?? named ?? '', message: message.trim() });
}
