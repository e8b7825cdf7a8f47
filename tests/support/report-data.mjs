// Made-up report data, and the real HTML of a report.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { root, scratch } from './run.mjs';

export const around = (median) => ({ median, low: median * 0.9, high: median * 1.2 });

function event(id, kind, name, startMs, ms, more = {}) {
  return { id, frame: 0, kind, name, startMs, ms: around(ms), ...more };
}

export function sampleReport() {
  const adapter = { name: 'SwiftShader', software: true };
  const indexed = { call: 'drawIndexed', detail: '36 indices x 4 instances' };
  const picture = PNG.sync.write(new PNG({ width: 64, height: 36 }));
  return {
    version: '0.1.0',
    picture: `data:image/png;base64,${picture.toString('base64')}`,
    verified: { identical: true },
    info: {
      api: 'webgpu',
      url: 'http://localhost:5173/',
      browser: 'Chromium 156',
      adapter,
      firstFrame: 10,
      frames: 1,
      complete: true,
      counts: { passes: 3, draws: 4, dispatches: 1, copies: 0, submits: 1, uploads: 2, uploadBytes: 2048, calls: 61 },
      memory: { bufferBytes: 2048, textureBytes: 3 << 20, totalBytes: (3 << 20) + 2048 },
      resources: [
        { id: 1, kind: 'buffer', label: 'camera', bytes: 2048, description: 'uniform', used: true },
        { id: 2, kind: 'texture', label: 'old sky', bytes: 1 << 20, description: '512x512 rgba8unorm', used: false },
        { id: 3, kind: 'texture', label: 'scene', bytes: 2 << 20, description: '512x512 rgba16float', used: true },
      ],
      conditions: {
        width: 1280,
        height: 720,
        scale: 1,
        cpuSlowdown: 1,
        deterministic: false,
        storageState: false,
        steps: [],
      },
      notes: ['A video frame was not captured.'],
    },
    timing: {
      adapter,
      basis: 'measured',
      method: 'inside-passes',
      repeats: 20,
      notes: [],
      frame: { ms: around(10) },
      events: [
        event(0, 'pass', 'particles', 0, 1),
        event(1, 'dispatch', 'move', 0, 0.8, { parent: 0, call: 'dispatchWorkgroups', repeated: 16 }),
        event(2, 'pass', 'shadows', 1, 2),
        event(3, 'draw', 'casters', 1, 1.5, { parent: 2, ...indexed }),
        event(4, 'pass', 'main', 3, 7),
        event(5, 'group', 'world', 3, 6.5, { parent: 4 }),
        event(6, 'draw', 'terrain', 3, 4, { parent: 5, pipeline: 'ground pipeline', ...indexed }),
        event(7, 'draw', 'trees', 7, 2.5, { parent: 5, ...indexed }),
        { id: 8, parent: 4, frame: 0, kind: 'draw', name: 'sky', unmeasured: 'it is inside a bundle' },
      ],
    },
  };
}

/** One pass of `count` draws; the draw with id N is named `mesh N-1`. */
export function manyDrawsReport(count) {
  const data = sampleReport();
  const ms = 10 / count;
  const draws = Array.from({ length: count }, (_, i) => event(i + 1, 'draw', `mesh ${i}`, i * ms, ms, { parent: 0 }));
  data.timing.events = [event(0, 'pass', 'main', 0, 10), ...draws];
  return data;
}

/** Writes the report of `data` and returns its file: URL. */
export function writeReport(data) {
  const path = join(scratch(), 'report.html');
  const options = { input: JSON.stringify(data), maxBuffer: Infinity };
  writeFileSync(path, execFileSync(join(root, 'build', 'tests', 'render_report'), options));
  return pathToFileURL(path).href;
}
