// Decides when to record, and keeps the program that injected us informed.
import { bare } from '../../gpu/bare';
import type { Resource } from '../../gpu/regions';
import { FrameClock } from '../core/frame-clock';
import { Guard } from '../core/guard';
import { SubmitSigner } from '../core/submit-signer';
import { newHooks, post, steps, tellFault } from '../core/visit';
import { isWantedCanvas } from './canvas-choice';
import { reserveBlocks } from './command-log';
import { HitchJudge } from './hitch-judge';
import { creations, resources } from './objects';
import { origins } from './origins';
import { Recording, type Step } from './recording';
import { rehearse } from './rehearsal';

/** Mirrors record::ProbeSettings. A capture starts at the first frame that meets both `frame` and `afterMs`. */
export interface Settings {
  frame: number;
  /** Counted from the end of the first frame. */
  afterMs: number;
  frames: number;
  /** Wait for trigger() instead. */
  manual: boolean;
  /** Count submits as frames even though there is a canvas. */
  bySubmit: boolean;
  /** With no canvas, how many submits make a frame, and the number of one that starts a frame. With 0 the program is
   * still to say. */
  unitSubmits: number;
  unitStart: number;
  /** Record every frame, and keep the first that takes longer than this. */
  hitchMs: number;
  /** Give each iframe a probe of its own, so that one can be chosen by its address. */
  eachFrameAlone: boolean;
  stacks: boolean;
  /** Only this canvas; see canvas-choice.ts. */
  canvas: string;
}

/** Command buffers may be encoded this many frames before they are submitted. */
const LEAD_FRAMES = 3;
const HEARTBEAT_MS = 250;
const LONGEST_FOLLOWING_MS = 1000;

export class Controller {
  /** After a fault a capture could lack something, so none is made. */
  readonly guard = new Guard((fault, during) => {
    if (this.stopped) return;
    tellFault(fault, during);
    this.stop();
  });
  readonly clock = new FrameClock(this.guard.wrap((presented: GPUTexture[]) => this.frameEnded(presented)));
  /** Set while frames are being captured. */
  recording?: Recording;
  /** Set from then until the capture has been handed over. */
  finished?: Recording;
  /** Recording encoders costs script time, so a page that waits for long pays only near the capture. */
  recordsEncoders = true;
  /** The recording's, or those of a rehearsal, which are soon dropped. */
  steps: Step[] = [];
  readonly unsupportedCalls = new Set<string>();
  readonly judge?: HitchJudge;

  /** Whether the page has ever submitted a command buffer in a later frame than it began it. */
  private encodesAhead = false;
  private readonly canvases: WeakRef<object>[] = [];
  private done = false;
  private stopped = false;
  private triggered = false;
  /** Set during the frame after the capture, if that is needed for its stacks; see origins.ts. */
  private following?: ReturnType<typeof setTimeout>;
  private newestDevice?: WeakRef<GPUDevice>;
  private firstFrameAt?: number;
  private submits = 0;
  private submitsBeforeFrame = 0;
  private framesWithWork = 0;
  private pendingWork = 0;
  private activity = 0;
  private reportedActivity = 0;
  private heartbeat?: unknown;
  private readonly busyQueues = new Set<GPUQueue>();
  private postponed: (() => void)[] = [];
  private readonly signerHooks = newHooks();
  private readonly signer?: SubmitSigner;
  private readonly signatures: number[] = [];

  constructor(readonly settings: Settings) {
    if (settings.unitSubmits === 0) this.signer = new SubmitSigner(this.signerHooks);
    if (settings.hitchMs > 0) this.judge = new HitchJudge();
    origins.takesAll = settings.stacks;
    steps.onDone.add(() => this.stepsDone());
    this.startIfDue();
  }

  /** The capture, from its start until it has been handed over. */
  get held(): Recording | undefined {
    return this.recording ?? this.finished;
  }

  deviceMade(device: GPUDevice): void {
    this.newestDevice = new WeakRef(device);
    this.activity++;
    this.heartbeat ??= setInterval(this.guard.wrap(this.beat.bind(this)), HEARTBEAT_MS);
  }

