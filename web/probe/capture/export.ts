// Writes a finished recording out as a call stream. An object made before the capture goes into the set-up section
// when something first refers to it, after its own parts and before its contents.
import { interfaceOf } from '../../gpu/bare';
import type { Resource } from '../../gpu/regions';
import { copyValue } from '../core/copy-value';
import { Batcher, type Batch, Section } from './batches';
import type { Snapshot } from './deferred';
import { LateBytes } from './hook-queue';
import { creations, nameOf, type Call } from './objects';
import { OriginTable } from './origin-table';
import type { Recording } from './recording';
import { videoFrameOf } from './video';

const kindOf = (object: object): string => interfaceOf(object).slice(3).toLowerCase();

function isZero(bytes: Uint8Array): boolean {
  const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return bytes.subarray(words.length * 4).every((byte) => byte === 0);
}

export class Exporter {
  readonly origins: OriginTable;
  private readonly batcher = new Batcher();
  private readonly ids = new Map<object, number>();
  private readonly blobIds = new WeakMap<object, number>();
  private objects = 0;
  private blobs = 0;

  /** `send` resolves when the program is ready for another batch. */
  constructor(
    private readonly recording: Recording,
    private readonly send: (batch: Batch) => Promise<void>,
  ) {
    this.origins = new OriginTable(recording.nextFrame);
  }

  async run(): Promise<void> {
    const { recording } = this;
    for (const step of recording.steps) {
      const reason = await step.failure?.();
      const { call } = step;
      if (reason === undefined) await this.emit(Section.Frame, call);
      else recording.note(`a call of ${call.name} had no effect and is left out: ${reason.trim()}`, false);
    }
    for (const [resource, snapshot] of recording.after) {
      if (this.ids.has(resource)) await this.emitContents(Section.Results, resource, snapshot);
    }
    for (const resource of recording.unreplaced) {
      if (!this.ids.has(resource)) continue;
      recording.note(
        `${nameOf(resource, 'texture')} lacks its earlier contents: the submit that cleared it failed`,
        true,
      );
    }
    // What only a failed call touched needs no contents.
    recording.before.clear();
    for (const resource of recording.alive) if (!this.ids.has(resource)) await this.define(Section.Setup, resource);
    await this.send(this.batcher.take());
  }

  private async define(section: Section, object: object): Promise<void> {
    const creation = creations.get(object);
    if (!creation) {
      this.recording.note(`${nameOf(object, kindOf(object))} was made where the probe could not see it`, true);
      this.ids.set(object, 0);
      return;
    }
    await this.emit(section, creation);
    const before = this.recording.before.get(object as Resource);
    if (before) await this.emitContents(Section.Setup, object as Resource, before);
  }

  private async emit(section: Section, call: Call): Promise<void> {
    for (const command of call.commands?.calls() ?? []) await this.emit(section, command);
    const args = await this.argumentsOf(call);
    const unknown: object[] = [];
    this.findUnknown([call.self, args], unknown);
    for (const object of unknown) {
      if (this.ids.has(object)) continue;
      if (object instanceof Uint8Array || object instanceof LateBytes) await this.emitBytes(object);
      // A command buffer is written out where it is submitted, so the stream is in the order of execution.
      else await this.define(interfaceOf(object) === 'GPUCommandBuffer' ? Section.Frame : Section.Setup, object);
    }
    // Importing a video's frame again gives the same object again.
    if (call.result) this.ids.set(call.result, ++this.objects);
    const [self, result] = [call.self, call.result].map((object) => (object && this.ids.get(object)) ?? 0);
    this.batcher.addCall([section, call.name, self, result, this.encode(args), this.origins.numberOf(call)]);
    if (this.batcher.full) await this.send(this.batcher.take());
  }

  private async argumentsOf(call: Call): Promise<unknown[]> {
    const { name, method, result } = call;
    // The hot path keeps simple arguments as the page gave them, which may be a string for a number.
    const args = call.args
      .slice(0, method?.shapes.length)
      .map((arg, i) => copyValue(method?.shapes[i] ?? 'other', arg));
    if (name === 'importExternalTexture') {
      const source = await videoFrameOf(call).catch((failure: unknown) => {
        this.recording.note(`a video frame could not be read, and replays as black: ${String(failure)}`, true);
        return { format: 'RGBX', codedWidth: 1, codedHeight: 1, data: new Uint8Array(4) };
      });
      args[0] = { ...(args[0] as object), source };
    }
    // A label may be set at any time after creation.
    const label = (result as GPUObjectBase | undefined)?.label;
    if (label && name !== 'getBindGroupLayout') args[0] = { ...(args[0] as object), label };
    return args;
  }

  private findUnknown(value: unknown, found: object[]): void {
    if (typeof value !== 'object' || value === null) return;
    if (this.isLeaf(value)) found.push(value);
    else for (const member of Object.values(value)) this.findUnknown(member, found);
  }

  private isLeaf(value: object): boolean {
    return interfaceOf(value) !== '' || value instanceof LateBytes;
  }

  private encode(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((element) => this.encode(element));
    if (value instanceof Uint8Array || value instanceof LateBytes) return { $blob: this.blobIds.get(value) };
    if (this.isLeaf(value)) return { $object: this.ids.get(value) };
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.encode(member)]));
  }

  private async emitBytes(bytes: Uint8Array | LateBytes): Promise<void> {
    const blob = ++this.blobs;
    this.blobIds.set(bytes, blob);
    const add = (data: Uint8Array): Promise<void> => this.batcher.addBytes(blob, data, this.send);
    if (bytes instanceof LateBytes) for (const piece of bytes.pieces) await piece(add);
    else await add(bytes);
  }

  private async emitContents(section: Section, resource: Resource, snapshot: Snapshot): Promise<void> {
    for (const { region, bytes: lend } of snapshot) {
      let lent = false;
      try {
        await lend(async (bytes) => {
          lent = true;
          // Resources start as zeros.
          if (section === Section.Setup && isZero(bytes)) return;
          await this.emit(section, { name: 'contents', self: resource, args: [region, bytes] });
        });
      } catch (failure) {
        if (lent) throw failure;
        const reason = (failure as Error).message.trim();
        return this.recording.note(`${nameOf(resource, kindOf(resource))} could not be read: ${reason}`, true);
      }
    }
  }
}
