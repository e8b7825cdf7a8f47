// Marks where a page's frames end, for the layer beneath the browser, and gives passes' labels to vendors' tools.
import type { Gl } from '../../webgl/context';
import { FrameClock } from '../core/frame-clock';
import { Guard } from '../core/guard';
import { Hooks } from '../core/hooks';
import { Registry } from '../core/registry';
import { post, steps, tellFault, watchVisit, type VisitSettings } from '../core/visit';
import { groupPasses } from './pass-groups';
import { followWebGl, type MarkerCopy, markFrame } from './webgl-frames';

/** From native/run_page.cpp. */
declare const framescopeSettings: {
  marker: string;
  /** Whose frames the tool gets, and how WebGL marks one. */
  webGl: boolean;
  markerCopy: MarkerCopy;
  firstFrame: number;
  /** 0 for all. */
  frames: number;
  /** Each submit is a frame, and canvases are ignored. */
  bySubmit: boolean;
  /** For a tool that saves its trace when the device ends. */
  destroyAtEnd: boolean;
  visit: VisitSettings;
};

const REPORT_INTERVAL_MS = 100;

const { marker, webGl, markerCopy, firstFrame, frames, bySubmit, destroyAtEnd } = framescopeSettings;
const state = { frames: 0, submits: 0, canvas: false, done: false, webGpu: false, webGlFrames: 0 };
const lastFrame = frames > 0 ? firstFrame + frames : Infinity;
const guard = new Guard(tellFault);
const hooks = new Hooks(guard);
const registry = new Registry();
const { devices, destroyedDevices: destroyed } = registry;
let begun = false;
let marking = false;
let reportDue = false;
let left = false;

function report(): void {
  if (reportDue) return;
  reportDue = true;
  setTimeout(() => {
    reportDue = false;
    guard.run(() => post(state));
  }, REPORT_INTERVAL_MS);
}

/** Called when `state.frames` frames have ended. */
function boundary(device: GPUDevice | undefined): void {
  report();
  if (!device || state.frames < firstFrame || state.frames > lastFrame) return;
  const encoder = device.createCommandEncoder();
  encoder.insertDebugMarker(marker);
  marking = true;
  device.queue.submit([encoder.finish()]);
  marking = false;
  if (state.frames < lastFrame) return;
  void device.queue.onSubmittedWorkDone().finally(() => {
    if (destroyAtEnd) guard.run(() => device.destroy());
    state.done = true;
    report();
  });
}

function begin(device: GPUDevice): void {
  if (webGl) return;
  if (steps.pending) return void steps.onDone.add(() => begin(device));
  if (!begun) boundary(device);
  begun = true;
}

function endFrame(device: GPUDevice | undefined): void {
  if (webGl || left || steps.pending || (device && destroyed.has(device))) return;
  state.frames++;
  boundary(device);
}

function webGlBoundary(gl: Gl): void {
  report();
  if (!webGl || state.frames < firstFrame || state.frames > lastFrame) return;
  state.done = state.frames === lastFrame;
  markFrame(gl, markerCopy, state.done);
}

function beginWebGl(gl: Gl): void {
  if (steps.pending) return void steps.onDone.add(() => beginWebGl(gl));
  if (webGl && !begun) webGlBoundary(gl);
  begun ||= webGl;
}

function endWebGlFrame(gl: Gl): void {
  if (left || steps.pending) return;
  state.webGlFrames++;
  if (webGl) state.frames++;
  webGlBoundary(gl);
}

let drawingDevice: GPUDevice | undefined;
const clock = new FrameClock(guard.wrap(() => endFrame(drawingDevice)));

watchVisit(framescopeSettings.visit, () => {
  left = true;
  post(state);
});

registry.followDestruction(hooks);

hooks.afterResolving('GPUAdapter', 'requestDevice', (device: GPUDevice) => {
  devices.set(device.queue, device);
  state.webGpu = true;
  if (bySubmit) begin(device);
  report();
});

hooks.after('GPUQueue', 'submit', (queue: GPUQueue) => {
  const device = devices.get(queue);
  if (marking || (device && destroyed.has(device))) return;
  state.submits++;
  if (bySubmit) endFrame(device);
  else report();
});

if (!bySubmit) {
  hooks.after('GPUCanvasContext', 'configure', (context: GPUCanvasContext, [{ device }]: [GPUCanvasConfiguration]) => {
    devices.set(context, device);
    state.canvas = true;
    begin(device);
  });
  hooks.after('GPUCanvasContext', 'getCurrentTexture', (context: GPUCanvasContext, _, texture: GPUTexture) => {
    clock.textureTaken(context, texture);
    drawingDevice = devices.get(context);
  });
}

groupPasses(hooks);
followWebGl(hooks, beginWebGl, endWebGlFrame);
