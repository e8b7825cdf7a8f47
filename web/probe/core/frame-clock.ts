// Decides where frames end: when the canvas texture that the page took expires or, with no canvas, at each submit.

interface Scheduler {
  postTask(callback: () => void, options: { priority: string }): Promise<void>;
}

const scheduler = (globalThis as { scheduler?: Scheduler }).scheduler;
const postTask = scheduler?.postTask.bind(scheduler);

/** Runs `callback` once the current task is over, ahead of the page's timers where the browser allows it. */
export function afterThisTask(callback: () => void): void {
  if (postTask) return void postTask(callback, { priority: 'user-blocking' });
  const channel = new MessageChannel();
  channel.port1.onmessage = () => {
    channel.port1.close();
    callback();
  };
  channel.port2.postMessage(null);
}

export class FrameClock<Surface = GPUTexture> {
  /** How many frames have ended, which is also the number of the current one. */
  frame = 0;
  hasCanvas = false;
  private taken = new Map<object, Surface>();

  /** `onEnd` gets the textures that the frame presented, after `frame` has moved on. */
  constructor(
    private readonly onEnd: (presented: Surface[]) => void,
    private readonly afterTask = afterThisTask,
  ) {}

  /** Whether the current frame has taken a canvas texture. */
  get drawing(): boolean {
    return this.taken.size > 0;
  }

  /** Submits before the first canvas were start-up work, not frames, so counting starts again. */
  canvasFound(): void {
    if (!this.hasCanvas) this.frame = 0;
    this.hasCanvas = true;
  }

  textureTaken(context: object, texture: Surface): void {
    const earlier = this.taken.get(context);
    if (earlier && earlier !== texture) this.end();
    if (!this.drawing) {
      const taken = this.taken;
      this.afterTask(() => {
        if (this.taken === taken) this.end();
      });
    }
    this.taken.set(context, texture);
  }

  submitted(): void {
    if (!this.hasCanvas) this.end();
  }

  end(): void {
    const presented = [...this.taken.values()];
    this.taken = new Map();
    this.frame++;
    this.onEnd(presented);
  }
}
