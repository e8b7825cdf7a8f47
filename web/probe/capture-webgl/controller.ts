// Decides when to record WebGL, and keeps the program that injected us informed. A frame ends with a task that drew to
// a canvas.
import schema from 'generated:webgl';
import { errorName, GL, type GlCall } from '../../webgl/context';
import { isWantedCanvas } from '../capture/canvas-choice';
import type { Settings } from '../capture/controller';
import { HitchJudge } from '../capture/hitch-judge';
import { Origins } from '../capture/origins';
import { afterThisTask } from '../core/frame-clock';
import { Guard } from '../core/guard';
import { type Method, outOfLine } from '../core/hooks';
import { post, steps, tellFault } from '../core/visit';
import { boundTo, type Context, contexts, known } from './objects';
import { Recording } from './recording';
import { nameOfCanvas } from './snapshot';
import { type Call, Tape } from './tape';

const HEARTBEAT_MS = 250;
const LONGEST_FOLLOWING_MS = 1000;
/** The first frames are taped and dropped, so that V8 compiles the page's loop with that branch in it. */
const REHEARSED_FRAMES = 3;

export class Controller {
  readonly guard = new Guard((fault, during) => {
    if (this.stopped) return;
    tellFault(fault, during);
    this.stop();
  });
  readonly origins = new Origins();
  readonly tape = new Tape(new Proxy(this.guard.wrap(this.meet.bind(this)), {}));
  readonly unsupportedCalls = new Set<string>();
  readonly judge?: HitchJudge;
  /** Tells of a draw. `drawer` need not tell again, until it binds a framebuffer or the task ends. */
  readonly drew = outOfLine(this.guard, this.noteDraw.bind(this));
  drawer: unknown = null;
  /** How many frames have ended. */
  frame = 0;
  recording?: Recording;
  finished?: Recording;

  private readonly made = new Set<WeakRef<Context>>();
  /** Whose canvases this frame has drawn to, and those of them whose picture has not been handed on. */
  private readonly presented = new Set<Context>();
  private readonly unread = new Set<Context>();
  private readonly canvasNames = new Set<string>();
  private readonly finalActions: (() => void)[] = [];
  private drawing = false;
  private tasks = 0;
  private tasksAtFrame = 0;
  private reportedTasks = 0;
  private done = false;
  private stopped = false;
  private triggered = false;
  private awaitsMicrotask = false;
  private firstFrameAt?: number;
  private heartbeat?: unknown;
  private following?: ReturnType<typeof setTimeout>;

  constructor(readonly settings: Settings) {
    if (settings.hitchMs > 0) this.judge = new HitchJudge();
    this.origins.takesAll = settings.stacks;
    steps.onDone.add(() => this.stepsDone());
    this.startIfDue();
  }

  get held(): Recording | undefined {
    return this.recording ?? this.finished;
  }

  contextMade(context: Context): void {
    this.made.add(new WeakRef(context));
    if (this.isWanted(context)) this.recording?.join(context);
    this.heartbeat ??= setInterval(this.guard.wrap(this.beat.bind(this)), HEARTBEAT_MS);
  }

  contextLost(context: Context): void {
    context.lost();
    this.presented.delete(context);
    if (!this.recording?.snapshots.delete(context) || !this.recording.used.has(context)) return;
    // A later frame will do, once the page has made everything again.
    this.recording = undefined;
    this.tape.on = false;
  }

  /** Whether the call that has just been made belongs on the tape, if that is on. */
  accepts(target: unknown, name: string): boolean {
    return !this.tape.on || target === this.tape.target || this.meet(target, name) || !this.isChecked(target);
  }

  /** For a call that is not recorded, so that an error of its own is not taken for the next call's. */
  passOver(target: unknown): void {
    if (this.isChecked(target)) contexts.get(target)?.keepErrors();
  }

  record(target: unknown, name: string, make: () => Call | undefined): void {
    if (!this.recording || (target !== this.tape.target && !this.meet(target, name))) return;
    const call = make();
    if (call) this.tape.putWhole({ ...call, self: contexts.get(target) });
  }

  /** For a call that has been accepted. With a hook, it is an event. */
  recordAll(target: unknown, make: () => GlCall[], hook?: Method): void {
    const self = contexts.get(target);
    if (!self || !this.recording?.used.has(self)) return;
    const origin = hook && this.origins.ofEvent(hook, false);
    try {
      for (const [name, ...args] of make()) this.tape.putWhole({ name, self, args, origin });
    } catch (failure) {
      this.recording.notes.add(
        `a picture that the frame uploads could not be read: ${(failure as Error).message}`,
        true,
      );
    }
  }

