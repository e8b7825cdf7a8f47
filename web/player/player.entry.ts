// The browser's half of frame::BrowserPlayer, for WebGPU. It decides nothing: each method does what the program sends.
import { bestAdapter, limitsOf } from '../gpu/adapter';
import { errorOf } from '../gpu/bare';
import { Courier, type Parcel } from '../gpu/courier';
import { Readback } from '../gpu/readback';
import { Executor, type PreparedCall, type WireCall } from './executor';
import { OneSubmit } from './one-submit';
import { playTogether } from './together';

const LOSS_NOTICE_MS = 500;

interface Outcome {
  error?: string;
  lost?: string;
}

interface Reads extends Outcome {
  reads: Parcel[];
  /** Whether others wait for takeReads. */
  more?: boolean;
}

/** Most reads of a replay are a few timestamps. */
const STAGING_BYTES = 1 << 16;

class Player {
  readonly courier = new Courier();
  private readonly programs = new Map<number, PreparedCall[]>();
  private readonly executor: Executor;
  private readonly readback: Readback;
  private lost?: string;

  constructor(private readonly device: GPUDevice) {
    this.readback = new Readback(device, STAGING_BYTES);
    this.executor = new Executor(device, this.readback);
    void device.lost.then(({ message }) => (this.lost = message));
  }

  /** Adds a piece to bytes that calls can then refer to as an object. */
  async putBytes(id: number, size: number, offset: number, piece: Parcel): Promise<void> {
    if (offset === 0) this.executor.objects.set(id, new Uint8Array(size));
    (this.executor.objects.get(id) as Uint8Array).set(await this.courier.unpack(piece), offset);
  }

  async execute(json: string, bytes: Parcel): Promise<Outcome> {
    this.executor.attached = await this.courier.unpack(bytes);
    return this.checked(() => {
      for (const call of JSON.parse(json) as WireCall[])
        this.step(call[0], () => this.executor.execute(this.executor.prepare(call)));
    });
  }

  async append(program: number, json: string, bytes: Parcel): Promise<Outcome> {
    this.executor.attached = await this.courier.unpack(bytes);
    const calls = this.programs.get(program) ?? [];
    this.programs.set(program, calls);
    try {
      for (const call of JSON.parse(json) as WireCall[])
        this.step(call[0], () => calls.push(this.executor.prepare(call)));
    } catch (exception) {
      return { error: String(exception) };
    }
    return {};
  }

  /** `wallMs` is from the last program's first call on the queue until the GPU was done. */
  async run(programs: number[], readLimit: number): Promise<Reads & { wallMs?: number }> {
    this.readback.release();
    this.executor.reads = [];
    // Only the wall clock needs the earlier programs to be over, and a frame with reads is not timed by that.
    if (this.programs.get(programs.at(-1) ?? 0)?.at(-1)?.name === 'read')
      return this.runTogether(programs, readLimit, false);
    for (const program of programs.slice(0, -1)) {
      const outcome = await this.play(program);
      if (outcome.error ?? outcome.lost) return { ...outcome, reads: [] };
    }
    // Each wait for the GPU's process costs a millisecond or more, so the reads do not wait their turn.
    const [outcome, taken] = await Promise.all([this.play(programs.at(-1) ?? 0), this.takeReads(readLimit)]);
    return { ...taken, ...outcome, error: outcome.error ?? taken.error, lost: this.lost };
  }

  /** The same with no wait between the programs. */
  async runTogether(programs: number[], readLimit: number, software: boolean): Promise<Reads> {
    this.readback.release();
    this.executor.reads = [];
    const played = this.checked(() => {
      const schedule = programs.map((program) => this.programs.get(program) ?? []);
      // The waits between one frame's own submits are a figure that is reported.
      const submitsOnce = (calls: PreparedCall[]): boolean => calls.filter(({ name }) => name === 'submit').length < 2;
      const joins = software && [...new Set(schedule)].every(submitsOnce);
      const joined = joins ? new OneSubmit(this.device, this.executor) : undefined;
      playTogether(schedule, this.executor, (call) =>
        this.step(call.name, () => joined?.takes(call) || this.executor.execute(call)),
      );
      joined?.flush();
    });
    const [outcome, taken] = await Promise.all([played, this.takeReads(readLimit)]);
    return { ...taken, ...outcome, error: outcome.error ?? taken.error, lost: this.lost };
  }

  /** The bytes of the last run's next reads, up to about `limit`. */
  async takeReads(limit: number): Promise<Reads> {
    const reads: Parcel[] = [];
    try {
      for (let size = 0; size < limit;) {
        const read = this.executor.reads.shift();
        if (!read) break;
        await read(async (bytes) => {
          reads.push(await this.courier.pack(bytes));
          size += bytes.length;
        });
      }
    } catch (failure) {
      // A read can fail before the device says that it is lost.
      await Promise.race([this.device.lost, new Promise((resolve) => setTimeout(resolve, LOSS_NOTICE_MS))]);
      return { reads, error: (failure as Error).message, lost: this.lost };
    }
    return { reads, more: this.executor.reads.length > 0 };
  }

  release(objects: number[], programs: number[]): void {
    for (const id of objects) this.executor.release(id);
    for (const id of programs) this.programs.delete(id);
  }

  private async play(program: number): Promise<Outcome & { wallMs: number }> {
    let start: number | undefined;
    const outcome = await this.checked(() => {
      for (const call of this.programs.get(program) ?? []) {
        if (call.target === this.device.queue) start ??= performance.now();
        this.step(call.name, () => this.executor.execute(call));
      }
    });
    return { ...outcome, wallMs: start === undefined ? 0 : performance.now() - start };
  }

  private step(name: string, work: () => unknown): void {
    try {
      work();
    } catch (exception) {
      throw new Error(`${name}: ${(exception as Error).message}`, { cause: exception });
    }
  }

  private async checked(work: () => void): Promise<Outcome> {
    const pendingError = errorOf(this.device, work);
    const done = this.device.queue.onSubmittedWorkDone().catch(String);
    const [error] = await Promise.all([pendingError, done]);
    return { error, lost: this.lost };
  }
}

/** One device stands in for all of a capture's, so it has all that the adapter offers. */
async function openPlayer(): Promise<void> {
  const adapter = await bestAdapter();
  if (!adapter) throw new Error('the browser has no WebGPU adapter');
  const requiredLimits = limitsOf(adapter);
  const requiredFeatures = [...adapter.features] as GPUFeatureName[];
  Object.assign(globalThis, { player: new Player(await adapter.requestDevice({ requiredFeatures, requiredLimits })) });
}

Object.assign(globalThis, { openPlayer });