  /** Work that shows that the page has not stopped, though it may draw nothing meanwhile. */
  awaiting(work: Promise<unknown>): void {
    this.pendingWork++;
    const settled = (): void => void this.pendingWork--;
    work.then(settled, settled);
  }

  canvasFound(canvas: object): void {
    if (this.settings.canvas) this.canvases.push(new WeakRef(canvas));
    if (this.clock.hasCanvas || this.settings.bySubmit) return;
    if (this.clock.frame > 0) {
      // What was captured so far was start-up work.
      this.held?.snapshots.release();
      this.recording = this.finished = this.firstFrameAt = undefined;
      this.done = false;
      this.handOver();
    }
    this.clock.canvasFound();
    this.framesWithWork = 0;
    this.sendStatus('canvas');
    this.startIfDue();
  }

  /** From now on each submit is a frame, though there is a canvas. */
  countSubmits(): void {
    if (this.done) return;
    this.settings.bySubmit = true;
    this.clock.hasCanvas = false;
    this.recording?.snapshots.release();
    this.recording = undefined;
    this.startIfDue();
  }

  countUnits(submits: number, start: number): void {
    Object.assign(this.settings, { unitSubmits: submits, unitStart: start });
    this.signerHooks.dispose();
  }

  report(): void {
    if (this.heartbeat) this.sendStatus('progress');
  }

  textureTaken(context: GPUCanvasContext, texture: GPUTexture): void {
    if (this.clock.hasCanvas) this.clock.textureTaken(context, texture);
  }

  /** Call just before any upload. */
  uploading(resource: Resource): void {
    if (this.recording) this.recording.uploading(resource);
    else this.finished?.snapshots.deferred.changing(resource);
  }

  /** Call just before a submit. */
  submitting(device: GPUDevice, buffers: GPUCommandBuffer[]): void {
    if (this.recording) this.recording.submitting(device, buffers);
    else this.finished?.snapshots.deferred.submitting(buffers);
    if (this.following) for (const buffer of buffers) this.finished?.nextFrame.push(creations.get(buffer)?.commands);
  }

  submitted(device: GPUDevice, encodedAhead: boolean): void {
    // What the page goes on to draw with it never runs, and so makes no frames.
    if (resources.destroyedDevices.has(device)) return;
    if (encodedAhead) this.encodesAhead = this.recordsEncoders = true;
    if (this.recording) this.recording.touched();
    else this.steps = [];
    this.submits++;
    this.activity++;
    this.busyQueues.add(device.queue);
    if (this.signer && this.signerHooks.guard.active) this.signatures.push(this.signer.take());
    if (this.betweenUnits) this.clock.submitted();
  }

  trigger(): void {
    this.triggered = true;
    if (!this.clock.drawing) this.startIfDue();
  }

  /** Runs `action` now, or else once the capture no longer needs the page's devices. */
  whenIdle(action: () => void): void {
    if (this.held) this.postponed.push(action);
    else action();
  }

  /** The capture has been handed over, or another realm's was, or the probe has failed. */
  stop(): void {
    const { held } = this;
    this.recording = this.finished = undefined;
    this.done = this.stopped = true;
    this.recordsEncoders = false;
    origins.rest();
    for (const action of this.postponed.splice(0)) action();
    held?.snapshots.release();
  }

  private get betweenUnits(): boolean {
    const { unitSubmits, unitStart } = this.settings;
    return unitSubmits <= 1 || this.submits === 0 || (this.submits - unitStart) % unitSubmits === 0;
  }

  private get elapsedMs(): number {
    return this.firstFrameAt === undefined ? 0 : performance.now() - this.firstFrameAt;
  }

  private stepsDone(): void {
    // A frame that is under way began before the last step.
    this.clock.frame = this.clock.drawing ? -1 : 0;
    this.framesWithWork = 0;
    this.firstFrameAt = undefined;
    this.startIfDue();
  }

