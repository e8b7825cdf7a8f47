// Packs calls and bytes into messages of a few megabytes, which record/receiver.cpp reads.
import { PIECE_BYTES } from '../../gpu/regions';

export interface Batch {
  /** The pieces, end to end. Valid until more are added. */
  data: Uint8Array;
  /** JSON: {pieces: [[blob, size]...], calls: [[section, name, self, result, args, stack]...]}. */
  index: string;
}

export enum Section {
  Setup,
  Frame,
  Results,
}

const MOST_CALLS = 20_000;

export class Batcher {
  private readonly buffer = new Uint8Array(2 * PIECE_BYTES);
  private used = 0;
  /** A full-sized piece that came first is the whole batch, and is not copied. */
  private alone?: Uint8Array;
  private pieces: [number, number][] = [];
  private calls: unknown[] = [];

  get full(): boolean {
    return this.used >= PIECE_BYTES || this.calls.length >= MOST_CALLS;
  }

  /** At most PIECE_BYTES, to a batch that is not full. */
  addPiece(blob: number, bytes: Uint8Array): void {
    if (this.used === 0 && bytes.length === PIECE_BYTES) this.alone = bytes;
    else this.buffer.set(bytes, this.used);
    this.used += bytes.length;
    this.pieces.push([blob, bytes.length]);
  }

  /** Any number of them. Each batch that fills up is sent. */
  async addBytes(blob: number, bytes: Uint8Array, send: (batch: Batch) => Promise<void>): Promise<void> {
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      this.addPiece(blob, bytes.subarray(start, start + PIECE_BYTES));
      if (this.full) await send(this.take());
    }
  }

  addCall(call: unknown): void {
    this.calls.push(call);
  }

  take(): Batch {
    // A lone surrogate is not valid in JSON that C++ reads; the browser replaces it too, on the way to the GPU.
    const index = JSON.stringify({ pieces: this.pieces, calls: this.calls }).replace(
      /(?<=[^\\](?:\\\\)*)\\ud[89a-f]\w\w/g,
      '\\ufffd',
    );
    const batch = { data: this.alone ?? this.buffer.subarray(0, this.used), index };
    [this.used, this.pieces, this.calls, this.alone] = [0, [], [], undefined];
    return batch;
  }
}
