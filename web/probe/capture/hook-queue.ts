// Records the queue's work during the captured frames.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { errorOf } from '../../gpu/bare';
import type { PendingBytes } from '../../gpu/readback';
import { hookMethod, type Method } from '../hooks';
import { copyArguments, usedBytes } from './arguments';
import { BufferWrite } from './buffer-write';
import type { Controller } from './controller';
import { birthFrames } from './hook-encoders';
import { queueDevices } from './objects';
import type { Recording } from './recording';
import { isUsable } from './snapshots';
import { marks } from './submit-marks';
import { packedLayout, packRows, partsOf, regionWritten } from './texture-upload';
import { Unwatched } from './unwatched';

/** Bytes that are still on the GPU, in pieces. */
export class LateBytes {
  constructor(readonly pieces: PendingBytes[]) {}
}

type Data = ArrayBuffer | ArrayBufferView;

interface Upload {
  recording: Recording;
  device: GPUDevice;
  /** The arguments, copied. */
  args: unknown[];
  /** Makes the page's call. */
  run: () => void;
}

/** Makes an upload twice: once as the page asked, and once inside an error scope, to learn whether it is valid. */
function uploadToTexture({ recording, device, run }: Upload, texture: GPUTexture): () => Promise<string | undefined> {
  recording.uploading(texture);
  run();
  const error = errorOf(device, run);
  recording.touched();
  return () => error;
}

function recordWriteTexture(upload: Upload): void {
  const [destination, data, layout, size] = upload.args as [GPUTexelCopyTextureInfo, unknown, object, unknown];
  const { texture } = destination;
  const failure = uploadToTexture(upload, texture);
  const region = regionWritten(destination, size);
  const args = [destination, packRows(texture, region, data, layout), packedLayout(texture, region), region.size];
  upload.recording.steps.push({ call: { name: 'writeTexture', self: upload.device, args }, failure });
}

/** The browser decodes, flips and converts the image, so it is the texels that it produced that are stored. */
function recordCopyImage(upload: Upload): void {
  const { recording, device } = upload;
  const [, destination, size] = upload.args as [unknown, GPUTexelCopyTextureInfo, unknown];
  const { texture } = destination;
  const failure = uploadToTexture(upload, texture);
  const region = regionWritten(destination, size);
  const bytes = new LateBytes(recording.snapshots.readback(device).read(partsOf(texture, region)));
  const args = [
    { texture, mipLevel: region.mipLevel, origin: region.origin },
    bytes,
    packedLayout(texture, region),
    region.size,
  ];
  recording.steps.push({ call: { name: 'copyExternalImageToTexture', self: device, args }, failure });
}

const recorders: Record<string, (upload: Upload) => void> = {
  writeTexture: recordWriteTexture,
  copyExternalImageToTexture: recordCopyImage,
};

function wrapUpload(method: MethodSchema, inner: Method, controller: Controller): Method {
  const record = recorders[method.name];
  if (!record) throw new Error(`framescope has no recorder for GPUQueue.${method.name}`);
  return function (this: GPUQueue, ...args: unknown[]): void {
    const { recording } = controller;
    const device = recording && queueDevices.get(this);
    if (!recording || !device) {
      for (const argument of controller.held ? args : []) {
        const { texture } = (argument ?? {}) as Partial<GPUTexelCopyTextureInfo>;
        if (texture) controller.uploading(texture);
      }
      return void inner.apply(this, args);
    }
    let runs = 0;
    let forBrowser = args;
    const run = (): void => {
      runs++;
      inner.apply(this, forBrowser);
    };
    try {
      const copied = copyArguments(method, args);
      forBrowser = copied.forBrowser;
      record({ recording, device, args: copied.copy, run });
    } catch (exception) {
      // Arguments that trip us up make the browser throw too, and it is the browser's exception that the page expects.
      if (runs === 1) throw exception;
      if (runs === 0) run();
      recording.note(`a call of ${method.name} could not be captured: ${String(exception)}`, true);
    }
  };
}

/** In the frames before a capture, writes of up to this many elements are recorded too, and thrown away. */
const MOST_REHEARSED = 1024;

/** A frame may make thousands of these. Rehearsing them has the code compiled, and keeps the page's own compiled. */
function wrapWriteBuffer(_: MethodSchema, inner: Method, controller: Controller): Method {
  function record(
    queue: GPUQueue,
    buffer: GPUBuffer,
    offset: number,
    data: Data,
    start?: number,
    count?: number,
  ): void {
    if ((count ?? data.byteLength) > MOST_REHEARSED && !controller.recording) return;
    const usable = Unwatched.has(buffer) || isUsable(buffer);
    controller.steps.push(new BufferWrite(queue, buffer, offset, usedBytes(data, start, count), usable));
  }
  function prepare(buffer: unknown): void {
    if (typeof buffer !== 'object' || !buffer || Unwatched.has(buffer)) return;
    if (isUsable(buffer as GPUBuffer)) controller.uploading(buffer as GPUBuffer);
  }
  return function (this: GPUQueue, ...args: [GPUBuffer, number, Data]): void {
    if (controller.recordsEncoders) prepare(args[0]);
    // Arguments of the wrong type make this throw, as the page expects.
    inner.apply(this, args);
    if (controller.recordsEncoders) record(this, ...args);
  };
}

function wrapSubmit(method: MethodSchema, inner: Method, controller: Controller): Method {
  return function (this: GPUQueue, ...args: unknown[]): void {
    const { copy, forBrowser } = copyArguments(method, args);
    const buffers = copy[0] as GPUCommandBuffer[];
    const device = queueDevices.get(this);
    if (!device || !Array.isArray(buffers) || !buffers.every((buffer) => birthFrames.has(buffer))) {
      controller.recording?.note('a submit used objects that were made in another frame or window', true);
      controller.held?.snapshots.deferred.allChanging();
      return void inner.apply(this, forBrowser);
    }
    controller.submitting(device, buffers);
    inner.apply(this, forBrowser);
    for (const buffer of buffers) marks.delete(buffer);
    const encodedAhead = buffers.some((buffer) => birthFrames.get(buffer) !== controller.clock.frame);
    controller.submitted(this, encodedAhead);
  };
}

export function hookQueue(controller: Controller): void {
  for (const method of schema.methods.filter(({ role }) => role === 'queue')) {
    const wrap = { submit: wrapSubmit, writeBuffer: wrapWriteBuffer }[method.name] ?? wrapUpload;
    hookMethod(method.owner, method.name, (inner) => wrap(method, inner, controller));
  }
}
