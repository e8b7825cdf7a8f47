// The WebGPU half of the probe.
import { Registry } from '../../core/registry';
import type { Totals } from '../frames';
import type { BufferField } from '../results';
import type { Session } from '../session';
import { BindGroups } from './bind-groups';
import { Devices } from './devices';
import { Encoders } from './encoders';
import { hookPassCommands } from './pass-commands';
import { Pipelines } from './pipelines';
import { Resources, type ResourceDetails } from './resources';

/** How much of a buffer is decoded into named fields. */
const FIELD_BYTES = 64 << 10;

export class WebGPUWatcher {
  readonly devices: Devices;
  readonly resources: Resources;
  readonly pipelines: Pipelines;
  readonly bindGroups: BindGroups;
  private readonly registry = new Registry<ResourceDetails>();

  constructor(private readonly session: Session) {
    this.devices = new Devices(session, this.registry.devices, () => this.resources.adoptOlderResources());
    this.resources = new Resources(session, this.registry, this.devices);
    this.pipelines = new Pipelines(session, this.devices);
    this.bindGroups = new BindGroups(session, this.resources, this.pipelines.layouts);
  }

  hook(): void {
    const { session, devices, resources, pipelines, bindGroups } = this;
    for (const part of [devices, resources, pipelines, bindGroups]) part.hook();
    new Encoders(session, devices, resources, hookPassCommands(session, pipelines, bindGroups)).hook();
  }

  totals(): Totals {
    return { memoryBytes: this.registry.bytes, shaderCompileMs: this.pipelines.waitedMs };
  }

  frameEnded(): void {
    this.devices.collectTimes();
    this.bindGroups.frameEnded();
  }

  async readFields(buffer: GPUBuffer): Promise<BufferField[]> {
    const binding = this.bindGroups.bindingOf(buffer);
    if (!binding) return [];
    const { variable, offset, size } = binding;
    // The read comes first, so that it is of the moment of the call.
    const read = this.resources.read(buffer, offset, Math.min(size, FIELD_BYTES));
    const [bytes, { decodeFields }] = await Promise.all([read, import('./fields')]);
    return decodeFields(variable.source, variable.name, bytes, offset);
  }

  dispose(): void {
    for (const part of [this.devices, this.pipelines, this.bindGroups]) part.dispose();
    this.registry.clear();
  }
}