  depthCleared(target: unknown): void {
    const gl = contexts.get(target)?.gl;
    if (gl?.version !== 1 || !boundTo(gl, GL.FRAMEBUFFER) || gl.isEnabled(GL.SCISSOR_TEST)) return;
    for (const point of [GL.DEPTH_ATTACHMENT, GL.DEPTH_STENCIL_ATTACHMENT]) {
      const ask = (name: number): unknown => gl.getFramebufferAttachmentParameter(GL.FRAMEBUFFER, point, name);
      const state = ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) && known.get(ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
      if (state) Object.assign(state, { clearedAt: this.frame });
    }
  }

  canvasEmptied(context: Context | undefined): void {
    if (!context || !this.recording?.snapshots.has(context)) return;
    const { drawingBufferWidth, drawingBufferHeight } = context.gl.real;
    this.record(context.gl.real, 'resize', () => ({
      name: 'resizeCanvas',
      args: [drawingBufferWidth, drawingBufferHeight],
    }));
  }

  /** Call it just before the page takes the canvas's picture away. */
  canvasTaken(context: Context): void {
    this.readCanvases();
    this.drawer = null;
    if (this.recording?.used.has(context)) this.tape.putWhole({ name: 'clearCanvas', self: context, args: [] });
  }

  /** From now on each task that draws is a frame. */
  countSubmits(): void {
    this.settings.bySubmit = true;
  }

  trigger(): void {
    this.triggered = true;
    if (!this.drawing) this.startIfDue();
  }

  report(type = 'progress'): void {
    if (steps.pending || this.frame < 0 || this.tasks === 0) return;
    const { frame: frames, tasks: submits, settings } = this;
    const recording = !!(this.recording ?? this.following);
    const canvases = [...this.canvasNames];
    post({
      type,
      api: 'webgl',
      frames,
      framesWithWork: frames,
      submits,
      canvas: !settings.bySubmit,
      recording,
      canvases,
    });
  }

  atEnd(action: () => void): void {
    if (this.stopped) action();
    else this.finalActions.push(action);
  }

  stop(): void {
    this.recording = this.finished = undefined;
    this.done = this.stopped = true;
    this.tape.on = false;
    for (const action of this.finalActions.splice(0)) action();
  }

  private isWanted(context: Context | undefined): context is Context {
    return (
      !!context && !context.gl.isContextLost() && isWantedCanvas(this.settings.canvas, context.gl.real.canvas, 'webgl')
    );
  }

  private isChecked(target: unknown): boolean {
    const context = contexts.get(target);
    return !!context && !!this.recording?.checked.has(context);
  }

  /** The tape's slow way: for the first call on a context after other script has run, and for all that are checked. */
  private meet(target: unknown, name: string): boolean {
    const { recording, tape } = this;
    const context = contexts.get(target);
    if (!this.isWanted(context)) return false;
    // Only a context that was restored during the recording has not joined, and it has done nothing yet.
    if (recording && !recording.snapshots.has(context)) recording.join(context);
    recording?.used.add(context);
    tape.putContext(context);
    if (recording && !this.awaitsMicrotask) queueMicrotask(this.guard.wrap(() => this.scriptReturned()));
    this.awaitsMicrotask ||= !!recording;
    const checks = recording?.checked.has(context);
    tape.target = checks ? null : target;
    const error = checks ? context.keepErrors() : undefined;
    if (error) recording?.notes.add(`a call of ${name} failed with ${errorName(error)}, and is left out`, false);
    return !error;
  }

  /** The browser may show a canvas, and so empty it, before the task that ends the frame. */
  private scriptReturned(): void {
    [this.awaitsMicrotask, this.tape.target, this.drawer] = [false, null, null];
    this.readCanvases();
  }

  private readCanvases(): void {
    const { recording } = this;
    for (const context of recording && recording.frames + 1 === this.settings.frames ? this.unread : []) {
      const colour = recording?.snapshots.get(context)?.colour;
      this.noteUnfoundErrors(context);
      if (colour && !context.gl.isContextLost())
        recording?.results.set(
          colour,
          context.quietly(() => colour.read()),
        );
    }
    this.unread.clear();
  }

