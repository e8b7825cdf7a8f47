// The npm packages, installed outside the checkout. FRAMESCOPE_TEST_PACKAGES names the tarballs of `./dev package all`.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build, createServer } from 'vite';
import { adapter, browserPath, launchBrowser, page, root, scratch, serve, until } from '../support/run.mjs';

const cwd = scratch();
const sh = (file, args, options) =>
  execFileSync(file, args, { cwd, encoding: 'utf8', stdio: 'pipe', ...options }).trim();
const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(cwd, name), text));
const platform = `${process.platform}-${process.arch}`;
const command = join(cwd, 'node_modules/.bin/framescope');

before(() => {
  const folder = process.env.FRAMESCOPE_TEST_PACKAGES ?? scratch();
  if (!process.env.FRAMESCOPE_TEST_PACKAGES) {
    sh(process.execPath, ['tools/run.mjs', 'tools/platform-package.ts', 'build', platform], { cwd: root });
    sh('npm', ['pack', '--pack-destination', folder, join(root, 'build/npm'), join(root, 'build/npm-platform')]);
  }
  const tarballs = readdirSync(folder).filter((name) => new RegExp(`^framescope-(${platform}-)?\\d.*tgz$`).test(name));
  write({ 'package.json': '{"type": "module"}' });
  sh('npm', ['install', '--offline', '--no-audit', ...tarballs.map((name) => join(folder, name))]);
});

test('npx framescope profile works with no compiler on the PATH', () => {
  const bin = scratch();
  // Debian starts Chromium from a shell script.
  const needed = sh('which', [
    'node',
    'npx',
    'sh',
    'uname',
    'grep',
    'id',
    'expr',
    'sed',
    'cat',
    'tr',
    'head',
    'awk',
  ]).split('\n');
  for (const path of needed) symlinkSync(path, join(bin, path.slice(dirname(path).length)));
  for (const name of ['planted.html', 'kit.js']) cpSync(page(name), join(cwd, name));
  const env = { PATH: bin, HOME: scratch(), FRAMESCOPE_ADAPTER: adapter, FRAMESCOPE_BROWSER: browserPath() };
  const quickly = ['--frame', '1', '--watch', '0', '--budget', '0', '--shaders', '0', '--repeats', '6', '--json'];
  const { timing } = JSON.parse(sh('npx', ['--offline', 'framescope', 'profile', 'planted.html', ...quickly], { env }));
  assert.ok(timing.events.some(({ kind, ms }) => kind === 'draw' && ms.median > 0));
  assert.equal(spawnSync(command, ['info', 'gone.fscope']).status, 2);
});

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`the program ends when the command gets ${signal}`, async () => {
    const child = spawn(command, ['view', join(root, 'tests/fixtures/counter-v1.fscope'), '--no-open', '--json']);
    const { url } = JSON.parse(await once(child.stdout, 'data'));
    child.kill(signal);
    await until(() =>
      fetch(url).then(
        () => false,
        () => true,
      ),
    );
  });
}

test('a missing optional package and an unknown platform each get their cure', (t) => {
  const scope = join(cwd, 'node_modules/@framescope');
  renameSync(scope, `${scope}-aside`);
  t.after(() => renameSync(`${scope}-aside`, scope));
  const failure = (...flags) => spawnSync(process.execPath, [...flags, command, '--version'], { encoding: 'utf8' });
  assert.deepEqual([failure().status, failure().stdout], [2, '']);
  assert.match(failure().stderr, new RegExp(`npm install --include=optional @framescope/${platform}@`));
  write({ 'bsd.cjs': "Object.defineProperty(process, 'platform', { value: 'freebsd' });" });
  assert.match(failure('--require', join(cwd, 'bsd.cjs')).stderr, /no program for freebsd-\w+, only for darwin-arm64/);
});

const app = `import { capture, createProbe, type FrameStats, type GpuTimingInfo } from 'framescope';
const probe = createProbe({ appName: 'App', webgpu: { trackBuffers: true }, thresholds: { maxGpuTimeMs: 12 } });
const timing: GpuTimingInfo = probe.getGPUTiming();
probe.onFrameStats((stats: FrameStats) => console.log(stats.cpuTimeMs.toFixed(2), stats.gpuTimeMs?.toFixed(2)));
// @ts-expect-error: there may be no GPU time
probe.onFrameStats((stats) => stats.gpuTimeMs.toFixed(2));
console.log(timing.supported, capture());
probe.dispose();
`;

test('the probe type-checks with no other package, and loads where there is no browser', () => {
  write({ 'app.ts': app });
  sh(join(root, 'node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', '--target', 'es2022', 'app.ts']);
  assert.equal(sh(process.execPath, ['app.js']), 'false false');
});

test("Vite's plugin shows the overlay in development and adds nothing to a build, where an import still works", async (t) => {
  const drawing = `const gl = document.querySelector('canvas').getContext('webgl2');
    setInterval(() => requestAnimationFrame(() => gl.clear(gl.COLOR_BUFFER_BIT)), 20);`;
  write({ 'index.html': '<canvas></canvas><script type="module" src="/main.js"></script>', 'main.js': drawing });
  const { default: framescope } = await import(pathToFileURL(join(cwd, 'node_modules/framescope/vite.js')));
  const config = (plugins) => ({ root: cwd, base: '/app/', configFile: false, logLevel: 'error', plugins });
  const built = async (plugins) => (await build(config(plugins))).output.map(({ code, source }) => code ?? source);
  assert.deepEqual(await built([framescope()]), await built([]));

  const vite = await createServer({
    ...config([framescope({ appName: 'Rocks' })]),
    server: { host: '127.0.0.1', port: 0 },
  });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), vite.close()]));
  const tab = await browser.newPage();
  await tab.goto((await vite.listen()).resolvedUrls.local[0]);
  await tab.getByText(/CPU/).first().waitFor({ state: 'visible' });

  write({
    'main.js': `import { createProbe } from 'framescope';
    createProbe().onFrameStats((stats) => (document.title = stats.cpuTimeMs >= 0 ? 'measured' : ''));
    ${drawing}`,
  });
  await build({ ...config([]), base: '/' });
  await tab.goto((await serve(join(cwd, 'dist'))).url);
  await tab.waitForFunction(() => document.title === 'measured');
});
