// Notes the calls of a frame as cheaply as can be: numbers into one typed array, and all else into a list.
import type { Kind, Method } from '../../../api/webgl/schema';
import type { Origin } from '../capture/origins';
import type { Context } from './objects';

export interface Call {
  name: string;
  self?: object;
  args: unknown[];
  result?: object;
  origin?: Origin;
}

/** In place of a method's number: the next entry of the list is a whole call, or the context of the calls that follow. */
const [WHOLE, CONTEXT] = [-1, -2];
/** Room that every call may count on, apart from its lists. */
const HEADROOM = 64;

export const isList = (kind: Kind): boolean => kind === 'floats' || kind === 'ints' || kind === 'uints';

export class Tape {
  on = false;
  /** What the last call was made on. Any other takes the slow way, through `meet`. */
  target: unknown = null;
  private numbers = new Float64Array(1 << 16);
  private used = 0;
  private others: unknown[] = [];

  /** `meet` gives whether the call that has just been made is to be noted. */
  constructor(readonly meet: (target: unknown, name: string) => boolean | undefined) {}

  clear(): void {
    [this.used, this.others, this.target] = [0, [], null];
  }

  begin(method: number, target: unknown, name: string): boolean {
    if (target !== this.target && !this.meet(target, name)) return false;
    if (this.used + HEADROOM > this.numbers.length) this.grow(0);
    this.numbers[this.used++] = method;
    return true;
  }

  put(value: unknown): void {
    if (typeof value === 'number' && value === value) {
      this.numbers[this.used++] = value;
    } else {
      this.numbers[this.used++] = NaN;
      this.others.push(value);
    }
  }

  /** `count` values from `offset`, or with 0 all from there on. */
  putList(given: unknown, offset: number, count: number): void {
    const list = (ArrayBuffer.isView(given) || Array.isArray(given) ? given : [...(given as number[])]) as number[];
    const left = Math.max(0, list.length - offset);
    const length = count > 0 && count < left ? count : left;
    if (this.used + length + HEADROOM > this.numbers.length) this.grow(length);
    const { numbers } = this;
    let { used } = this;
    numbers[used++] = length;
    for (let index = 0; index < length; index++) numbers[used++] = list[offset + index] as number;
    this.used = used;
  }

  putWhole(call: Call): void {
    this.mark(WHOLE, call);
  }

  putContext(context: Context): void {
    this.mark(CONTEXT, context);
  }

  /** A list has lost the offset and the length that followed it. A draw's origin comes after its arguments. */
  *calls(methods: Method[]): Generator<Call & { kinds?: Kind[] }> {
    const { numbers, others } = this;
    let [at, other] = [0, 0];
    let self: object | undefined;
    const number = (): number => numbers[at++] ?? 0;
    const value = (): unknown => (Number.isNaN(numbers[at]) ? (at++, others[other++]) : number());
    const list = (length: number): number[] => [...numbers.subarray(at, (at += length))];
    while (at < this.used) {
      const code = number();
      const method = methods[code];
      if (code === CONTEXT) self = others[other++] as Context;
      if (code === WHOLE) yield others[other++] as Call;
      if (!method) continue;
      const kinds = keptKinds(method);
      const args = kinds.map((kind) => (isList(kind) ? list(number()) : value()));
      const origin = method.role === 'draw' || method.role === 'clear' ? (value() as Origin | undefined) : undefined;
      yield { name: method.stored, self, args, kinds, origin };
    }
  }

  private mark(code: number, entry: unknown): void {
    if (this.used + HEADROOM > this.numbers.length) this.grow(0);
    this.numbers[this.used++] = code;
    this.others.push(entry);
  }

  private grow(more: number): void {
    const numbers = new Float64Array(2 * this.numbers.length + more);
    numbers.set(this.numbers);
    this.numbers = numbers;
  }
}

/** The arguments that a capture keeps. A multi-draw keeps its offsets, as zeros. */
export function keptKinds({ name, kinds }: Method): Kind[] {
  const list = kinds.findIndex(isList);
  return list < 0 || /^(multiDraw|invalidate)/.test(name) ? kinds : kinds.slice(0, list + 1);
}
