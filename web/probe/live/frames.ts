// Cuts the page's work into frames, measures their script time, and reports them in order once the GPU has caught up.
import { afterThisTask, FrameClock } from '../core/frame-clock';
import type { Guard } from '../core/guard';
import { FrameRecord } from './frame-record';
import type { FrameStats, GraphicsApi } from './results';

export type Totals = Pick<FrameStats, 'memoryBytes' | 'shaderCompileMs'>;

export interface FrameHandlers {
  totals(api: GraphicsApi): Totals;
  /** The frame's script is over. Its GPU times may be far off. */
  ended(record: FrameRecord): void;
  report(stats: FrameStats, record: FrameRecord): void;
}

interface Task {
  start: number;
  lastActive: number;
  usedGpu: boolean;
  /** The time that requestAnimationFrame gave, if this task runs its callbacks. */
  tick?: number;
  /** Whether the page has a canvas is not known before this task is over. */
  undecided?: boolean;
}

/** After this long with nothing presented, work ends frames anyway: WebXR's, or compute work beside an idle canvas. */
const LONGEST_UNPRESENTED_MS = 1000;

export class Frames {
  /** Counts the runs of script that have used the GPU. */
  burst = 0;
  /** Whether the script that is running now has used it. */
  running = false;
  private readonly clock = new FrameClock<object>(
    (presented) => this.frameEnded(presented.length > 0),
    // closeTask ends the frame, so the clock need not post a task of its own.
    () => undefined,
  );
  private readonly records = new Map<GraphicsApi, FrameRecord>();
  private readonly unreported: [FrameStats, FrameRecord][] = [];
  private readonly lastEnds = new Map<GraphicsApi, number>();
  private readonly atPause: (() => void)[] = [];
  private task?: Task;
  private cpuMs = 0;
  private presentedAt = -Infinity;
  private overdueTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly guard: Guard,
    private readonly handlers: FrameHandlers,
  ) {}

  get number(): number {
    return this.clock.frame;
  }

  get awaitsGpu(): boolean {
    return this.unreported.length > 0;
  }

  /** The work so far of the frame under way. */
  peek(api: GraphicsApi): FrameRecord | undefined {
    return this.records.get(api);
  }

  record(api: GraphicsApi): FrameRecord {
    let record = this.records.get(api);
    if (!record) this.records.set(api, (record = new FrameRecord(api)));
    return record;
  }

  /** The page is using the GPU. */
  touch(): void {
    if (!this.running) this.resume();
  }

  /** Runs `action` once, when the script that is running now returns. */
  onPause(action: () => void): void {
    this.touch();
    this.atPause.push(action);
  }

  /** Runs a requestAnimationFrame callback, all of whose time belongs to the frame. */
  animate(tick: number, callback: () => void): void {
    // A busy browser may begin the next tick before it tells us that the last one is over.
    if (this.task && this.task.tick !== tick) this.guard.run(() => this.closeTask());
    const task = this.openTask();
    task.tick = tick;
    try {
      callback();
    } finally {
      task.lastActive = performance.now();
    }
  }

  canvasFound(): void {
    this.clock.canvasFound();
  }

  /** The probe came late, and has yet to see whether the page's canvas is a WebGPU one. */
  canvasSuspected(): void {
    this.openTask().undecided = true;
  }

  present(context: object, surface: object): void {
    this.touch();
    this.clock.canvasFound();
    // As in a capture, frame 0 is the first that is presented.
    if (this.presentedAt < 0) this.clock.frame = 0;
    this.presentedAt = performance.now();
    this.clock.textureTaken(context, surface);
  }

  submitted(): void {
    if (!this.task?.undecided) this.clock.submitted();
  }

  /** Reports every frame that no longer waits, but not from inside the page's own call. */
  reportSoon(): void {
    queueMicrotask(this.guard.wrap(() => this.report()));
  }

  private report(): void {
    let ready = 0;
    while (this.unreported[ready]?.[1].waiting === 0) ready++;
    for (const [stats, record] of this.unreported.splice(0, ready)) {
      const { gpuTimeMs } = record;
      if (gpuTimeMs !== undefined) {
        stats.gpuTimeMs = gpuTimeMs;
        stats.frameTimeMs += gpuTimeMs;
        stats.bound = gpuTimeMs > stats.cpuTimeMs ? 'gpu' : 'cpu';
      }
      this.handlers.report(stats, record);
    }
  }

  private openTask(): Task {
    if (this.task) return this.task;
    const now = performance.now();
    const task = { start: now, lastActive: now, usedGpu: false };
    afterThisTask(this.guard.wrap(() => this.task === task && this.closeTask()));
    return (this.task = task);
  }

  private resume(): void {
    this.running = true;
    this.burst++;
    this.openTask().usedGpu = true;
    queueMicrotask(() => this.pause());
  }

  private pause(): void {
    if (this.task) this.task.lastActive = performance.now();
    this.running = false;
    for (const action of this.atPause.splice(0)) this.guard.run(action);
  }

  private closeTask(): void {
    const { task, clock } = this;
    this.task = undefined;
    if (!task?.usedGpu) return;
    this.cpuMs += task.lastActive - task.start;
    const unseenTick = task.tick !== undefined && task.start - this.presentedAt > LONGEST_UNPRESENTED_MS;
    if (clock.drawing) return clock.end();
    if (this.records.size === 0) return;
    if (unseenTick || !clock.hasCanvas) return clock.end();
    this.overdueTimer ??= setTimeout(
      this.guard.wrap(() => clock.end()),
      LONGEST_UNPRESENTED_MS,
    );
  }

  private frameEnded(presented: boolean): void {
    const timestamp = performance.now();
    const { task } = this;
    if (task?.usedGpu) {
      this.cpuMs += timestamp - task.start;
      task.start = task.lastActive = timestamp;
    }
    const cpuTimeMs = this.cpuMs;
    this.cpuMs = 0;
    clearTimeout(this.overdueTimer);
    this.overdueTimer = undefined;
    for (const [api, record] of this.records) {
      const before = this.lastEnds.get(api);
      this.lastEnds.set(api, timestamp);
      const stats: FrameStats = {
        frame: this.clock.frame - 1,
        api,
        timestamp,
        presented,
        cpuTimeMs,
        frameTimeMs: cpuTimeMs,
        intervalMs: before === undefined ? undefined : timestamp - before,
        ...record.counts,
        passCount: record.passes.length,
        ...this.handlers.totals(api),
      };
      this.unreported.push([stats, record]);
      this.guard.run(() => this.handlers.ended(record));
    }
    this.records.clear();
    this.reportSoon();
  }
}
