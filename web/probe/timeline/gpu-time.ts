// The GPU time of as many rows as can be timed without slowing the page.
import { hiddenField } from '../core/hidden';
import { Allowance } from '../core/allowance';
import type { Hooks } from '../core/hooks';
import { Counts } from '../live/counts';
import { FrameRecord } from '../live/frame-record';
import { changed } from '../live/webgpu/descriptors';
import { PassTimer, type Stamps } from '../live/webgpu/pass-timer';
import type { Row, Rows } from './rows';
import type { WebGL } from './webgl-state';
import { WebGLTimers } from './webgl-timers';

const TIMERS_PER_MS = 0.4;
const MOST_TIMERS_AT_ONCE = 60;
const MOST_QUERIES_IN_ROW = 8;
/** A page may never read its own timers. */
const LONGEST_WAIT_MS = 10_000;

interface Encoding {
  timer: PassTimer;
  stamps: Stamps[];
}

export class GpuTime {
  /** In the census WebGPU has every row timed, whatever that costs, and WebGL's timers are for single draws. */
  inCensus = false;
  readonly webgl: WebGLTimers;
  private frame?: FrameRecord = new FrameRecord('webgpu');
  private waiting: [FrameRecord, Row][] = [];
  private readonly allowance = new Allowance(TIMERS_PER_MS, MOST_TIMERS_AT_ONCE);
  private readonly uncollected = new Set<PassTimer>();
  private submits = 0;

  /** `onPageTimerEnd` is for beginning a timer of ours again. */
  constructor(hooks: Hooks, rows: Rows, onPageTimerEnd: () => void) {
    this.webgl = new WebGLTimers(hooks, () => this.frame && this.awaitPass(this.frame), onPageTimerEnd);
    rows.onEnd.add((row) => {
      this.webgl.end();
      if (this.frame && this.webgl.pageRuns) this.frame.untimed = "the page's own timer spans several frames";
      if (this.frame) this.waiting.push([this.frame, row]);
      this.frame =
        !this.webgl.pageRuns && (this.inCensus || this.allowance.any) ? new FrameRecord('webgpu') : undefined;
    });
    this.hookWebGpu(hooks);
  }

  /** The end of each row whose time has come since the last call, and that time. */
  take(): [endMs: number, gpuMs: number][] {
    for (const timer of this.uncollected) timer.collect();
    this.webgl.poll();
    const done = this.waiting.filter(([frame]) => frame.waiting === 0);
    this.waiting = this.waiting.filter(
      ([frame, row]) => frame.waiting > 0 && performance.now() - row.endMs < LONGEST_WAIT_MS,
    );
    return done.flatMap(([{ gpuTimeMs, passes, untimed }, row]) => {
      const ms = passes.length === 0 && !untimed ? 0 : gpuTimeMs;
      return ms === undefined ? [] : [[row.endMs, ms]];
    });
  }

  get pending(): boolean {
    return this.waiting.length > 0;
  }

  beginDrawing(gl: WebGL): void {
    const { frame, webgl } = this;
    if (!frame || frame.untimed || webgl.pageRuns) return;
    const onResult = this.awaitPass(frame);
    if (this.inCensus || frame.passes.length > MOST_QUERIES_IN_ROW || !webgl.begin(gl, onResult)) onResult();
  }

  private awaitPass(frame: FrameRecord): (ms?: number) => void {
    const pass = this.newPass(frame);
    frame.waiting++;
    return (ms) => {
      pass.duration = ms;
      if (ms === undefined) frame.untimed = 'a timer gave no result';
      frame.waiting--;
    };
  }

  private newPass(frame?: FrameRecord): Stamps['pass'] {
    const pass = { label: '', type: 'render' as const, counts: new Counts(), regions: [] };
    this.allowance.spend();
    frame?.addPass(pass);
    return pass;
  }

  private hookWebGpu(hooks: Hooks): void {
    const timers = hiddenField<PassTimer>();
    const borrowers = hiddenField<() => void>();
    hooks.after('GPURenderPassEncoder GPUComputePassEncoder', 'end', (pass) => borrowers.get(pass)?.());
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
      if (!timer.failure) encodings.set(encoder, { timer, stamps: [] });
    });
    hooks.around(
      'GPUCommandEncoder',
      'beginRenderPass beginComputePass',
      (encoder: GPUCommandEncoder, args: [GPUComputePassDescriptor?]) => {
        const encoding = encodings.get(encoder);
        if (!encoding) return;
        const stamps = encoding.timer.reserve(this.newPass());
        encoding.stamps.push(stamps);
        const theirs = args[0]?.timestampWrites;
        if (theirs) {
          const afterEnd = encoding.timer.borrow(encoder, stamps, theirs);
          return (pass: object) => borrowers.set(pass, afterEnd);
        }
        args[0] = changed(args[0] ?? {}, { timestampWrites: encoding.timer.writesFor(stamps) });
        return undefined;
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
        if (!encoding) frame.untimed = 'some pass has no timestamps';
        for (const stamps of encoding?.stamps ?? []) {
          stamps.pass.submit = this.submits;
          frame.addPass(stamps.pass);
          encoding?.timer.passSubmitted(stamps, frame);
        }
      }
    });
  }
}
