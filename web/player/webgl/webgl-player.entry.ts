// The browser's half of frame::BrowserPlayer, for WebGL. It decides nothing: each method does what the program sends.
import { Courier, type Parcel } from '../../gpu/courier';
import { errorName, type Gl, takeErrors } from '../../webgl/context';
import type { WireCall } from '../executor';
import { Executor, type PreparedCall } from './executor';
import { waitForGpu } from './objects';

interface Outcome {
  error?: string;
  lost?: string;
}

interface Reads extends Outcome {
  reads: Parcel[];
  /** Whether others wait for takeReads. */
  more?: boolean;
}

const PIECE_BYTES = 4 << 20;

class Player {
  readonly courier = new Courier();
  private readonly programs = new Map<number, PreparedCall[]>();
  private readonly executor = new Executor();
  /** Each read goes in pieces, and an empty one ends it. */
  private pieces: Uint8Array[] = [];

  async putBytes(id: number, size: number, offset: number, piece: Parcel): Promise<void> {
    if (offset === 0) this.executor.blobs.set(id, new Uint8Array(size));
    this.executor.blobs.get(id)?.set(await this.courier.unpack(piece), offset);
  }

  async execute(json: string, bytes: Parcel): Promise<Outcome> {
    const calls: PreparedCall[] = [];
    const outcome = await this.decode(json, bytes, calls);
    return outcome.error ? outcome : this.play(calls);
  }

  append(program: number, json: string, bytes: Parcel): Promise<Outcome> {
    if (!this.programs.has(program)) this.programs.set(program, []);
    return this.decode(json, bytes, this.programs.get(program) ?? []);
  }

  /** `wallMs` is from the last program's first call until the GPU was done. */
  async run(programs: number[], readLimit: number): Promise<Reads & { wallMs?: number }> {
    [this.executor.reads, this.pieces] = [[], []];
    let wallMs = 0;
    for (const program of programs) {
      const calls = this.programs.get(program) ?? [];
      this.executor.timers.reset(this.executor.contexts);
      const start = performance.now();
      const outcome = this.play(calls, true);
      if (outcome.error ?? outcome.lost) return { ...outcome, reads: [] };
      wallMs = performance.now() - start;
    }
    return { ...(await this.takeReads(readLimit)), wallMs };
  }

  /** The same with no wait between the programs. */
  async runTogether(programs: number[], readLimit: number): Promise<Reads> {
    [this.executor.reads, this.pieces] = [[], []];
    this.executor.timers.reset(this.executor.contexts);
    // Without a flush the driver may move one program's uploads in among the timers of the last.
    const flush = (context: PreparedCall['context']): PreparedCall => ({
      name: 'flush',
      context,
      run: () => (context.object as Gl | null)?.flush(),
    });
    const calls = programs.flatMap((program) => {
      const own = this.programs.get(program) ?? [];
      return own.concat(own.slice(-1).map(({ context }) => flush(context)));
    });
    const outcome = this.play(calls, true);
    return (outcome.error ?? outcome.lost) ? { ...outcome, reads: [] } : this.takeReads(readLimit);
  }

  async takeReads(limit: number): Promise<Reads> {
    const reads: Parcel[] = [];
    for (let size = 0; size < limit;) {
      const next = this.pieces.length === 0 ? this.executor.reads.shift() : undefined;
      if (next) this.split(typeof next === 'function' ? await next() : next);
      const piece = this.pieces.shift();
      if (!piece) break;
      reads.push(await this.courier.pack(piece));
      size += piece.length;
    }
    return { reads, more: this.pieces.length + this.executor.reads.length > 0 };
  }

  release(objects: number[], programs: number[]): void {
    for (const id of objects) this.executor.release(id);
    for (const id of programs) this.programs.delete(id);
  }

  private split(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) this.pieces.push(bytes.subarray(at, at + PIECE_BYTES));
    this.pieces.push(new Uint8Array());
  }

  private async decode(json: string, bytes: Parcel, calls: PreparedCall[]): Promise<Outcome> {
    this.executor.attached = await this.courier.unpack(bytes);
    for (const call of JSON.parse(json) as WireCall[]) {
      try {
        calls.push(this.executor.prepare(call));
      } catch (exception) {
        return { error: `${call[0]}: ${(exception as Error).message}` };
      }
    }
    return {};
  }

  /** Goes on past a call that fails, since the last calls put the context back to rest. */
  private play(calls: PreparedCall[], waits = false, checksEach = false): Outcome {
    const contexts = new Set<Gl>();
    let error: string | undefined;
    let last: PreparedCall['context'] | undefined;
    for (const { name, context, run } of calls) {
      try {
        run();
      } catch (exception) {
        error ??= `${name}: ${(exception as Error).message}`;
      }
      if (context !== last && context.object) contexts.add((last = context).object as Gl);
      const [code] = checksEach && context.object ? takeErrors(context.object as Gl) : [];
      if (code) error ??= `${name} gave ${errorName(code)}`;
    }
    for (const gl of waits ? contexts : []) waitForGpu(gl);
    const [code] = [...contexts].flatMap(takeErrors);
    if ([...contexts].some((gl) => gl.isContextLost())) return { lost: 'a WebGL context was lost' };
    if (error !== undefined || !code) return { error };
    // Asking after each call is slow, so it is done only to name the culprit.
    return { error: (waits && !checksEach && this.play(calls, true, true).error) || `a call gave ${errorName(code)}` };
  }
}

Object.assign(globalThis, { openPlayer: () => void Object.assign(globalThis, { player: new Player() }) });
