// Gives each submit a number that is the same when it does the same work. timeline::findUnit looks for their period.
import { hiddenField } from './hidden';
import type { Hooks } from './hooks';

const ids = hiddenField<number>();
let lastId = 0;

/** A number for one of the page's objects, or 0 for none. */
export function idOf(object: unknown): number {
  if (typeof object !== 'object' || object === null) return 0;
  const id = ids.get(object);
  if (id === undefined) ids.set(object, ++lastId);
  return id ?? lastId;
}

export const mixed = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15);

export class SubmitSigner {
  private hash = 1;
  private afterWait = true;

  constructor(hooks: Hooks) {
    // Not the sizes of dispatches, which grow with each token of a language model.
    hooks.after('GPUComputePassEncoder', 'setPipeline', (_, [pipeline]: [object]) => this.add(idOf(pipeline) + 2));
    hooks.after('GPUCommandEncoder', 'beginRenderPass', () => this.add(1));
    hooks.after('GPUCommandEncoder', 'copyBufferToBuffer copyTextureToBuffer', () => this.add(2));
    hooks.after('GPUQueue', 'onSubmittedWorkDone', () => (this.afterWait = true));
    hooks.after('GPUBuffer', 'mapAsync', (_, [mode]: [number]) => (this.afterWait ||= mode === GPUMapMode.READ));
  }

  /** Of what has been encoded since the last. Its lowest bit says that the page asked for results in between. */
  take(): number {
    const signature = ((this.hash & 0x1fffffff) << 1) | Number(this.afterWait);
    this.hash = 1;
    this.afterWait = false;
    return signature;
  }

  private add(value: number): void {
    this.hash = mixed(this.hash, value);
  }
}
