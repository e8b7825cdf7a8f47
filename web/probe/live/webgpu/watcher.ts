// The WebGPU half of the probe.
import type { Totals } from '../frames';
import type { BufferField } from '../results';
import type { Session } from '../session';
import { BindGroups } from './bind-groups';
import { Devices } from './devices';
import { Encoders } from './encoders';
import { Pipelines } from './pipelines';
import { decodeFields, FIELD_BYTES } from './reflect';
import { Resources } from './resources';

export class WebGPUWatcher {
  readonly devices: Devices;
  readonly resources: Resources;
  readonly pipelines: Pipelines;
  readonly bindGroups: BindGroups;

  constructor(private readonly session: Session) {
    this.devices = new Devices(session, () => this.resources.adoptOlderResources());
    this.resources = new Resources(session, this.devices);
    this.pipelines = new Pipelines(session, this.devices);
    this.bindGroups = new BindGroups(session, this.resources, this.pipelines);
  }

  hook(): void {
    for (const part of [this.devices, this.resources, this.pipelines, this.bindGroups]) part.hook();
    new Encoders(this.session, this).hook();
  }

  totals(): Totals {
    return { memoryBytes: this.resources.bytes, shaderCompileMs: this.pipelines.waitedMs };
  }

  frameEnded(): void {
    this.devices.collectTimes();
    this.bindGroups.frameEnded();
  }

  async readFields(buffer: GPUBuffer): Promise<BufferField[]> {
    const binding = this.bindGroups.bindingOf(buffer);
    if (!binding) return [];
    const { variable, offset, size } = binding;
    return decodeFields(variable, await this.resources.read(buffer, offset, Math.min(size, FIELD_BYTES)), offset);
  }

  dispose(): void {
    for (const part of [this.devices, this.resources, this.pipelines, this.bindGroups]) part.dispose();
  }
}
