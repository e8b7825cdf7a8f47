// What one command or bundle encoder, with its passes, was told. A frame makes thousands of calls, so those that only
// read objects and take plain values cost no allocation.
import type { MethodSchema } from '../../../api/schema';
import { needsNoWatching, type Call } from './objects';

/** Stands before a whole Call, in place of a method. */
const WHOLE = null;
const HEADER_WORDS = 3;

export class CommandLog {
  /** For each call: its method, the encoder, the number of arguments, and those; or WHOLE and a Call. */
  readonly words: unknown[] = [];
  /** The calls that were added whole. */
  readonly wholeCalls: Call[] = [];
  /** Once sealed: those calls, in order among the objects that other calls use and that need watching. */
  readonly uses: ({ call: Call } | { object: object })[] = [];

  add(call: Call): void {
    this.words.push(WHOLE, call);
    this.wholeCalls.push(call);
  }

  /** Done at every finish, and not at the captured frame's submit, so that this loop is compiled by then. */
  seal(): void {
    const { words, uses } = this;
    const seen = new Set<object>();
    for (let at = 0; at < words.length;) {
      if (words[at] === WHOLE) {
        uses.push({ call: words[at + 1] as Call });
        at += 2;
        continue;
      }
      const end = at + HEADER_WORDS + (words[at + 2] as number);
      for (at += HEADER_WORDS; at < end; at++) {
        const object = words[at];
        if (typeof object !== 'object' || object === null || needsNoWatching.has(object) || seen.has(object)) continue;
        seen.add(object);
        uses.push({ object });
      }
    }
  }

  *calls(): Generator<Call> {
    const { words } = this;
    for (let at = 0; at < words.length;) {
      if (words[at] === WHOLE) {
        yield words[at + 1] as Call;
        at += 2;
        continue;
      }
      const [method, self, count] = words.slice(at, (at += HEADER_WORDS)) as [MethodSchema, object, number];
      yield { name: method.name, method, self, args: words.slice(at, (at += count)) };
    }
  }
}
