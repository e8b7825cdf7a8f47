// The timer queries of a replay, in the order in which they began.
import { GL, type Gl, type Methods } from '../../webgl/context';

const [TIME_ELAPSED, GPU_DISJOINT] = [0x88bf, 0x8fbb];

const call = (gl: Gl, name: string, ...args: unknown[]): unknown =>
  (gl as unknown as Methods)[gl.version === 2 ? name : `${name.replace('Parameter', 'Object')}EXT`]?.(...args);

/** A result comes only in a later task. A timeout would be held to 4 ms. */
function nextTask(): Promise<void> {
  const channel = new MessageChannel();
  channel.port2.postMessage(null);
  return new Promise((resolve) => (channel.port1.onmessage = () => resolve(channel.port1.close())));
}

export class Timers {
  private begun: [Gl, unknown][] = [];
  private disjoint?: number;
  private readonly spare = new WeakMap<Gl, unknown[]>();

  /** Call it before a run. Asking whether the clock jumped also forgets that it did. */
  reset(contexts: Iterable<Gl>): void {
    [this.begun, this.disjoint] = [[], undefined];
    for (const gl of contexts) if (this.spare.has(gl)) gl.getParameter(GPU_DISJOINT);
  }

  begin(gl: Gl): void {
    if (!this.spare.has(gl)) this.spare.set(gl, []);
    const query = this.spare.get(gl)?.pop() ?? call(gl, 'createQuery');
    call(gl, 'beginQuery', TIME_ELAPSED, query);
    this.begun.push([gl, query]);
  }

  end(gl: Gl): void {
    call(gl, 'endQuery', TIME_ELAPSED);
  }

  /** Of the timers begun so far: each one's nanoseconds as a double, and then how many clocks were disjoint. */
  take(): () => Promise<Uint8Array> {
    const begun = this.begun.splice(0);
    return () => this.read(begun);
  }

  private async read(begun: [Gl, unknown][]): Promise<Uint8Array> {
    const waits = ([gl, query]: [Gl, unknown]): boolean =>
      !gl.isContextLost() && !call(gl, 'getQueryParameter', query, GL.QUERY_RESULT_AVAILABLE);
    for (const timer of begun.toReversed()) while (waits(timer)) await nextTask();
    const times = begun.map(([gl, query]) => Number(call(gl, 'getQueryParameter', query, GL.QUERY_RESULT)));
    for (const [gl, query] of begun) this.spare.get(gl)?.push(query);
    // The jump may have come in any frame of the run, and the first of them to ask would hide it from the rest.
    this.disjoint ??= [...new Set(begun.map(([gl]) => gl))].filter((gl) => gl.getParameter(GPU_DISJOINT)).length;
    return new Uint8Array(new Float64Array([...times, this.disjoint]).buffer);
  }
}
