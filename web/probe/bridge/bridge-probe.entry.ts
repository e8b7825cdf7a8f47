// Marks where a page's frames end, for the layer beneath the browser, and gives passes' labels to vendors' tools.
import { FrameClock } from '../frame-clock';
import { hookAfter, hookMethod } from '../hooks';
import { watchVisit, type VisitSettings } from '../visit';
import { groupPasses } from './pass-groups';

/** From native/run_page.cpp. */
declare const framescopeSettings: {
  marker: string;
  firstFrame: number;
  /** 0 for all. */
  frames: number;
  /** Each submit is a frame, and canvases are ignored. */
  bySubmit: boolean;
  /** For a tool that saves its trace when the device ends. */
  destroyAtEnd: boolean;
  visit: VisitSettings;
};
declare const __framescopeSend: (message: string) => void;

const REPORT_INTERVAL_MS = 100;

const { marker, firstFrame, frames, bySubmit, destroyAtEnd } = framescopeSettings;
const state = { frames: 0, submits: 0, canvas: false, done: false };
const devices = new WeakMap<GPUQueue | GPUCanvasContext, GPUDevice>();
const destroyed = new WeakSet<GPUDevice>();
let begun = false;
let marking = false;
let reportDue = false;
let left = false;

function report(): void {
  if (reportDue) return;
  reportDue = true;
  setTimeout(() => {
    reportDue = false;
    __framescopeSend(JSON.stringify(state));
  }, REPORT_INTERVAL_MS);
}

/** Called when `state.frames` frames have ended. */
function boundary(device: GPUDevice | undefined): void {
  report();
  const last = frames > 0 ? firstFrame + frames : Infinity;
  if (!device || state.frames < firstFrame || state.frames > last) return;
  const encoder = device.createCommandEncoder();
  encoder.insertDebugMarker(marker);
  marking = true;
  device.queue.submit([encoder.finish()]);
  marking = false;
  if (state.frames < last) return;
  void device.queue.onSubmittedWorkDone().finally(() => {
    if (destroyAtEnd) device.destroy();
    state.done = true;
    report();
  });
}

function begin(device: GPUDevice): void {
  if (!begun) boundary(device);
  begun = true;
}

function endFrame(device: GPUDevice | undefined): void {
  if (left || (device && destroyed.has(device))) return;
  state.frames++;
  boundary(device);
}

let drawingDevice: GPUDevice | undefined;
const clock = new FrameClock(() => endFrame(drawingDevice));

watchVisit(framescopeSettings.visit, () => {
  left = true;
  __framescopeSend(JSON.stringify(state));
});

hookAfter('GPUDevice', 'destroy', (device: GPUDevice) => destroyed.add(device));

hookMethod('GPUAdapter', 'requestDevice', (inner) => {
  return async function (this: GPUAdapter, ...args: unknown[]): Promise<GPUDevice> {
    const device = await (inner.apply(this, args) as Promise<GPUDevice>);
    devices.set(device.queue, device);
    if (bySubmit) begin(device);
    report();
    return device;
  };
});

hookAfter('GPUQueue', 'submit', (queue: GPUQueue) => {
  const device = devices.get(queue);
  if (marking || (device && destroyed.has(device))) return;
  state.submits++;
  if (bySubmit) endFrame(device);
  else report();
});

if (!bySubmit) {
  hookAfter('GPUCanvasContext', 'configure', (context: GPUCanvasContext, [configuration]) => {
    const { device } = configuration as GPUCanvasConfiguration;
    devices.set(context, device);
    state.canvas = true;
    begin(device);
  });
  hookAfter('GPUCanvasContext', 'getCurrentTexture', (context: GPUCanvasContext, _, texture: GPUTexture) => {
    clock.textureTaken(context, texture);
    drawingDevice = devices.get(context);
  });
}

groupPasses();
