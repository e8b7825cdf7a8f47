// The GPU time of as many rows as can be timed without slowing the page.
import { hiddenField } from '../core/hidden';
import { type Hooks, WEBGL_CONTEXTS } from '../core/hooks';
import { Counts } from '../live/counts';
import { FrameRecord } from '../live/frame-record';
import { changed } from '../live/webgpu/descriptors';
import { PassTimer, type Stamps } from '../live/webgpu/pass-timer';
import { GPU_DISJOINT, TIME_ELAPSED } from '../live/webgl/timer';
import type { Row, Rows } from './rows';
import { Allowance } from './sites';
import { ask, isWebGL2, type WebGL } from './webgl-state';

const TIMERS_PER_MS = 0.4;
const MOST_TIMERS_AT_ONCE = 60;
const MOST_QUERIES_IN_ROW = 8;
const [RESULT, RESULT_AVAILABLE] = [0x8866, 0x8867];

interface Encoding {
  timer: PassTimer;
  stamps: Stamps[];
  /** Whether some pass of it has none. */
  partial: boolean;
}

export class GpuTime {
  /** Times every row, whatever that costs. */
  timesAll = false;
  private frame?: FrameRecord = new FrameRecord('webgpu');
  private waiting: [FrameRecord, Row][] = [];
  private readonly allowance = new Allowance(TIMERS_PER_MS, MOST_TIMERS_AT_ONCE);
  private readonly uncollected = new Set<PassTimer>();
  private readonly glTimers = new WeakMap<WebGL, object | null>();
  private running?: () => void;
  private polls: (() => boolean)[] = [];
  private submits = 0;

  constructor(hooks: Hooks, rows: Rows) {
    rows.onEnd.add((row) => {
      this.endQuery();
      if (this.frame) this.waiting.push([this.frame, row]);
      this.frame = this.timesAll || this.allowance.any ? new FrameRecord('webgpu') : undefined;
    });
    this.hookWebGpu(hooks);
    // Only one such query can run at once, so ours give way for good.
    hooks.around(WEBGL_CONTEXTS, 'beginQuery', (gl: WebGL, [target]: [number]) => {
      if (target === TIME_ELAPSED) this.giveWay(gl);
    });
    hooks.after(WEBGL_CONTEXTS, 'getExtension', (gl: WebGL, [name]: [string], extension: object | null) => {
      if (extension && name === 'EXT_disjoint_timer_query')
        hooks.around(Object.getPrototypeOf(extension) as object, 'beginQueryEXT', () => this.giveWay(gl));
    });
  }

  /** The end of each row whose time has come since the last call, and that time. */
  take(): [endMs: number, gpuMs: number][] {
    for (const timer of this.uncollected) timer.collect();
    this.polls = this.polls.filter((poll) => !poll());
    const done = this.waiting.filter(([frame]) => frame.waiting === 0);
    this.waiting = this.waiting.filter(([frame]) => frame.waiting > 0);
    return done.flatMap(([{ gpuTimeMs, passes, untimed }, row]) => {
      const ms = passes.length === 0 && !untimed ? 0 : gpuTimeMs;
      return ms === undefined ? [] : [[row.endMs, ms]];
    });
  }

  get pending(): boolean {
    return this.waiting.length > 0;
  }

  beginQuery(gl: WebGL): void {
    const { frame } = this;
    this.endQuery();
    if (!frame || frame.untimed) return;
    const extension = this.glTimerOf(gl);
    if (!extension || frame.passes.length === MOST_QUERIES_IN_ROW) return void (frame.untimed = 'no timer');
    const call = (name: string, ...args: unknown[]): unknown =>
      isWebGL2(gl) ? ask(gl, name, ...args) : ask(extension, `${name.replace('Parameter', 'Object')}EXT`, ...args);
    const [pass, query] = [this.newPass(frame), call('createQuery')];
    call('beginQuery', TIME_ELAPSED, query);
    frame.waiting++;
    this.running = () => call('endQuery', TIME_ELAPSED);
    this.polls.push(() => {
      const lost = gl.isContextLost();
      if (!lost && !call('getQueryParameter', query, RESULT_AVAILABLE)) return false;
      if (lost || ask(gl, 'getParameter', GPU_DISJOINT)) frame.untimed = 'disjoint';
      else pass.duration = Number(call('getQueryParameter', query, RESULT)) / 1e6;
      call('deleteQuery', query);
      frame.waiting--;
      return true;
    });
  }

