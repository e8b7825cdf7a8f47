// What `framescope watch` and `migrate` put into every realm of a page, ahead of the page's own scripts.
import { LiveProbe } from './probe';
import type { FrameStats } from './results';

/** The program wraps this script in a function that has this parameter. It mirrors record::WatchOptions. */
declare const framescopeSettings: { overlay: boolean; gpuTiming: boolean; migration: boolean };

const REPORT_MS = 100;
/** So many reports with nothing to say, and the page has stopped drawing. A blocked page makes none at all. */
const IDLE_REPORTS = 20;

function install(send: (text: string) => void): void {
  const { overlay, gpuTiming, migration } = framescopeSettings;
  const probe = new LiveProbe({
    webgpu: { enableGpuTiming: gpuTiming },
    webgl: { gpuTiming },
    // A document that never draws shows no overlay, and leaves the keys alone.
    overlay: overlay && { visible: false, keys: false },
    logDiagnostics: false,
  });
  const post = (message: object): void => send(JSON.stringify(message));
  const frames: FrameStats[] = [];
  let timer: unknown;
  let quietReports = 0;
  const report = (): void => {
    if (frames.length > 0) {
      quietReports = 0;
      const findings = migration ? probe.getWebGPUMigrationReport() : undefined;
      post({ frames: frames.splice(0), timing: probe.getGPUTiming(), migration: findings });
    } else if (!probe.awaitsGpu && ++quietReports === IDLE_REPORTS) {
      post({ idle: true, migration: migration ? probe.getWebGPUMigrationReport() : undefined });
    }
  };
  probe.onFrameStats((stats) => {
    frames.push(stats);
    if (timer) return;
    timer = setInterval(report, REPORT_MS);
    probe.setKeysEnabled(true);
    probe.showPanel();
  });
  probe.onDiagnostic(({ message, suggestion }) => post({ problem: `${message} ${suggestion}` }));
  probe.onShaderError(({ shader, line, message }) => post({ problem: `shader "${shader}", line ${line}: ${message}` }));
}

const realm = globalThis as { __framescopeSend?: (text: string) => void };
if (realm.__framescopeSend && !('__framescopeWatch' in realm)) {
  Object.defineProperty(realm, '__framescopeWatch', { value: true });
  install(realm.__framescopeSend);
}
