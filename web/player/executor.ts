// Makes the WebGPU calls that it is sent. It can call nothing else: a capture is data, and never runs script.
import schema from 'generated:webgpu';
import { interfaceOf } from '../gpu/bare';
import type { Readback, PendingBytes } from '../gpu/readback';
import type { Region, Resource } from '../gpu/regions';
import type { StoredVideoFrame } from '../probe/capture/video';
import { freshTimestamps } from './fresh-timestamps';

/** [name, self, result, arguments], as frame/replay/browser_player.cpp writes it. */
export type WireCall = [string, number, number, unknown[]];

export interface PreparedCall {
  name: string;
  self: number;
  result: number;
  args: unknown[];
  /** Whether it is the device or its queue that is called, which the stream does not name. */
  target?: GPUDevice | GPUQueue;
}

const playable = schema.methods.filter(({ role }) => role === 'create' || role === 'encode' || role === 'queue');
const allowed = new Set(playable.map(({ owner, name }) => `${owner}.${name}`));

export class Executor {
  readonly objects = new Map<number, unknown>();
  reads: PendingBytes[] = [];
  /** The bytes that came with the calls being prepared. */
  attached: Uint8Array = new Uint8Array();
  private readonly videoFrames = new Map<number, VideoFrame>();

  constructor(
    private readonly device: GPUDevice,
    private readonly readback: Readback,
  ) {}

  /** Decodes the arguments, so that a program does that only once. Command buffers exist only when it runs. */
  prepare([name, self, result, args]: WireCall): PreparedCall {
    const target = [this.device, this.device.queue].find((each) => allowed.has(`${interfaceOf(each)}.${name}`));
    return { name, self, result, target, args: name === 'submit' ? args : (this.decode(args) as unknown[]) };
  }

  execute({ name, self, result, target, args }: PreparedCall): void {
    const object = (target ?? this.object(self)) as Record<string, (...args: unknown[]) => unknown>;
    if (name === 'read') {
      const resource = object as unknown as Resource;
      const region = args[0] as Region;
      const times = 'type' in resource && resource.type === 'timestamp' && 'offset' in region;
      for (const read of this.readback.read([[resource, region]]))
        this.reads.push(times ? freshTimestamps(resource, region.offset, read) : read);
      return;
    }
    if (!allowed.has(`${interfaceOf(object)}.${name}`)) throw new Error(`${interfaceOf(object)} has no call ${name}`);
    const method = object[name];
    if (!method) throw new Error(`this browser lacks ${interfaceOf(object)}.${name}`);
    if (name === 'submit') args = this.decode(args) as unknown[];
    if (name === 'importExternalTexture') args = [this.withVideoFrame(args[0] as { source: StoredVideoFrame }, result)];
    const made = method.apply(object, args);
    if (result) this.objects.set(result, made);
  }

  commandBuffersOf(submit: PreparedCall): GPUCommandBuffer[] {
    return this.decode(submit.args[0]) as GPUCommandBuffer[];
  }

  release(id: number): void {
    (this.objects.get(id) as Partial<GPUBuffer> | undefined)?.destroy?.();
    this.objects.delete(id);
    this.videoFrames.get(id)?.close();
    this.videoFrames.delete(id);
  }

  private withVideoFrame(descriptor: { source: StoredVideoFrame }, id: number): object {
    const source = new VideoFrame(descriptor.source.data, { ...descriptor.source, timestamp: 0 });
    this.videoFrames.set(id, source);
    return { ...descriptor, source };
  }

  private object(id: number): unknown {
    const object = this.objects.get(id);
    if (object === undefined) throw new Error('it uses an object that is not in the capture');
    return object;
  }

  private decode(value: unknown): unknown {
    // WebIDL takes undefined both for a null and for an argument that is left out.
    if (typeof value !== 'object' || value === null) return value ?? undefined;
    if (Array.isArray(value)) return value.map((element) => this.decode(element));
    if ('$object' in value) return this.object(value.$object as number);
    if ('$bytes' in value) return this.attached.subarray(...(value.$bytes as [number, number]));
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.decode(member)]));
  }
}