  private beat(): void {
    if (this.activity !== this.reportedActivity || this.pendingWork > 0) this.sendStatus('progress');
    this.reportedActivity = this.activity;
    for (const queue of this.busyQueues) this.awaiting(bare(queue).onSubmittedWorkDone());
    this.busyQueues.clear();
    // A page that draws only on demand has no frame boundary to start at.
    if (this.submits === this.submitsBeforeFrame && !this.clock.drawing) this.startIfDue();
  }

  private sendStatus(type: string): void {
    const canvases = [undefined, ...this.canvases.map((each) => each.deref())];
    const isWanted = canvases.some((canvas) => isWantedCanvas(this.settings.canvas, canvas, 'webgpu'));
    if (steps.pending || this.clock.frame < 0 || !isWanted) return;
    const { clock, submits, framesWithWork } = this;
    const [signatures, recording] = [this.signatures.splice(0), !!(this.recording ?? this.following)];
    post({ type, frames: clock.frame, framesWithWork, submits, canvas: clock.hasCanvas, recording, signatures });
  }

  private start(): void {
    this.recording = new Recording(this.clock.frame);
    this.recording.keepSmallBuffers();
    reserveBlocks();
    origins.beginCapture();
    const device = this.newestDevice?.deref();
    if (device && !this.judge?.frames) rehearse(device);
    this.judge?.began();
  }

  private startIfDue(): void {
    const { frame, afterMs, manual } = this.settings;
    const reached = (frames: number, ms: number): boolean =>
      !manual && this.clock.frame >= frames && this.elapsedMs >= ms;
    const atBoundary = this.clock.hasCanvas || (this.settings.unitSubmits > 0 && this.betweenUnits);
    if (!this.done && !this.recording && !steps.pending && atBoundary && (this.triggered || reached(frame, afterMs)))
      this.start();
    if (!this.held) origins.beginLeadFrame();
    this.steps = this.recording?.steps ?? [];
    const soon =
      reached(frame - LEAD_FRAMES, afterMs - 1000) ||
      this.encodesAhead ||
      this.clock.frame < LEAD_FRAMES ||
      steps.pending;
    this.recordsEncoders = !!this.held || (soon && !this.done);
  }

  private frameEnded(presented: GPUTexture[]): void {
    this.activity++;
    if (this.submits > this.submitsBeforeFrame) this.framesWithWork = this.clock.frame;
    this.submitsBeforeFrame = this.submits;
    this.firstFrameAt ??= performance.now();
    if (presented.length > 0) this.signerHooks.dispose();
    if (this.following) this.handOver();
    this.recording?.endFrame(presented);
    if (this.recording?.frames === this.settings.frames) {
      const verdict = this.judge?.msUntilDone(this.newestDevice?.deref());
      this.recording.finish();
      for (const name of this.unsupportedCalls) this.recording.note(`calls of ${name} cannot be captured`, true);
      [this.finished, this.recording, this.done] = [this.recording, undefined, true];
      if (verdict) void this.guard.resolved(verdict, (ms) => this.keepIfHitch(ms));
      else this.captured();
    }
    this.startIfDue();
  }

  private captured(): void {
    if (!origins.beginNextFrame()) return this.handOver();
    this.following = setTimeout(this.guard.wrap(this.handOver.bind(this)), LONGEST_FOLLOWING_MS);
  }

  private handOver(): void {
    clearTimeout(this.following);
    this.following = undefined;
    origins.rest();
    if (this.finished) this.sendStatus('captured');
  }

  private keepIfHitch(ms: number): void {
    const { finished } = this;
    if (!finished) return;
    if (ms > this.settings.hitchMs) {
      finished.note(
        `this frame took ${ms.toFixed(0)} ms until the GPU had finished it, with the cost of recording it`,
        false,
      );
      return this.handOver();
    }
    [this.finished, this.done] = [undefined, false];
    for (const action of this.postponed.splice(0)) action();
    finished.snapshots.release();
    if (!this.clock.drawing) this.startIfDue();
  }
}
