// Follows shader modules, layouts and pipelines.
import { bare, interfaceOf } from '../../../gpu/bare';
import { copyValue } from '../../core/copy-value';
import { Tracked } from '../../core/tracked';
import { Primitive } from '../counts';
import type { PipelineCacheStats, PipelineInfo, PipelineStats } from '../results';
import type { Session } from '../session';
import { ComputeEntry } from './compute-entry';
import { hashText, listed } from './descriptors';
import type { Devices } from './devices';
import { checkWorkgroupSize, forwardComputeError } from './faults';
import { Shader } from './shader';

export interface PipelineRecord {
  info: PipelineInfo;
  /** Its label, or else its module's, or else its entry point. */
  name: string;
  primitive: number;
  shaders: Shader[];
  compute?: ComputeEntry;
  mostWorkgroups: number;
}

export interface LayoutRecord {
  key: string;
  /** Where it stands in the latest pipeline layout to have it. */
  index?: number;
  pipeline?: PipelineRecord;
}

type Descriptor = Partial<GPURenderPipelineDescriptor & GPUComputePipelineDescriptor>;

const primitives: Record<GPUPrimitiveTopology, number> = {
  'point-list': Primitive.points,
  'line-list': Primitive.lines,
  'line-strip': Primitive.lineStrip,
  'triangle-list': Primitive.triangles,
  'triangle-strip': Primitive.strip,
};
const PIPELINES = 'GPURenderPipeline GPUComputePipeline';
const MOST_REMEMBERED = 10_000;
const CACHE_NOTE =
  'Browsers hide their pipeline cache. A hit here is a repeat of an equal descriptor: the same shader text, layout ' +
  'and state, whatever the labels.';

export class Pipelines {
  waitedMs = 0;
  readonly layouts = new WeakMap<object, LayoutRecord>();
  private readonly records = new Tracked<object, PipelineRecord>();
  private readonly shaders = new WeakMap<object, Shader>();
  private readonly seenDescriptors = new Set<number>();
  private readonly made = { render: 0, compute: 0, repeats: 0 };
  private awaitedUntil = 0;

  constructor(
    private readonly session: Session,
    private readonly devices: Pick<Devices, 'stateOf'>,
  ) {}

  hook(): void {
    const { session } = this;
    session.hooks.around('GPUDevice', 'createShaderModule', (_, [descriptor]: [GPUShaderModuleDescriptor]) => {
      const start = performance.now();
      return (module: GPUShaderModule) => {
        this.waitedMs += performance.now() - start;
        this.addShader(module, String(descriptor.code));
      };
    });
    this.hookLayouts();
    this.hookCreation('render', 'Render');
    this.hookCreation('compute', 'Compute');
  }

  recordOf(pipeline: object): PipelineRecord | undefined {
    return this.records.get(pipeline);
  }

  live(): PipelineRecord[] {
    return this.records.list().map(([, record]) => record);
  }

  stats(): PipelineStats {
    const { hits, misses } = this.cacheStats();
    return {
      renderPipelineCount: this.made.render,
      computePipelineCount: this.made.compute,
      pipelineCacheHits: hits,
      pipelineCacheMisses: misses,
      pipelines: this.live().map(({ info }) => ({ ...info })),
    };
  }

  cacheStats(): PipelineCacheStats {
    const { render, compute, repeats } = this.made;
    const total = render + compute;
    return { hits: repeats, misses: total - repeats, hitRate: total && repeats / total, note: CACHE_NOTE };
  }

  dispose(): void {
    this.records.clear();
    this.seenDescriptors.clear();
  }

  private addShader(module: GPUShaderModule, source: string): void {
    this.shaders.set(module, new Shader(source));
    const shader = module.label;
    const report = ({ messages }: GPUCompilationInfo): void => {
      for (const { type, message, lineNum, linePos } of messages) {
        const place = lineNum > 0 ? { line: lineNum, column: linePos } : {};
        if (type === 'error') this.session.shaderFailed({ shader, language: 'wgsl', message, source, ...place });
      }
    };
    bare(module)
      .getCompilationInfo()
      .then(report)
      .catch(() => undefined); // The device has gone.
  }

