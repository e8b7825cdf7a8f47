// What `framescope watch` and `migrate` put into every realm of a page, ahead of the page's own scripts.
import { post, sendText, steps, watchVisit, type VisitSettings } from '../core/visit';
import { Timeline } from '../timeline/timeline';
import { LiveProbe } from './probe';
import type { FrameStats, GpuTiming } from './results';

/** The program wraps this script in a function that has this parameter. It mirrors record::WatchOptions. */
declare const framescopeSettings: { overlay: boolean; gpuTiming: boolean; migration: boolean; visit: VisitSettings };

const REPORT_MS = 100;
/** So many reports with nothing to say, and the page has stopped drawing. A blocked page makes none at all. */
const IDLE_REPORTS = 20;

/** Returns the way to take the probe out again. */
function install(): () => void {
  const { overlay, gpuTiming, migration } = framescopeSettings;
  let leftAt = Infinity;
  /** Of the last frame that began before then. */
  let lastTiming: GpuTiming | undefined;
  watchVisit(framescopeSettings.visit, () => {
    leftAt = Math.min(leftAt, performance.now());
    lastTiming ??= probe.getGPUTiming();
  });
  let beganAt = steps.pending ? Infinity : 0;
  steps.onDone.add(() => (beganAt = performance.now()));
  const timeline = migration ? undefined : new Timeline(false);
  const probe = new LiveProbe({
    webgpu: { enableGpuTiming: gpuTiming },
    webgl: { gpuTiming },
    // A document that never draws shows no overlay, and leaves the keys alone.
    overlay: overlay && { visible: false, keys: false },
    logDiagnostics: false,
  });
  const frames: FrameStats[] = [];
  let timer: ReturnType<typeof setInterval> | undefined;
  let quietReports = 0;
  let drewWebGL = false;
  const findings = (): object => (migration && drewWebGL ? { migration: probe.getWebGPUMigrationReport() } : {});
  const report = (): void => {
    if (frames.length > 0) {
      quietReports = 0;
      const timing = lastTiming ?? probe.getGPUTiming();
      post({ api: frames.at(-1)?.api, frames: frames.splice(0), timing, ...findings() });
    } else if (!probe.awaitsGpu && ++quietReports === IDLE_REPORTS) {
      post({ idle: true, ...findings() });
    }
  };
  probe.onFrameStats((stats) => {
    if (stats.timestamp < beganAt) return;
    // Nobody sees the frames that a page draws after it has been kept from leaving.
    if (stats.timestamp - (stats.intervalMs ?? Infinity) > leftAt) {
      report();
      return post({ idle: true });
    }
    lastTiming &&= probe.getGPUTiming();
    frames.push(stats);
    if (stats.gpuTimeMs !== undefined) timeline?.addGpuTime(stats.timestamp, stats.gpuTimeMs);
    drewWebGL ||= stats.api !== 'webgpu';
    if (timer) return;
    timer = setInterval(report, REPORT_MS);
    probe.setKeysEnabled(true);
    probe.showPanel();
  });
  probe.onDiagnostic(({ message, suggestion }) => post({ problem: `${message} ${suggestion}` }));
  probe.onShaderError(({ shader, line, message }) => {
    post({ problem: `shader "${shader}"${line ? `, line ${line}` : ''}: ${message}` });
  });
  return () => {
    clearInterval(timer);
    probe.dispose();
    timeline?.dispose();
  };
}

if (sendText && !('__framescopeWatch' in globalThis)) {
  Object.defineProperty(globalThis, '__framescopeWatch', { value: install() });
}