  endQuery(): void {
    this.running?.();
    this.running = undefined;
  }

  private giveWay(gl: WebGL): void {
    if (this.running && this.frame) this.frame.untimed = 'the page has timers of its own';
    this.endQuery();
    this.glTimers.set(gl, null);
  }

  private glTimerOf(gl: WebGL): object | null | undefined {
    if (gl.isContextLost()) return void this.glTimers.delete(gl);
    const name = `EXT_disjoint_timer_query${isWebGL2(gl) ? '_webgl2' : ''}`;
    if (!this.glTimers.has(gl)) this.glTimers.set(gl, ask(gl, 'getExtension', name) as object | null);
    return this.glTimers.get(gl);
  }

  private newPass(frame?: FrameRecord): Stamps['pass'] {
    const pass = { label: '', type: 'render' as const, counts: new Counts(), regions: [] };
    this.allowance.spend();
    frame?.addPass(pass);
    return pass;
  }

  private hookWebGpu(hooks: Hooks): void {
    const timers = hiddenField<PassTimer>();
    const encodings = hiddenField<Encoding>();
    hooks.around('GPUAdapter', 'requestDevice', (adapter: GPUAdapter, args: [GPUDeviceDescriptor?]) => {
      if (!adapter.features.has('timestamp-query')) return;
      const descriptor = args[0] ?? {};
      args[0] = changed(descriptor, { requiredFeatures: [...(descriptor.requiredFeatures ?? []), 'timestamp-query'] });
    });
    hooks.after('GPUDevice', 'createCommandEncoder', (device: GPUDevice, _, encoder: object) => {
      if (!this.frame || !device.features.has('timestamp-query')) return;
      let timer = timers.get(device);
      if (!timer)
        timers.set(device, (timer = new PassTimer(device, { reportSoon: () => undefined }, this.uncollected)));
      if (!timer.failure) encodings.set(encoder, { timer, stamps: [], partial: false });
    });
    hooks.around(
      'GPUCommandEncoder',
      'beginRenderPass beginComputePass',
      (encoder, args: [GPUComputePassDescriptor?]) => {
        const encoding = encodings.get(encoder);
        if (!encoding) return;
        // A pass takes one query set, and here it is the page's.
        if (args[0]?.timestampWrites) return void (encoding.partial = true);
        const stamps = encoding.timer.reserve(this.newPass());
        encoding.stamps.push(stamps);
        args[0] = changed(args[0] ?? {}, { timestampWrites: encoding.timer.writesFor(stamps) });
      },
    );
    hooks.after('GPUCommandEncoder', 'finish', (encoder, _, buffer: object) => {
      const encoding = encodings.get(encoder);
      if (encoding) encodings.set(buffer, encoding);
    });
    hooks.around('GPUQueue', 'submit', (_, [buffers]: [Iterable<object>]) => {
      const { frame } = this;
      if (!frame) return;
      const submitted = (Array.isArray(buffers) ? buffers : [undefined]).map((buffer) => encodings.get(buffer));
      for (const encoding of submitted) encoding?.timer.makeRoom();
      this.submits++;
      for (const encoding of submitted) {
        if (!encoding || encoding.partial) frame.untimed = 'some pass has no timestamps';
        for (const stamps of encoding?.stamps ?? []) {
          stamps.pass.submit = this.submits;
          frame.addPass(stamps.pass);
          encoding?.timer.passSubmitted(stamps, frame);
        }
      }
    });
  }
}
