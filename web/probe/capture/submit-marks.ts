// Tells whether a submit ran. An error scope would take the page's errors from it, so instead each recorded command
// buffer ends by clearing a word of ours: a submit that fails validation is dropped whole, and leaves the word set.
import { bare } from '../../gpu/bare';
import type { Readback } from '../../gpu/readback';

const SLOTS = 1 << 16;

export interface Mark {
  device: GPUDevice;
  slot: number;
}

const markBuffers = new WeakMap<GPUDevice, GPUBuffer>();
const set = new Uint32Array([1]);
let nextSlot = 0;

function bufferFor(device: GPUDevice): GPUBuffer {
  const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const buffer = markBuffers.get(device) ?? bare(device).createBuffer({ size: SLOTS * 4, usage });
  markBuffers.set(device, buffer);
  return buffer;
}

/** The mark of each recorded command buffer that has not been submitted yet. */
export const marks = new WeakMap<object, Mark>();

export function encodeMark(device: GPUDevice, encoder: GPUCommandEncoder): Mark {
  const slot = nextSlot++ % SLOTS;
  bare(encoder).clearBuffer(bufferFor(device), slot * 4, 4);
  return { device, slot };
}

/** Call just before the submit. */
export function setMark({ device, slot }: Mark): void {
  bare(device.queue).writeBuffer(bufferFor(device), slot * 4, set);
}

/** Reads a device's marks as they are now, and gives a test of whether a mark's command buffer ran. */
export async function readMarks(device: GPUDevice, readback: Readback): Promise<(mark: Mark) => boolean> {
  const [pending] = readback.read([[bufferFor(device), { offset: 0, size: SLOTS * 4 }]]);
  const bytes = await pending?.((lent) => lent.slice());
  return ({ slot }) => bytes?.[slot * 4] === 0;
}
