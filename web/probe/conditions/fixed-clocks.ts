// The clocks of --deterministic, which advance by 1/60 s with each frame.
import { afterThisTask } from '../core/frame-clock';
import { type Hooks, WEBGL_CONTEXTS } from '../core/hooks';
import { newHooks, WEBGL_DRAWS } from '../core/visit';
import type { Steps } from './steps';

const FRAME_MS = 1000 / 60;
const START_MS = 1000;
const EPOCH_MS = Date.UTC(2025, 0, 1, 12);
/** The clock waits for the first frame and for the steps, whose timing varies; but a page may be waiting for it. */
const MOST_STILL_TICKS = 300;
/** Script that reads the clock so often, with no pause, is waiting for it to move. */
const SPINNING_READS = 20_000;
const SLOW_SPIN = { reads: 200, ms: 250 };

// timeline/samples.cpp counts the time of a function whose name starts with "fixed" as the page's, which may be spinning
// on it. All that a reading calls is named so, since a sample of inlined code may leave its caller out.
class FixedClock {
  frames = 0;
  private reads = 0;
  private firstReadAt = 0;

  fixedFrameMs(): number {
    return START_MS + this.frames * FRAME_MS;
  }

  /** A loop that waits for the clock takes as long as it means to. Afterwards the clock is back at its frame. */
  fixedNow(): number {
    if (this.reads++ === 0) {
      this.firstReadAt = performance.now();
      queueMicrotask(() => (this.reads = 0));
    }
    if (this.reads < SLOW_SPIN.reads) return this.fixedFrameMs();
    const spunMs = performance.now() - this.firstReadAt;
    return this.fixedFrameMs() + (this.reads > SPINNING_READS || spunMs > SLOW_SPIN.ms ? spunMs : 0);
  }
}

function replaceReadings(hooks: Hooks, clock: FixedClock): void {
  const fixedClock = (): number => clock.fixedNow();
  const fixedDate = (): number => Math.floor(EPOCH_MS + clock.fixedNow());
  hooks.wrap('Performance', 'now', () => fixedClock);
  hooks.wrapGetter('Performance', 'timeOrigin', () => () => EPOCH_MS);
  hooks.wrapGetter('Event', 'timeStamp', () => () => clock.fixedFrameMs());
  hooks.wrapGetter('AnimationTimeline', 'currentTime', () => () => clock.fixedFrameMs());
  hooks.wrap(Date, 'now', () => fixedDate);
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (real, args, target) =>
      Reflect.construct(real, args.length > 0 ? args : [fixedDate()], target) as object,
    apply: (real) => new real(fixedDate()).toString(),
  });
}

/** Calls `drew` for each call that draws, until its hooks are disposed of. */
function watchDrawing(hooks: Hooks, drew: () => void): void {
  hooks.after('GPUCanvasContext', 'getCurrentTexture', drew);
  hooks.after(WEBGL_CONTEXTS, WEBGL_DRAWS, drew);
  hooks.after('HTMLCanvasElement', 'transferControlToOffscreen', drew);
}

export function fixClocks(steps?: Steps): void {
  const [clock, hooks, drawing] = [new FixedClock(), newHooks(), newHooks()];
  replaceReadings(hooks, clock);
  let [hasDrawn, animates, inDrawingTask, stillTicks, lastTick] = [false, false, false, 0, NaN];
  const advance = (): void => {
    if ((hasDrawn && !steps?.pending) || ++stillTicks > MOST_STILL_TICKS) clock.frames++;
  };

  hooks.around(globalThis, 'requestAnimationFrame', (_, args: [FrameRequestCallback]) => {
    const [callback] = args;
    animates = true;
    if (typeof callback !== 'function') return;
    args[0] = (tick) => {
      if (tick !== lastTick) advance();
      lastTick = tick;
      callback(clock.fixedFrameMs());
    };
  });
  // A page that has no animation frames draws from timers or messages.
  watchDrawing(drawing, () => {
    hasDrawn = true;
    if (animates) return drawing.dispose();
    if (inDrawingTask) return;
    inDrawingTask = true;
    afterThisTask(() => {
      inDrawingTask = false;
      if (!animates) advance();
    });
  });
  if ('document' in globalThis) return;
  // A worker that does neither, such as one for physics, counts each turn of a timer as a frame.
  hooks.around(globalThis, 'setTimeout setInterval', (_, args: [unknown, ...unknown[]]) => {
    const [callback] = args;
    if (typeof callback !== 'function') return;
    args[0] = (...given: unknown[]): void => {
      if (!animates && !hasDrawn) clock.frames++;
      Reflect.apply(callback, globalThis, given);
    };
  });
}
