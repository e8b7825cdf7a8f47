// Watches a running page as lightly as it can. record::TimelineRecorder leads it, and src/timeline judges what it saw.
import { type Method, WEBGL_CONTEXTS } from '../core/hooks';
import { newHooks, post } from '../core/visit';
import type { Engines } from '../engines/engines';
import { Census } from './census';
import { PageErrors } from './errors';
import { GpuTime } from './gpu-time';
import { PageObjects } from './objects';
import { Rows } from './rows';
import { Sites } from './sites';
import { hookUploads, type Upload } from './uploads';
import { hookWaits } from './waits';
import { DRAWS, EXTENSION_DRAWS, isWebGL2, type WebGL } from './webgl-state';

const REPORT_MS = 200;
const NOTABLE_UPLOAD_BYTES = 1 << 20;
const LONGEST_CENSUS_MS = 5000;

export class Timeline {
  private readonly hooks = newHooks();
  private readonly rows = new Rows(this.hooks);
  private readonly sites = new Sites();
  private readonly objects = new PageObjects(this.hooks, this.rows, this.sites);
  private readonly errors = new PageErrors(this.hooks, this.sites);
  private readonly gpuTime?: GpuTime;
  private readonly drawingExtensions = new Map<object, WebGL>();
  private readonly givenTimes: [endMs: number, gpuMs: number][] = [];
  private timer?: ReturnType<typeof setInterval>;
  /** The context that the running script draws with, and since when. */
  private drawer?: object;
  private drawingSince = 0;
  private watched = { fromMs: 0, toMs: Infinity, totals: '' };

  /** With no `timesGpu`, another probe has the timers, and gives its times to addGpuTime. */
  constructor(
    timesGpu: boolean,
    private readonly engines?: Engines,
  ) {
    const { hooks } = this;
    if (timesGpu) this.gpuTime = new GpuTime(hooks, this.rows, () => this.stopDrawing());
    // The other probe's timer runs on through a wait. A long one is for the GPU, which is then not waiting for script.
    hookWaits(
      hooks,
      this.rows,
      this.sites,
      () => timesGpu && this.stopDrawing(),
      (ms) => (this.drawingSince += ms),
    );
    hookUploads(hooks, (upload) => this.uploaded(upload));
    this.hookDraws(WEBGL_CONTEXTS, `${DRAWS} clear`);
    const hooked = new Set<object>();
    hooks.after(WEBGL_CONTEXTS, 'getExtension', (gl: WebGL, [name]: [string], extension: object | null) => {
      if (!extension || !/instanced_arrays|multi_draw$/.test(name)) return;
      this.drawingExtensions.set(extension, gl);
      const prototype = Object.getPrototypeOf(extension) as object;
      if (!hooked.has(prototype)) this.hookDraws(prototype, EXTENSION_DRAWS);
      hooked.add(prototype);
    });
    hooks.afterResolving('GPUAdapter', 'requestDevice', () => this.startReports('webgpu'));
    hooks.after('HTMLCanvasElement OffscreenCanvas', 'getContext', (_, [kind]: [string], context: unknown) => {
      if (context && /webgl/.test(kind)) this.startReports(kind === 'webgl2' ? kind : 'webgl');
    });
    Object.defineProperty(globalThis, '__framescopeTimeline', { value: this });
  }

  addGpuTime(endMs: number, gpuMs: number): void {
    this.givenTimes.push([endMs, gpuMs]);
  }

  now(): number {
    return performance.now();
  }

  /** The start-up is over. These two give the time. */
  begin(): number {
    this.sites.restart();
    this.objects.restart();
    return (this.watched.fromMs = performance.now());
  }

  end(): number {
    this.report();
    this.watched.totals = JSON.stringify(this.sites.all.map(({ calls, ms, bytes }) => [calls, ms, bytes]));
    return (this.watched.toMs = performance.now());
  }

