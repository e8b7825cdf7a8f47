// Times recorded frames for --on-hitch. The browser lets a page run ahead of the GPU, so a slow compile would show only
// some frames later, when its own frame is gone. So the page's next frame is held back until the GPU has finished.
import { bare } from '../../gpu/bare';

/** The first recordings wait for the frames before them, and run cold code. */
const FRAMES_IGNORED = 2;
const TICK_MS = 1000 / 60;

export class HitchJudge {
  frames = 0;
  private holding = false;
  private beganAt = 0;
  private awaitsTick = false;

  began(): void {
    this.beganAt = performance.now();
    this.awaitsTick = true;
  }

  async msUntilDone(device?: GPUDevice): Promise<number> {
    this.holding = true;
    if (device) await bare(device.queue).onSubmittedWorkDone();
    this.holding = false;
    return ++this.frames > FRAMES_IGNORED ? performance.now() - this.beganAt : 0;
  }

  /** An animation callback that waits while a frame is being judged. */
  held(callback: FrameRequestCallback, request: (callback: FrameRequestCallback) => unknown): FrameRequestCallback {
    const run = (tick: number): void => {
      if (this.holding) return void request(run);
      // The wait for the display is no part of the frame.
      if (this.awaitsTick) this.beganAt = Math.min(performance.now(), this.beganAt + TICK_MS);
      this.awaitsTick = false;
      callback(tick);
    };
    return run;
  }
}
