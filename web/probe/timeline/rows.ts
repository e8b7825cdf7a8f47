// Cuts what the page does into rows: one for each frame that it draws or, while it presents none, for each submit.
import { afterThisTask } from '../core/frame-clock';
import type { Hooks } from '../core/hooks';
import { SubmitSigner } from '../core/submit-signer';
import { steps } from '../core/visit';

/** timeline::Row has the same members in the same order, and says what they mean. */
export class Row {
  endMs = 0;
  presented = 0;
  signature = 0;
  ticks = 0;
  tickMs = 0;
  expected = 0;
  callbackMs = 0;
  submits = 0;
  uploads = 0;
  uploadBytes = 0;
  blockedMs = 0;
  trips = 0;
  tripMs = 0;
  made = 0;
  compiles = 0;
  drawingMs = 0;
}

/** After this long with nothing presented, each submit is a row again. */
const LONGEST_UNPRESENTED_MS = 1000;

export class Rows {
  row = new Row();
  submits = 0;
  api = '';
  /** Results that the page has asked the GPU for, and not yet had. */
  awaited = 0;
  /** A wait for the GPU that has ended, and that the next submit will have followed. */
  waitedMs?: number;
  readonly onEnd = new Set<(row: Row) => void>();
  private readonly signer: SubmitSigner;
  private unsent: number[][] = [];
  private drawing?: Row;
  private presentedAt = -Infinity;
  private tick = 0;
  private wantsTick = false;

  constructor(private readonly hooks: Hooks) {
    this.signer = new SubmitSigner(hooks);
    hooks.after('GPUCanvasContext', 'getCurrentTexture', () => this.draw('webgpu', true));
    hooks.after('GPUQueue', 'submit', () => this.submitted());
    hooks.around(globalThis, 'requestAnimationFrame', (_, args: [FrameRequestCallback]) => {
      const [callback] = args;
      this.wantsTick = true;
      if (typeof callback === 'function') args[0] = (tick) => this.animate(tick, callback);
    });
  }

  /** The frame ends with the task that is running. */
  draw(api: string, presents: boolean): void {
    const { row } = this;
    this.api = api;
    if (presents || row.ticks > 0) row.presented = 1;
    if (this.drawing) return;
    this.drawing = row;
    afterThisTask(this.hooks.guard.wrap(() => this.drawing === row && this.end()));
  }

  take(): number[][] {
    return this.unsent.splice(0);
  }

  private submitted(): void {
    const { row, waitedMs } = this;
    this.api = 'webgpu';
    this.submits++;
    row.submits++;
    row.signature = this.signer.take();
    if (waitedMs !== undefined) [row.trips, row.tripMs] = [row.trips + 1, row.tripMs + waitedMs];
    this.waitedMs = undefined;
    if (!this.drawing && performance.now() - this.presentedAt > LONGEST_UNPRESENTED_MS) this.end();
  }

  private animate(tick: number, callback: FrameRequestCallback): void {
    if (tick !== this.tick) this.hooks.guard.run(() => this.ticked(tick));
    const start = performance.now();
    try {
      callback(tick);
    } finally {
      this.row.callbackMs += performance.now() - start;
    }
  }

  private ticked(tick: number): void {
    // A busy browser may begin the next tick before it tells us that the last one is over.
    if (this.drawing) this.end();
    this.row.ticks++;
    this.row.tickMs = tick - this.tick;
    this.tick = tick;
    this.wantsTick = false;
    this.waitedMs = undefined;
  }

  private end(): void {
    const { row } = this;
    row.endMs = performance.now();
    if (row.presented) this.presentedAt = row.endMs;
    this.drawing = undefined;
    this.row = new Row();
    this.row.expected = Number(this.wantsTick || this.awaited > 0);
    if (!steps.pending) this.unsent.push(Object.values(row) as number[]);
    for (const listener of this.onEnd) listener(row);
  }
}
