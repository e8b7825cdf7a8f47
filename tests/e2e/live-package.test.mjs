import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch } from '../support/run.mjs';

const app = `import { capture, createProbe, type FrameStats, type GpuTimingInfo } from 'framescope';
const probe = createProbe({ appName: 'App', webgpu: { trackBuffers: true }, thresholds: { maxGpuTimeMs: 12 } });
const timing: GpuTimingInfo = probe.getGPUTiming();
probe.onFrameStats((stats: FrameStats) => console.log(stats.cpuTimeMs.toFixed(2), stats.gpuTimeMs?.toFixed(2)));
// @ts-expect-error: there may be no GPU time
probe.onFrameStats((stats) => stats.gpuTimeMs.toFixed(2));
console.log(timing.supported, capture());
probe.dispose();
`;

test('the tarball installs, type-checks with no other package, and loads where there is no browser', () => {
  const cwd = scratch();
  const inApp = (command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(cwd, 'app.ts'), app);
  const tarball = inApp('npm', 'pack', '--offline', join(root, 'build', 'npm'));
  inApp('npm', 'install', '--offline', '--no-audit', `./${tarball}`);
  inApp(join(root, 'node_modules', '.bin', 'tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'app.ts');
  assert.equal(inApp(process.execPath, 'app.js'), 'false false');
});
