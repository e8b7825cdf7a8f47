// Joins the submits of many programs into one. A software GPU shares the processor with the browser, so a frame that
// ran while the next was being submitted would take up to twice as long.
import type { Executor, PreparedCall } from './executor';

const MOST_STAGED_BYTES = 1 << 20;
const staged = new WeakMap<PreparedCall, GPUBuffer>();

export class OneSubmit {
  private held: GPUCommandBuffer[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly executor: Executor,
  ) {}

  /** Gives false for a call that is to be made as it is. */
  takes(call: PreparedCall): boolean {
    const [buffer, offset, data, ...part] = call.args as [GPUBuffer, number, Uint8Array, ...unknown[]];
    if (call.name === 'submit') {
      this.held.push(...this.executor.commandBuffersOf(call));
    } else if (call.name === 'writeBuffer' && data.length <= MOST_STAGED_BYTES && part.every((each) => !each)) {
      // A write would overtake the submits that are held, and a copy keeps its place among them.
      const encoder = this.device.createCommandEncoder();
      encoder.copyBufferToBuffer(this.stage(call, data), 0, buffer, offset, data.length);
      this.held.push(encoder.finish());
    } else {
      if (call.target === this.device.queue || call.name === 'read') this.flush();
      return false;
    }
    return true;
  }

  flush(): void {
    if (this.held.length > 0) this.device.queue.submit(this.held.splice(0));
  }

  private stage(call: PreparedCall, data: Uint8Array): GPUBuffer {
    let buffer = staged.get(call);
    if (buffer) return buffer;
    buffer = this.device.createBuffer({ size: data.length, usage: GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST });
    this.device.queue.writeBuffer(buffer, 0, data as Uint8Array<ArrayBuffer>);
    staged.set(call, buffer);
    return buffer;
  }
}
