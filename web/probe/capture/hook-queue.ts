// Records the queue's work during the captured frames.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { bare, errorOf } from '../../gpu/bare';
import type { PendingBytes } from '../../gpu/readback';
import type { Hooks, Method } from '../core/hooks';
import { copyArguments } from './arguments';
import { BufferWrite, type Data } from './buffer-write';
import type { Controller } from './controller';
import { birthFrames } from './hook-encoders';
import { resources } from './objects';
import type { Recording } from './recording';
import { isUsable } from './snapshots';
import { marks } from './submit-marks';
import { packedLayout, packRows, partsOf, regionWritten } from './texture-upload';
import { Unwatched } from './unwatched';

/** Bytes that are still on the GPU, in pieces. */
export class LateBytes {
  constructor(readonly pieces: PendingBytes[]) {}
}

/** Where each kind of upload has its destination. Its size always comes last. */
const DESTINATIONS: Record<string, number | undefined> = { writeTexture: 0, copyExternalImageToTexture: 1 };

/** The arguments of the writeTexture that stands for an upload that has just been made. */
function storedUpload(recording: Recording, device: GPUDevice, name: string, args: unknown[]): unknown[] {
  const destination = args[DESTINATIONS[name] ?? 0] as GPUTexelCopyTextureInfo;
  const { texture } = destination;
  const region = regionWritten(destination, args.at(-1));
  const shape = [packedLayout(texture, region), region.size];
  if (name === 'writeTexture') return [destination, packRows(texture, region, args[1], args[2] as object), ...shape];
  // The browser decodes, flips and converts the image, so it is the texels that it produced that are stored.
  const bytes = new LateBytes(recording.snapshots.readback(device).read(partsOf(texture, region)));
  return [{ texture, mipLevel: region.mipLevel, origin: region.origin }, bytes, ...shape];
}

function hookUpload(hooks: Hooks, controller: Controller, method: MethodSchema): void {
  const { name } = method;
  const destinationAt = DESTINATIONS[name];
  if (destinationAt === undefined) throw new Error(`framescope has no recorder for GPUQueue.${name}`);
  hooks.around('GPUQueue', name, (queue: GPUQueue, args: unknown[]) => {
    const { recording, held } = controller;
    if (!held) return undefined;
    const device = recording && resources.devices.get(queue);
    const copy = device ? copyArguments(method, args) : args;
    controller.uploading((copy[destinationAt] as GPUTexelCopyTextureInfo).texture);
    if (!device) return undefined;
    return () => {
      // The same upload again, inside an error scope, tells whether it is valid.
      const error = errorOf(device, () => void (bare(queue)[name as 'writeTexture'] as Method)(...args));
      recording.touched();
      const call = { name, self: device, args: storedUpload(recording, device, name, copy) };
      recording.steps.push({ call, failure: () => error });
    };
  });
}

/** In the frames before a capture, writes of up to this many elements are recorded too, and thrown away. */
const MOST_REHEARSED = 1024;

/** A frame may make thousands of these. Rehearsing them has the code compiled, and keeps the page's own compiled. */
function wrapWriteBuffer(inner: Method, controller: Controller): Method {
  const { guard } = controller;
  const prepare = guard.wrap((buffer: GPUBuffer): void => {
    if (isUsable(buffer)) controller.uploading(buffer);
  }, inner.name);
  // It catches for itself, since what guard.wrap gives is shared by too many callers to be quick.
  function record(queue: GPUQueue, buffer: GPUBuffer, at: number, data: Data, start?: number, count?: number): void {
    try {
      if ((count ?? data.byteLength) > MOST_REHEARSED && !controller.recording) return;
      const usable = Unwatched.has(buffer) || isUsable(buffer);
      controller.steps.push(new BufferWrite(queue, buffer, at, usable, data, start, count));
    } catch (fault) {
      guard.report(fault, inner.name);
    }
  }
  return function (this: GPUQueue, ...args: [GPUBuffer, number, Data, number?, number?]): void {
    if (controller.recordsEncoders && !Unwatched.has(args[0])) prepare(args[0]);
    // Arguments of the wrong type make this throw, as the page expects.
    inner.apply(this, args);
    if (controller.recordsEncoders) record(this, args[0], args[1], args[2], args[3], args[4]);
  };
}

function hookSubmit(hooks: Hooks, controller: Controller, method: MethodSchema): void {
  hooks.around('GPUQueue', 'submit', (queue: GPUQueue, args: unknown[]) => {
    const [buffers] = copyArguments(method, args) as [GPUCommandBuffer[]];
    const device = resources.devices.get(queue);
    if (!device || !Array.isArray(buffers) || !buffers.every((buffer) => birthFrames.has(buffer))) {
      controller.recording?.note('a submit used objects that were made in another frame or window', true);
      return controller.held?.snapshots.deferred.allChanging();
    }
    controller.submitting(device, buffers);
    return () => {
      for (const buffer of buffers) marks.delete(buffer);
      const encodedAhead = buffers.some((buffer) => birthFrames.get(buffer) !== controller.clock.frame);
      controller.submitted(device, encodedAhead);
    };
  });
}

export function hookQueue(hooks: Hooks, controller: Controller): void {
  for (const method of schema.methods.filter(({ role }) => role === 'queue')) {
    if (method.name === 'submit') hookSubmit(hooks, controller, method);
    else if (method.name !== 'writeBuffer') hookUpload(hooks, controller, method);
  }
  hooks.wrap('GPUQueue', 'writeBuffer', (inner) => wrapWriteBuffer(inner, controller));
}
