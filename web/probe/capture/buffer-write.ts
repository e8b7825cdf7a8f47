// One call of writeBuffer. A frame may make thousands, so all but copying the bytes waits for the export.
import { bytesOf, usedBytes } from './arguments';
import { resources, type Call } from './objects';
import type { Step } from './recording';

/** Small copies share a block, since making one for each takes longer than the browser's own work on them. */
const BLOCK_BYTES = 1 << 16;
const shared = { block: new Uint8Array(BLOCK_BYTES), used: 0 };

/** Up to this many, a loop copies sooner than `set` does. */
const FEW_BYTES = 64;

export type Data = ArrayBuffer | ArrayBufferView;

/** Pages often fill one small array again and again, so its view is kept. */
const recent: { data?: Data; bytes: Uint8Array } = { bytes: new Uint8Array() };

function bytesWritten(data: Data, start?: number, count?: number): Uint8Array {
  if (start || count !== undefined || data.byteLength > FEW_BYTES) return usedBytes(data, start, count);
  if (data !== recent.data || data.byteLength !== recent.bytes.length) {
    recent.data = data;
    recent.bytes = bytesOf(data);
  }
  return recent.bytes;
}

export class BufferWrite implements Step {
  private readonly block: Uint8Array;
  private readonly start: number = 0;
  private readonly length: number;

  /** `usable` is whether the buffer is neither mapped nor destroyed. */
  constructor(
    private readonly queue: GPUQueue,
    private readonly buffer: GPUBuffer,
    private readonly offset: number,
    private readonly usable: boolean,
    data: Data,
    start?: number,
    count?: number,
  ) {
    const bytes = bytesWritten(data, start, count);
    const length = (this.length = bytes.length);
    if (length > BLOCK_BYTES / 16) {
      this.block = bytes.slice();
      return;
    }
    if (shared.used + length > BLOCK_BYTES) [shared.block, shared.used] = [new Uint8Array(BLOCK_BYTES), 0];
    const { block, used } = shared;
    if (length > FEW_BYTES) block.set(bytes, used);
    else for (let at = 0; at < length; at++) block[used + at] = bytes[at] as number;
    this.block = block;
    this.start = used;
    shared.used += length;
  }

  get call(): Call {
    const bytes = this.block.subarray(this.start, this.start + this.length);
    return {
      name: 'writeBuffer',
      self: resources.devices.get(this.queue),
      args: [this.buffer, Math.trunc(this.offset), bytes],
    };
  }

  failure(): Promise<string | undefined> {
    const { device, usage = 0, validSize = 0 } = resources.get(this.buffer) ?? {};
    const [offset, length] = [Math.trunc(this.offset), this.length];
    const writable = this.usable && device === resources.devices.get(this.queue) && usage & GPUBufferUsage.COPY_DST;
    const fits = (offset | length) % 4 === 0 && offset + length <= validSize;
    return Promise.resolve(writable && fits ? undefined : 'it failed validation');
  }
}