  /** Looks closely at so many rows, after `leadRows` more. */
  async census(leadRows: number, count: number): Promise<object> {
    const { rows, gpuTime } = this;
    let census: Census | undefined;
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        rows.onEnd.delete(onEnd);
        resolve();
      };
      const onEnd = (): void => {
        if (!census) census = new Census(this.sites, leadRows, this.drawingExtensions, gpuTime?.webgl, this.engines);
        else if (census.rowEnded() === count) finish();
      };
      this.engines?.followDraws();
      if (gpuTime) gpuTime.inCensus = true;
      rows.onEnd.add(onEnd);
      setTimeout(finish, LONGEST_CENSUS_MS);
    });
    const counted = census?.finish() ?? {};
    // Its draws' times are filled in as they come.
    for (const end = performance.now() + LONGEST_CENSUS_MS; gpuTime?.webgl.pending && performance.now() < end;) {
      await new Promise((resolve) => setTimeout(resolve, REPORT_MS / 4));
      gpuTime.webgl.poll();
    }
    if (gpuTime) gpuTime.inCensus = false;
    return counted;
  }

  /** All that has not been reported yet. */
  finish(): object {
    const { fromMs, toMs, totals } = this.watched;
    const errors = this.errors.finish();
    const watchedTotals = JSON.parse(totals) as number[][];
    const sites = this.sites.all.map((site) => {
      const [calls = 0, ms = 0, bytes = 0] = watchedTotals[site.id] ?? [];
      return { ...site, calls, ms, bytes };
    });
    this.report();
    return {
      engine: this.engines?.name ?? '',
      sites,
      errors,
      marks: this.sites.marks,
      survivors: this.objects.survivors(fromMs, toMs),
    };
  }

  dispose(): void {
    clearInterval(this.timer);
    this.gpuTime?.webgl.end();
    this.hooks.dispose();
    this.engines?.dispose();
  }

  private startReports(api: string): void {
    this.rows.api ||= api;
    this.timer ??= setInterval(
      this.hooks.guard.wrap(() => this.report()),
      REPORT_MS,
    );
    this.report(true);
  }

  private report(always = false): void {
    const { rows, gpuTime } = this;
    const busy = rows.awaited > 0 || gpuTime?.pending === true;
    const [ended, gpu] = [rows.take(), gpuTime?.take() ?? this.givenTimes.splice(0)];
    if (always || busy || ended.length + gpu.length > 0)
      post({ timeline: rows.api, originMs: performance.timeOrigin, busy: rows.awaited > 0, rows: ended, gpu });
  }

  private uploaded({ call, hook, bytes, storage, target }: Upload): void {
    const { row } = this.rows;
    if (storage) this.objects.sized(...storage);
    if (!(bytes > 0)) return;
    row.uploads++;
    row.uploadBytes += bytes;
    if (bytes < NOTABLE_UPLOAD_BYTES) return;
    this.sites.mark(this.sites.count(call, hook, true, (target()[0] as GPUObjectBase | undefined)?.label), bytes);
  }

  private hookDraws(owners: string | object, names: string): void {
    const start = this.hooks.guard.wrap((drawer: object) => this.startDrawing(drawer));
    const isDrawing = (drawer: object): boolean => drawer === this.drawer;
    this.hooks.wrap(
      owners,
      names,
      (inner): Method =>
        function (this: object, ...args: unknown[]): unknown {
          if (!isDrawing(this)) start(this);
          return inner.apply(this, args);
        },
    );
  }

  private startDrawing(drawer: object): void {
    const gl = this.drawingExtensions.get(drawer) ?? (drawer as WebGL);
    if (!('drawingBufferWidth' in gl)) return;
    const same = this.drawer && (this.drawingExtensions.get(this.drawer) ?? this.drawer) === gl;
    if (!same) {
      this.stopDrawing();
      this.rows.draw(isWebGL2(gl) ? 'webgl2' : 'webgl', (gl.canvas as HTMLCanvasElement).isConnected);
      this.gpuTime?.beginDrawing(gl);
      this.drawingSince = performance.now();
      // Before the browser flushes the frame, or the timer would run on until the next one.
      queueMicrotask(this.hooks.guard.wrap(() => this.stopDrawing()));
    }
    this.drawer = drawer;
  }

  private stopDrawing(): void {
    if (!this.drawer) return;
    this.drawer = undefined;
    this.gpuTime?.webgl.end();
    this.rows.row.drawingMs += performance.now() - this.drawingSince;
  }
}
