// What one command or bundle encoder, with its passes, was told. A frame makes thousands of calls, so those that only
// read objects and take plain values are kept as a few words in a block, and cost no allocation.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import type { Call } from './objects';
import type { Origin } from './origins';

/** A plain call has at most this many arguments, of which at most one is an object. */
export const MOST_PLAIN_ARGUMENTS = 5;
const CODES_PER_METHOD = MOST_PLAIN_ARGUMENTS + 1;

/** A word that begins an entry is one of these, or a method's code plus the number of arguments that follow. */
enum Entry {
  EndOfBlock = -1,
  /** A Call follows. */
  Whole = -2,
  /** The encoder of the plain calls from here on follows. */
  Encoder = -3,
  /** The Origin of the next plain call follows. */
  Origin = -4,
}

export const codeOf = (method: MethodSchema): number => schema.methods.indexOf(method) * CODES_PER_METHOD;

/** Blocks double in size, so that the many short logs stay small. */
const FIRST_BLOCK_WORDS = 32;
const LARGEST_BLOCK: unknown[] = Array.from({ length: 8192 }, () => null);

const spareBlocks: unknown[][] = [];

/** Makes room for some 40,000 calls now, so that the captured frame waits for neither fresh memory nor the collector. */
export function reserveBlocks(): void {
  while (spareBlocks.length < 16) spareBlocks.push(LARGEST_BLOCK.slice());
}

export class CommandLog {
  /** The calls that were added whole. */
  readonly wholeCalls: Call[] = [];
  /** Those calls, in order among the objects that plain calls use and that need watching. */
  readonly uses: ({ call: Call } | { object: object })[] = [];

  private block = LARGEST_BLOCK.slice(0, FIRST_BLOCK_WORDS);
  private readonly blocks = [this.block];
  private used = 0;
  private readonly seen = new Set<object>();

  constructor(readonly isBundle = false) {}

  addWhole(call: Call): void {
    this.add(Entry.Whole, 1, call);
    this.wholeCalls.push(call);
    this.uses.push({ call });
  }

  setEncoder(encoder: object): void {
    this.add(Entry.Encoder, 1, encoder);
  }

  setOrigin(origin: Origin): void {
    this.add(Entry.Origin, 1, origin);
  }

  add(code: number, count: number, a: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown): void {
    if (this.used + CODES_PER_METHOD >= this.block.length) this.startBlock();
    const { block, used } = this;
    block[used] = code;
    block[used + 1] = a;
    block[used + 2] = b;
    if (count > 2) {
      block[used + 3] = c;
      block[used + 4] = d;
      block[used + 5] = e;
    }
    this.used = used + 1 + count;
  }

  /** As `add`, and short enough to be inlined. Gives false, having added nothing, if the block is full. */
  addShort(code: number, count: number, a: unknown, b: unknown): boolean {
    const { block, used } = this;
    if (used + CODES_PER_METHOD >= block.length) return false;
    block[used] = code + count;
    block[used + 1] = a;
    block[used + 2] = b;
    this.used = used + 1 + count;
    return true;
  }

  /** For an object among a plain call's arguments. */
  watch(object: object): void {
    if (this.seen.has(object)) return;
    this.seen.add(object);
    this.uses.push({ object });
  }

  *calls(): Generator<Call> {
    this.block[this.used] = Entry.EndOfBlock;
    let self: object | undefined;
    let origin: Origin | undefined;
    for (const block of this.blocks) {
      for (let at = 0, code; (code = block[at++] as Entry) !== Entry.EndOfBlock;) {
        if (code === Entry.Whole) {
          yield block[at++] as Call;
        } else if (code === Entry.Encoder) {
          self = block[at++] as object;
        } else if (code === Entry.Origin) {
          origin = block[at++] as Origin;
        } else {
          const method = schema.methods[Math.floor(code / CODES_PER_METHOD)] as MethodSchema;
          yield { name: method.name, method, self, args: block.slice(at, (at += code % CODES_PER_METHOD)), origin };
          origin = undefined;
        }
      }
    }
  }

  private startBlock(): void {
    this.block[this.used] = Entry.EndOfBlock;
    const words = 2 * this.block.length;
    this.block = (words >= LARGEST_BLOCK.length ? spareBlocks.pop() : undefined) ?? LARGEST_BLOCK.slice(0, words);
    this.blocks.push(this.block);
    this.used = 0;
  }
}