  private hookLayouts(): void {
    const { session, layouts } = this;
    const { hooks } = session;
    const remember = (layout: object, dictionary: string, descriptor: object): unknown =>
      layouts.set(layout, { key: this.keyOf(copyValue({ dictionary }, descriptor)) });
    hooks.after('GPUDevice', 'createBindGroupLayout', (_, [descriptor]: [object], layout: object) => {
      remember(layout, 'GPUBindGroupLayoutDescriptor', descriptor);
    });
    hooks.after('GPUDevice', 'createPipelineLayout', (_, [given]: [GPUPipelineLayoutDescriptor], layout: object) => {
      remember(layout, 'GPUPipelineLayoutDescriptor', given);
      listed(given.bindGroupLayouts).forEach((group, index) => {
        const record = group && layouts.get(group);
        if (record) record.index = index;
      });
    });
    hooks.after(PIPELINES, 'getBindGroupLayout', (pipeline: object, [index]: [number], layout: object) => {
      const record = this.recordOf(pipeline);
      layouts.set(layout, { key: `${record?.info.id ?? session.newId()}/${index}`, index, pipeline: record });
    });
  }

  private hookCreation(type: PipelineInfo['type'], kind: string): void {
    const { session } = this;
    const names = `create${kind}Pipeline create${kind}PipelineAsync`;
    session.hooks.around('GPUDevice', names, (device: GPUDevice, [given]: [object]) => {
      const start = performance.now();
      return (result: object | Promise<object>) => {
        const returnedAfter = performance.now() - start;
        const descriptor = copyValue({ dictionary: `GPU${kind}PipelineDescriptor` }, given) as Descriptor;
        const record = this.describe(type, device, descriptor);
        if (!('then' in result)) return this.add(result, record, returnedAfter);
        record.info.async = true;
        const made = (pipeline: object): void => this.add(pipeline, record, performance.now() - start, start);
        return session.guard.resolved(result, made).catch((failure: Error) => {
          if (type === 'compute') session.guard.run(() => forwardComputeError(session, failure.message, record.name));
          throw failure;
        });
      };
    });
  }

  /** Equal for descriptors that differ only in labels, or in which of two equal modules or layouts they name. */
  private keyOf(descriptor: unknown): string {
    return JSON.stringify(descriptor, (key, value: unknown) => {
      if (key === 'label') return undefined;
      if (typeof value !== 'object' || !value || !interfaceOf(value).startsWith('GPU')) return value;
      if (!this.shaders.has(value) && !this.layouts.has(value))
        this.layouts.set(value, { key: `${this.session.newId()}` });
      return this.shaders.get(value)?.hash ?? this.layouts.get(value)?.key;
    });
  }

  private isRepeat(descriptor: Descriptor): boolean {
    const seen = this.seenDescriptors;
    const hash = hashText(this.keyOf(descriptor));
    const repeat = seen.delete(hash);
    seen.add(hash);
    if (seen.size > MOST_REMEMBERED) seen.delete(seen.values().next().value as number);
    return repeat;
  }

  private describe(type: PipelineInfo['type'], device: GPUDevice, descriptor: Descriptor): PipelineRecord {
    const { label = '', vertex, fragment, compute, primitive } = descriptor;
    const shown = JSON.stringify(descriptor, (_, value: GPUObjectBase | null) =>
      value && interfaceOf(value).startsWith('GPU') ? value.label : value,
    );
    const [id, cacheHit] = [this.session.newId(), this.isRepeat(descriptor)];
    const shader = compute && this.shaders.get(compute.module);
    this.devices.stateOf(device);
    const record: PipelineRecord = {
      info: { id, label, type, cacheHit, creationTime: 0, async: false, descriptor: JSON.parse(shown) as never },
      name: label || compute?.module.label || compute?.entryPoint || `${type} pipeline ${id}`,
      primitive: primitives[primitive?.topology ?? 'triangle-list'],
      shaders: [vertex, fragment, compute].flatMap((stage) => (stage && this.shaders.get(stage.module)) ?? []),
      compute: shader && new ComputeEntry(shader, compute.entryPoint, compute.constants),
      mostWorkgroups: device.limits.maxComputeWorkgroupsPerDimension,
    };
    if (this.session.settings.validateComputeShaders) checkWorkgroupSize(this.session, device.limits, record);
    return record;
  }

  private add(pipeline: object, record: PipelineRecord, creationTime: number, awaitedSince?: number): void {
    const { info } = record;
    info.creationTime = creationTime;
    if (awaitedSince === undefined) {
      this.waitedMs += creationTime;
    } else {
      // Pipelines that compile side by side are one wait.
      const now = performance.now();
      this.waitedMs += now - Math.max(awaitedSince, this.awaitedUntil);
      this.awaitedUntil = now;
    }
    this.made[info.type]++;
    if (info.cacheHit) this.made.repeats++;
    this.records.set(pipeline, record);
    this.session.events.pipeline.emit({ ...info });
  }
}
