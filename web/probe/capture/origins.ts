// Where in the page's code each call comes from. A stack takes as long as a hundred calls, and the captured frame must
// run as any other does. So that frame takes only a few, and the frame after it takes the rest.
import { Allowance } from '../core/allowance';
import type { Method } from '../core/hooks';
import { type HeldStack, holdStackAbove, stackAbove } from '../core/stacks';
import type { Engines, Subject } from '../engines/engines';

export interface Origin {
  /** From stacks.ts. */
  stack?: string | HeldStack;
  /** What an engine was drawing or preparing. */
  subject?: Subject;
}

export const isWork = (name: string): boolean => /^(draw|multiDraw|dispatch)/.test(name);

const STACKS_IN_LEAD_FRAME = 32;
const STACKS_IN_CAPTURE = 32;
const STACKS_IN_BUSY_CAPTURE = 4;
const STACKS_IN_NEXT_FRAME = 100_000;

export class Origins {
  engines?: Engines;
  /** As --stacks asks, whatever it costs. */
  takesAll = false;
  private stacksLeft = 0;
  private wentWithout = false;
  /** For what is made ahead of the capture, and is mostly made while the page loads. */
  private readonly lasting = new Allowance(0.3, 20_000);

  /** V8 would throw away its compiled code of the page's loop at a branch that had never been taken. */
  beginLeadFrame(): void {
    this.stacksLeft = STACKS_IN_LEAD_FRAME;
  }

  beginCapture(): void {
    // If the frame before had too many events, the frame after will be asked for all of them anyway.
    [this.stacksLeft, this.wentWithout] = [this.stacksLeft < 0 ? STACKS_IN_BUSY_CAPTURE : STACKS_IN_CAPTURE, false];
  }

  /** Gives whether that frame is needed. */
  beginNextFrame(): boolean {
    this.stacksLeft = STACKS_IN_NEXT_FRAME;
    return this.wentWithout;
  }

  rest(): void {
    this.stacksLeft = 0;
  }

  /** Whether `ofWork` would give nothing, and need not be asked. */
  get hasNoneForWork(): boolean {
    return this.stacksLeft < 0 && !this.engines?.drawn;
  }

  ofWork(hook: Method, inBundle: boolean): Origin | undefined {
    const subject = this.engines?.drawn;
    if (!subject) return this.ofEvent(hook, inBundle);
    return { subject, stack: this.takesAll ? stackAbove(hook) : undefined };
  }

  ofEvent(hook: Method, inBundle: boolean): Origin | undefined {
    if (inBundle && !this.takesAll) return this.ofLasting(hook);
    if (this.takesAll || this.stacksLeft-- > 0) return { stack: holdStackAbove(hook) };
    this.wentWithout = true;
    return undefined;
  }

  ofCreation(hook: Method, call: string, usage = 0): Origin | undefined {
    // A buffer of uniforms may serve every object, and so may a target.
    const { VERTEX, INDEX } = GPUBufferUsage;
    return call !== 'createBuffer' || usage & (VERTEX | INDEX) ? this.ofPrepared(hook) : this.ofLasting(hook);
  }

  ofPrepared(hook: Method): Origin | undefined {
    const subject = this.engines?.prepared;
    const origin = this.ofLasting(hook);
    return subject ? { ...origin, subject } : origin;
  }

  ofLasting(hook: Method): Origin | undefined {
    if (!this.lasting.any) return undefined;
    this.lasting.spend();
    return { stack: stackAbove(hook) };
  }
}

export const origins = new Origins();
