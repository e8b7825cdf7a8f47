// Times passes with a ring of timestamp queries, read back through pooled buffers that nothing waits for.
import { bare, errorOf, submitCommands } from '../../../gpu/bare';
import type { FrameRecord, PassRecord } from '../frame-record';
import type { Frames } from '../frames';

/** The most that one query set may hold. */
const QUERIES = 4096;
const QUERY_BYTES = 8;
const MOST_READBACKS = 32;
/** Rounding can put an end this far before its beginning. Any further, and the clock was reset. */
const ROUNDING_NS = 200_000n;

export interface Stamps {
  pass: PassRecord;
  /** Of the beginning, counted without wrapping. The end's is the next. */
  serial: number;
  /** Which of the two are copied from the page's own queries. */
  borrowed: [boolean, boolean];
}

type Submitted = Stamps & { frame: FrameRecord };

/** Keeps times small enough for a double to hold every nanosecond. */
let origin: bigint | undefined;

export class PassTimer {
  /** Set if there is no query set to be had: Metal has only 32 of them. Every pass that used it would be invalid. */
  failure?: string;
  private querySet!: GPUQuerySet;
  private idlePipeline?: GPUComputePipeline;
  private readonly resolved: GPUBuffer;
  private borrowedValues?: GPUBuffer;
  private readonly buffers: GPUBuffer[] = [];
  private readonly idleReadbacks: GPUBuffer[] = [];
  private readbacks = 0;
  /** What each query held when last read. One that still holds it belongs to a pass that never ran. */
  private readonly previous = new BigUint64Array(QUERIES);
  private nextSerial = 0;
  private submitted: Submitted[] = [];

  /** The timer is in `uncollected` while it has submitted passes that nobody has begun to read. */
  constructor(
    private readonly device: GPUDevice,
    private readonly frames: Pick<Frames, 'reportSoon'>,
    private readonly uncollected: Set<PassTimer>,
  ) {
    void errorOf(device, () => {
      this.querySet = bare(device).createQuerySet({
        label: 'framescope timestamps',
        type: 'timestamp',
        count: QUERIES,
      });
    }).then((error) => (this.failure = error && `the GPU gave no timestamp query set: ${error.trim()}`));
    this.resolved = this.newBuffer(GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC);
  }

  reserve(pass: PassRecord): Stamps {
    const serial = this.nextSerial;
    this.nextSerial += 2;
    return { pass, serial, borrowed: [false, false] };
  }

  writesFor({ serial }: Stamps): GPURenderPassTimestampWrites {
    const index = serial % QUERIES;
    return { querySet: this.querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 };
  }

  /**
   * A pass takes one query set, and here it is the page's. Its values are copied out as soon as the pass has ended,
   * which is when to call the result. An end that the page does not stamp gets a tiny pass of ours beside it.
   */
  borrow(encoder: GPUCommandEncoder, stamps: Stamps, theirs: GPURenderPassTimestampWrites): () => void {
    const { querySet, beginningOfPassWriteIndex: beginning, endOfPassWriteIndex: end } = theirs;
    const commands = bare(encoder);
    const first = stamps.serial % QUERIES;
    const stampHere = (index: number): void => {
      const timestampWrites = { querySet: this.querySet, beginningOfPassWriteIndex: index };
      // Metal gives a pass that dispatches nothing no timestamps.
      const pass = bare(commands.beginComputePass({ timestampWrites }));
      pass.setPipeline((this.idlePipeline ??= this.newIdlePipeline()));
      pass.dispatchWorkgroups(1);
      pass.end();
    };
    const copy = (from: number, to: number): void => {
      this.borrowedValues ??= this.newBuffer(GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC);
      commands.resolveQuerySet(querySet, from, 1, this.resolved, 0);
      commands.copyBufferToBuffer(this.resolved, 0, this.borrowedValues, to * QUERY_BYTES, QUERY_BYTES);
    };
    stamps.borrowed = [beginning !== undefined, end !== undefined];
    if (beginning === undefined) stampHere(first);
    return () => {
      if (end === undefined) stampHere(first + 1);
      else copy(end, first + 1);
      if (beginning !== undefined) copy(beginning, first);
    };
  }

