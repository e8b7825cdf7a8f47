import type { JSX } from 'preact';
import type { BindGroupEntryInfo, BindGroupInfo, PipelineInfo } from '../../probe/live/results';
import { bytes, Facts, Fold, List, ms, type PanelProps } from '../parts';

/** A descriptor as PipelineInfo has it. */
type Stage<State> = Omit<State, 'module'> & { module: string };
interface Shown extends Pick<GPURenderPipelineDescriptor, 'primitive' | 'depthStencil' | 'multisample'> {
  vertex?: Stage<GPUVertexState>;
  fragment?: Stage<GPUFragmentState>;
  compute?: Stage<GPUProgrammableStage>;
}

const pipelineName = ({ label, type, id }: PipelineInfo): string => label || `${type} pipeline ${id}`;
const groupName = ({ label, index, id }: BindGroupInfo): string =>
  `Group ${index ?? '?'}: ${label || `bind group ${id}`}`;

function stageText(stage?: Stage<GPUProgrammableStage>): string | undefined {
  return stage && `${stage.module || 'unlabelled module'}, ${stage.entryPoint ?? 'its only entry point'}`;
}

function bufferText(layout: GPUVertexBufferLayout | null | undefined, slot: number): string {
  if (!layout) return `[${slot}] unused`;
  const attributes = [...layout.attributes].map(({ shaderLocation, format }) => `@${shaderLocation} ${format}`);
  const step = layout.stepMode === 'instance' ? ', by instance' : '';
  return `[${slot}] ${attributes.join(', ')}; stride ${layout.arrayStride}${step}`;
}

function targetText(target: GPUColorTargetState | null | undefined, slot: number): string {
  const { srcFactor = 'one', dstFactor = 'zero', operation = 'add' } = target?.blend?.color ?? {};
  const blend = target?.blend ? `, blend ${operation}(${srcFactor}, ${dstFactor})` : '';
  return `[${slot}] ${target?.format ?? 'unused'}${blend}`;
}

function Pipeline({ pipeline }: { pipeline: PipelineInfo }): JSX.Element {
  const { vertex, fragment, compute, primitive, depthStencil: depth, multisample } = pipeline.descriptor as Shown;
  const { topology = 'triangle-list', cullMode = 'none', frontFace = 'ccw' } = primitive ?? {};
  return (
    <Facts
      facts={[
        ['Compute', stageText(compute)],
        ['Vertex', stageText(vertex)],
        ['Buffers', [...(vertex?.buffers ?? [])].map(bufferText).join('\n') || undefined],
        ['Fragment', stageText(fragment)],
        ['Targets', [...(fragment?.targets ?? [])].map(targetText).join('\n') || undefined],
        ['Primitive', vertex && `${topology}, cull ${cullMode}, front ${frontFace}`],
        [
          'Depth',
          depth &&
            `${depth.format}, ${depth.depthCompare ?? 'always'}, ${depth.depthWriteEnabled ? 'written' : 'read-only'}`,
        ],
        ['Samples', multisample?.count],
        ['Page waited', ms(pipeline.creationTime)],
      ]}
    />
  );
}

function entryText({ resourceType, buffer, texture, sampler }: BindGroupEntryInfo): string {
  if (buffer) return `${buffer.label || 'buffer'}, ${bytes(buffer.size)}`;
  if (texture) return `${texture.label || 'texture'}, ${texture.width}×${texture.height} ${texture.format}`;
  const { magFilter = 'nearest', addressModeU = 'clamp-to-edge' } = (sampler ?? {}) as GPUSamplerDescriptor;
  return sampler ? `sampler, ${magFilter}, ${addressModeU}` : resourceType;
}

export function PipelinesPanel({ probe }: PanelProps): JSX.Element {
  const { pipelines, renderPipelineCount, computePipelineCount, pipelineCacheHits } = probe.getPipelineStats();
  return (
    <>
      <p>
        {renderPipelineCount} render and {computePipelineCount} compute pipelines made; {pipelineCacheHits} repeated an
        equal descriptor.
      </p>
      <List
        items={pipelines}
        empty="The page has no WebGPU pipeline."
        nameOf={pipelineName}
        show={(pipeline) => (
          <Fold
            key={pipeline.id}
            title={pipelineName(pipeline)}
            aside={pipeline.cacheHit ? `${pipeline.type}, a repeat` : pipeline.type}
            body={() => <Pipeline pipeline={pipeline} />}
          />
        )}
      />
      <h2>Bind groups</h2>
      <List
        items={probe.getBindGroupInfo()}
        empty="The page has no bind group."
        nameOf={groupName}
        show={(group) => (
          <Fold
            key={group.id}
            title={groupName(group)}
            aside={`${group.entries.length} bound`}
            body={() => (
              <Facts
                facts={group.entries.map((entry) => [`[${entry.binding}] ${entry.name ?? ''}`, entryText(entry)])}
              />
            )}
          />
        )}
      />
    </>
  );
}
