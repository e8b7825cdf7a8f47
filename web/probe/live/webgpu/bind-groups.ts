// Lists bind groups, and finds the shader variables behind their entries.
import { interfaceOf } from '../../../gpu/bare';
import { copyValue } from '../../core/copy-value';
import { hiddenField } from '../../core/hidden';
import { Tracked } from '../../core/tracked';
import type { BindGroupEntryInfo, BindGroupInfo } from '../results';
import type { Session } from '../session';
import { listed } from './descriptors';
import { checkBindingSize } from './faults';
import type { LayoutRecord, PipelineRecord, Pipelines } from './pipelines';
import type { Resources } from './resources';

interface GroupRecord {
  id: number;
  entries: BindGroupEntryInfo[];
  /** The page may drop a buffer that a group still uses, and it must go on counting as memory. */
  members: object[];
  layout?: LayoutRecord;
  index?: number;
  pipeline?: PipelineRecord;
}

/** Looking up every group that is bound is slow, so it is done just after one is made, and otherwise this seldom. */
const SAMPLE_FRAMES = 64;

interface Variable {
  name: string;
  /** Of the shader that declares it. */
  source: string;
}

function variableOf({ index, pipeline, layout }: GroupRecord, binding: number): Variable | undefined {
  const group = index ?? layout?.index;
  if (group === undefined) return undefined;
  for (const shader of (layout?.pipeline ?? pipeline)?.shaders ?? []) {
    const name = shader.nameAt(group, binding);
    if (name) return { name, source: shader.source };
  }
  return undefined;
}

export class BindGroups {
  /** Whether this frame notes where groups are bound. */
  sampling = false;
  private framesSinceNew = 0;
  private readonly groups = new Tracked<GPUBindGroup, GroupRecord>();
  private readonly samplers = hiddenField<Record<string, unknown>>();

  constructor(
    private readonly session: Session,
    private readonly resources: Pick<Resources, 'adopt' | 'idOf' | 'textureInfo' | 'textureOf'>,
    private readonly layouts: Pipelines['layouts'],
  ) {}

  hook(): void {
    const { hooks } = this.session;
    hooks.after('GPUDevice', 'createSampler', (_, [descriptor]: [object?], sampler: object) => {
      this.samplers.set(sampler, copyValue({ dictionary: 'GPUSamplerDescriptor' }, descriptor ?? {}) as never);
    });
    hooks.after('GPUDevice', 'createBindGroup', this.add.bind(this));
  }

  bound(group: GPUBindGroup | null, index: number, pipeline?: PipelineRecord): void {
    const record = group && this.groups.get(group);
    if (!record) return;
    record.index = index;
    record.pipeline = pipeline ?? record.pipeline;
  }

  frameEnded(): void {
    this.sampling = ++this.framesSinceNew % SAMPLE_FRAMES === 1;
  }

  info(): BindGroupInfo[] {
    return this.groups.list().map(([{ label }, record]) => ({
      id: record.id,
      label,
      index: record.index ?? record.layout?.index,
      entries: record.entries.map((entry) => ({ ...entry, name: variableOf(record, entry.binding)?.name })),
    }));
  }

  /** The newest binding of a buffer whose shader is known. */
  bindingOf(buffer: GPUBuffer): { variable: Variable; offset: number; size: number } | undefined {
    const id = this.resources.idOf(buffer);
    for (const [, record] of this.groups.list().reverse()) {
      const entry = record.entries.find((candidate) => candidate.buffer?.id === id);
      const variable = entry && variableOf(record, entry.binding);
      if (variable && entry.buffer) return { variable, ...entry.buffer };
    }
    return undefined;
  }

  dispose(): void {
    this.groups.clear();
  }

  private add(device: GPUDevice, [descriptor]: [GPUBindGroupDescriptor], group: GPUBindGroup): void {
    const members: object[] = [];
    const entries = listed(descriptor.entries).map((entry) => this.describe(device, entry, members));
    this.groups.set(group, { id: this.session.newId(), entries, members, layout: this.layouts.get(descriptor.layout) });
    this.sampling = true;
    this.framesSinceNew = 0;
  }

  private describe(device: GPUDevice, { binding, resource }: GPUBindGroupEntry, members: object[]): BindGroupEntryInfo {
    const kind = interfaceOf(resource);
    if (kind === 'GPUSampler') return { binding, resourceType: 'sampler', sampler: this.samplers.get(resource) };
    if (kind === 'GPUExternalTexture') return { binding, resourceType: 'externalTexture' };
    if (kind.startsWith('GPUTexture')) {
      const texture = this.resources.textureOf(resource);
      if (!texture) return { binding, resourceType: 'texture' };
      this.resources.adopt(texture, device);
      members.push(texture);
      return { binding, resourceType: 'texture', texture: this.resources.textureInfo(texture) };
    }
    const range = (kind === 'GPUBuffer' ? { buffer: resource } : resource) as GPUBufferBinding;
    const { buffer, offset = 0, size = buffer.size - offset } = range;
    this.resources.adopt(buffer, device);
    members.push(buffer);
    checkBindingSize(this.session, device, buffer, size);
    return {
      binding,
      resourceType: 'buffer',
      buffer: { id: this.resources.idOf(buffer), label: buffer.label, offset, size },
    };
  }
}