  private noteUnfoundErrors(context: Context): void {
    const { recording } = this;
    context.keepErrors();
    const snapshot = recording?.snapshots.get(context);
    if (!snapshot || !context.hasErred || recording?.checked.has(context)) return;
    snapshot.descriptor.hasFailingCalls = true;
    recording?.notes.add(
      'some call of the frame failed, as none had before. It is listed, and fails in a replay too',
      false,
    );
  }

  private noteDraw(target: unknown): void {
    const context = contexts.get(target);
    this.drawer = target;
    if (this.stopped || !this.isWanted(context)) return;
    if (!boundTo(context.gl, GL.FRAMEBUFFER)) {
      this.presented.add(context);
      this.unread.add(context);
      this.canvasNames.add(nameOfCanvas(context.gl.real.canvas));
    }
    if (!this.drawing) afterThisTask(this.guard.wrap(() => this.taskEnded()));
    this.drawing = true;
  }

  private taskEnded(): void {
    [this.drawing, this.drawer] = [false, null];
    this.tasks++;
    if (this.presented.size === 0 && !this.settings.bySubmit) return;
    this.frame++;
    this.tasksAtFrame = this.tasks;
    this.firstFrameAt ??= performance.now();
    if (this.following) this.handOver();
    if (this.recording) this.endFrame(this.recording);
    this.presented.clear();
    this.unread.clear();
    this.startIfDue();
  }

  private endFrame(recording: Recording): void {
    const shown = [...this.presented].flatMap((context) => recording.snapshots.get(context)?.colour ?? []);
    this.tape.putWhole({ name: 'endFrame', args: [shown] });
    if (++recording.frames < this.settings.frames) return;
    const verdict = this.judge?.msUntilDone();
    for (const context of recording.used) this.noteUnfoundErrors(context);
    recording.calls = [...this.tape.calls(schema.methods)];
    recording.takeResults();
    for (const name of this.unsupportedCalls) recording.notes.add(`calls of ${name} cannot be captured`, true);
    [this.finished, this.recording, this.done] = [recording, undefined, true];
    this.tape.clear();
    this.tape.on = false;
    if (verdict) void this.guard.resolved(verdict, (ms) => this.keepIfHitch(ms));
    else this.followForStacks();
  }

  /** See origins.ts. */
  private followForStacks(): void {
    if (!this.origins.beginNextFrame()) return this.handOver();
    this.tape.on = true;
    this.following = setTimeout(this.guard.wrap(this.handOver.bind(this)), LONGEST_FOLLOWING_MS);
  }

  private handOver(): void {
    clearTimeout(this.following);
    [this.following, this.tape.on] = [undefined, false];
    this.origins.rest();
    if (!this.finished) return;
    this.finished.nextFrame = [...this.tape.calls(schema.methods)];
    this.report('captured');
  }

  private keepIfHitch(ms: number): void {
    if (ms > this.settings.hitchMs) {
      this.finished?.notes.add(
        `this frame took ${ms.toFixed(0)} ms until the GPU had finished it, with the cost of recording it`,
        false,
      );
      return this.handOver();
    }
    [this.finished, this.done] = [undefined, false];
    if (!this.drawing) this.startIfDue();
  }

  private stepsDone(): void {
    // A frame that is under way began before the last step.
    this.frame = this.presented.size > 0 ? -1 : 0;
    this.firstFrameAt = undefined;
    this.startIfDue();
  }

  private beat(): void {
    if (this.tasks !== this.reportedTasks) this.report();
    this.reportedTasks = this.tasks;
    // A page that draws only on demand has no frame boundary to start at.
    if (this.tasks === this.tasksAtFrame && !this.drawing) this.startIfDue();
  }

  private startIfDue(): void {
    if (this.done || this.recording) return;
    const { frame, afterMs, manual } = this.settings;
    const elapsedMs = this.firstFrameAt === undefined ? 0 : performance.now() - this.firstFrameAt;
    const due = !steps.pending && (this.triggered || (!manual && this.frame >= frame && elapsedMs >= afterMs));
    this.tape.clear();
    this.tape.on = due || this.frame < REHEARSED_FRAMES;
    if (!due) return this.origins.beginLeadFrame();
    this.recording = new Recording(this.frame);
    for (const each of this.made) {
      const context = each.deref();
      if (!context) this.made.delete(each);
      else if (this.isWanted(context)) this.recording.join(context);
    }
    this.origins.beginCapture();
    this.judge?.began();
  }
}