  /** Call before a submit: its passes may write queries that earlier ones have yet to give up. */
  makeRoom(): void {
    if (this.nextSerial - (this.submitted[0]?.serial ?? Infinity) > QUERIES / 2) this.collect();
  }

  passSubmitted(stamps: Stamps, frame: FrameRecord): void {
    if (this.nextSerial - stamps.serial > QUERIES) {
      frame.untimed = `over ${QUERIES / 2} passes were encoded ahead of their submit`;
      return;
    }
    frame.waiting++;
    this.submitted.push({ ...stamps, frame });
    this.uncollected.add(this);
  }

  collect(): void {
    const batch = this.submitted.sort((a, b) => a.serial - b.serial);
    this.submitted = [];
    this.uncollected.delete(this);
    if (batch.length === 0) return;
    const readback = this.idleReadbacks.pop() ?? this.newReadback();
    if (!readback) return this.settle(batch, 'the GPU is too far behind');
    const bytes = batch.length * 2 * QUERY_BYTES;
    submitCommands(this.device, (encoder) => this.encodeReads(encoder, batch, readback));
    const read = (): void => {
      const values = new BigUint64Array(bare(readback).getMappedRange(0, bytes));
      batch.forEach((stamps, index) => this.store(stamps, values[2 * index] ?? 0n, values[2 * index + 1] ?? 0n));
      bare(readback).unmap();
      this.idleReadbacks.push(readback);
    };
    bare(readback)
      .mapAsync(GPUMapMode.READ, 0, bytes)
      .then(read)
      .then(
        () => this.settle(batch),
        () => this.settle(batch, 'the device was lost'),
      );
  }

  destroy(): void {
    this.uncollected.delete(this);
    this.settle(this.submitted.splice(0), 'the device was destroyed');
    bare(this.querySet).destroy();
    for (const buffer of this.buffers) bare(buffer).destroy();
  }

  /** One copy for each run of neighbouring queries: usually one for the whole frame. */
  private encodeReads(encoder: GPUCommandEncoder, batch: Submitted[], readback: GPUBuffer): void {
    const runs: { first: number; count: number; source: GPUBuffer }[] = [];
    for (const { serial, borrowed } of batch) {
      borrowed.forEach((isBorrowed, side) => {
        const first = (serial + side) % QUERIES;
        const source = (isBorrowed && this.borrowedValues) || this.resolved;
        const last = runs.at(-1);
        if (last?.source === source && last.first + last.count === first) last.count++;
        else runs.push({ first, count: 1, source });
      });
    }
    let offset = 0;
    for (const { first, count, source } of runs) {
      const own = source === this.resolved;
      if (own) encoder.resolveQuerySet(this.querySet, first, count, source, 0);
      encoder.copyBufferToBuffer(source, own ? 0 : first * QUERY_BYTES, readback, offset, count * QUERY_BYTES);
      offset += count * QUERY_BYTES;
    }
  }

  private store({ pass, serial, frame }: Submitted, beginning: bigint, end: bigint): void {
    const index = serial % QUERIES;
    const ran = [beginning, end].every((time, side) => time !== 0n && time !== this.previous[index + side]);
    this.previous.set([beginning, end], index);
    if (!ran) return;
    if (beginning - end > ROUNDING_NS) return frame.discardTimes("the GPU's clock went backwards");
    origin ??= beginning;
    pass.start = Number(beginning - origin) / 1e6;
    pass.duration = Math.max(0, Number(end - beginning)) / 1e6;
  }

  private settle(batch: Submitted[], failure?: string): void {
    for (const { frame } of batch) {
      frame.waiting--;
      frame.untimed ??= failure;
    }
    this.frames.reportSoon();
  }

  private newReadback(): GPUBuffer | undefined {
    if (this.readbacks === MOST_READBACKS) return undefined;
    this.readbacks++;
    return this.newBuffer(GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
  }

  private newIdlePipeline(): GPUComputePipeline {
    const module = bare(this.device).createShaderModule({ code: '@compute @workgroup_size(1) fn main() {}' });
    return bare(this.device).createComputePipeline({ layout: 'auto', compute: { module } });
  }

  private newBuffer(usage: number): GPUBuffer {
    const buffer = bare(this.device).createBuffer({ label: 'framescope timing', size: QUERIES * QUERY_BYTES, usage });
    this.buffers.push(buffer);
    return buffer;
  }
}
