// The npm package's entry point.
import type { Probe, ProbeOptions, WebGLAdapter, WebGLAdapterOptions } from './api';
import { readiness } from './capabilities';
import { LiveProbe } from './probe';
import { adapterFor } from './renderers';
import type { WebGPUReadiness } from './results';

export type * from './api';
export type * from './results';

/** Starts watching the page's WebGPU and WebGL calls. Call it before the page makes its device or context. */
export function createProbe(options: ProbeOptions = {}): Probe {
  return new LiveProbe(options);
}

/** Settings for one three.js WebGLRenderer or WebGL context, which every probe follows. */
export function createWebGLAdapter(renderer: object, options: WebGLAdapterOptions = {}): WebGLAdapter {
  return adapterFor(renderer, options);
}

/** Whether this browser can make a WebGPU device, with its limits or else the reason. */
export function checkWebGPUReadiness(): Promise<WebGPUReadiness> {
  return readiness();
}

/** Under `framescope capture --manual`, captures the next frame and returns true. Elsewhere it returns false. */
export function capture(): boolean {
  const trigger = (globalThis as { framescope?: { capture?: () => unknown } }).framescope?.capture;
  // The classic script's stand-in answers false.
  return typeof trigger === 'function' && trigger !== capture && trigger() !== false;
}
