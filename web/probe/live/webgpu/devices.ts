// Follows devices and canvases, and asks for timestamps on the page's behalf.
import { CANVASES } from '../../core/hooks';
import type { Registry } from '../../core/registry';
import { Tracked } from '../../core/tracked';
import { webgpuCapabilities } from '../capabilities';
import type { Capabilities } from '../results';
import type { Session } from '../session';
import { changed } from './descriptors';
import { forwardComputeError } from './faults';
import { PassTimer } from './pass-timer';

export interface DeviceState {
  /** Made before the probe was. */
  late: boolean;
  hasTimestamps: boolean;
}

interface CaptureProbe {
  recordsEncoders?(): boolean;
}

export class Devices {
  private readonly states = new Tracked<GPUDevice, DeviceState>();
  private readonly timers = new WeakMap<GPUDevice, PassTimer>();
  private readonly uncollected = new Set<PassTimer>();
  private readonly onError = (event: Event): void =>
    this.session.guard.run(() => forwardComputeError(this.session, (event as GPUUncapturedErrorEvent).error.message));

  constructor(
    private readonly session: Session,
    private readonly queues: Registry['devices'],
    private readonly onLateDevice: () => void,
  ) {}

  get newest(): GPUDevice | undefined {
    return this.states.list().findLast(([device]) => this.session.renderers.accepts(device))?.[0];
  }

  hook(): void {
    const { session } = this;
    session.hooks.around('GPUAdapter', 'requestDevice', (adapter: GPUAdapter, args: [GPUDeviceDescriptor?]) => {
      if (this.timingWanted && adapter.features.has('timestamp-query')) {
        const descriptor = args[0] ?? {};
        args[0] = changed(descriptor, {
          requiredFeatures: [...(descriptor.requiredFeatures ?? []), 'timestamp-query'],
        });
      }
      return (request: Promise<GPUDevice>) => session.guard.resolved(request, (device) => this.add(device, false));
    });
    session.hooks.after('GPUDevice', 'destroy', (device: GPUDevice) => this.remove(device));
    session.hooks.after(CANVASES, 'getContext', (_, [kind]: [string], context: unknown) => {
      if (kind === 'webgpu' && context) session.frames.canvasFound();
    });
  }

  stateOf(device: GPUDevice): DeviceState {
    return this.states.get(device) ?? this.add(device, true);
  }

  /** The timer for an encoder begun now, or the reason why it gets none. */
  timerFor(device: GPUDevice): PassTimer | string {
    const { late, hasTimestamps } = this.stateOf(device);
    if (!this.timingWanted) return 'GPU timing is turned off';
    if (!hasTimestamps) {
      const suggestion = late
        ? 'Call createProbe before requestDevice, or list "timestamp-query" in requiredFeatures.'
        : 'The adapter lacks it, or timing was off when the device was made. Everything but GPU time still works.';
      this.session.explain(
        'no-timestamps',
        'The device has no "timestamp-query", so there is no GPU time.',
        suggestion,
      );
      return 'the device has no "timestamp-query" feature';
    }
    const capture = (globalThis as { __framescope?: CaptureProbe }).__framescope;
    if (capture?.recordsEncoders?.()) return 'timing pauses around a capture';
    let timer = this.timers.get(device);
    if (!timer) this.timers.set(device, (timer = new PassTimer(device, this.session.frames, this.uncollected)));
    return timer.failure ?? timer;
  }

  /** In a microtask, so that many frames from one run of script share a readback. */
  collectTimes(): void {
    if (this.uncollected.size === 0) return;
    queueMicrotask(this.session.guard.wrap(() => this.uncollected.forEach((timer) => timer.collect())));
  }

  capabilities(): Capabilities | undefined {
    const device = this.newest;
    return device && webgpuCapabilities(device);
  }

  dispose(): void {
    for (const [device] of this.states.list()) this.remove(device);
    this.uncollected.clear();
  }

  private get timingWanted(): boolean {
    return this.session.settings.enableGpuTiming && this.session.settings.timestampQueries;
  }

  private add(device: GPUDevice, late: boolean): DeviceState {
    const state = { late, hasTimestamps: device.features.has('timestamp-query') };
    this.states.set(device, state);
    this.queues.set(device.queue, device);
    device.addEventListener('uncapturederror', this.onError);
    if (!late) return state;
    if (globalThis.document?.querySelector('canvas')) this.session.frames.canvasSuspected();
    this.onLateDevice();
    this.session.explain(
      'attached-late',
      'The WebGPU device is older than the probe, which missed the shaders, pipelines, bind groups and bundles made ' +
        'until now. Older buffers and textures are listed once used, and older pipelines are taken to draw triangles.',
      'To miss nothing, call createProbe before the renderer is initialised.',
    );
    return state;
  }

  private remove(device: GPUDevice): void {
    device.removeEventListener('uncapturederror', this.onError);
    this.timers.get(device)?.destroy();
    this.states.retire(device);
  }
}
