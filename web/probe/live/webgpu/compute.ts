import { sum, type FrameRecord } from '../frame-record';
import type { ComputeShaderInfo, ComputeStats, Triple } from '../results';
import type { PipelineRecord, Pipelines } from './pipelines';

export const volume = ([x, y, z]: Triple): number => x * y * z;

function describeShader(record: PipelineRecord, counted?: FrameRecord, timed?: FrameRecord): ComputeShaderInfo {
  const isOwn = ({ pipelineId }: { pipelineId?: number }): boolean => pipelineId === record.info.id;
  const dispatches = counted?.passes.flatMap((pass) => pass.dispatches?.filter(isOwn) ?? []) ?? [];
  const grids = dispatches.flatMap(({ workgroups }) => (workgroups ? [workgroups] : []));
  const passes = timed?.timedPasses.filter((pass) => pass.dispatches?.some(isOwn)) ?? [];
  const alone = passes.length > 0 && passes.every((pass) => pass.dispatches?.every(isOwn));
  const { entryPoint, workgroupSize } = record.compute?.details ?? {};
  return {
    label: record.name,
    entryPoint,
    source: record.compute?.shader.source,
    workgroupSize,
    workgroups: grids.at(-1),
    dispatches: dispatches.length,
    invocations: workgroupSize && sum(grids.map(volume)) * volume(workgroupSize),
    time: alone ? sum(passes.map(({ duration = 0 }) => duration)) : undefined,
  };
}

/** Counts come from one frame and times from another, because times arrive later. */
export function computeStats(pipelines: Pipelines, counted?: FrameRecord, timed?: FrameRecord): ComputeStats {
  const records = pipelines.live().filter(({ info }) => info.type === 'compute');
  const shaders = records.map((record) => describeShader(record, counted, timed));
  const sized = new Set(records.flatMap(({ info, compute }) => (compute?.details.workgroupSize ? [info.id] : [])));
  const dispatches = counted?.passes.flatMap((pass) => pass.dispatches ?? []) ?? [];
  const known = dispatches.filter(({ pipelineId = 0, workgroups }) => workgroups && sized.has(pipelineId));
  const times = timed?.timedPasses.flatMap(({ type, duration = 0 }) => (type === 'compute' ? [duration] : [])) ?? [];
  const totalDispatches = counted?.counts.dispatches ?? 0;
  const identities = records.map(
    ({ compute, info }) => `${compute?.shader.hash ?? info.id} ${compute?.details.entryPoint}`,
  );
  return {
    shaderCount: new Set(identities).size,
    totalDispatches,
    totalInvocations: sum(shaders.map(({ invocations = 0 }) => invocations)),
    uncountedDispatches: totalDispatches - known.length,
    averageTime: times.length > 0 ? sum(times) / times.length : undefined,
    shaders,
  };
}
