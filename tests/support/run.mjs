// Runs build/framescope as a user would, and gives tests scratch folders, a web server and a browser of their own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { assertFitsSchema } from './schema.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = process.env.FRAMESCOPE_PROGRAM ?? join(root, 'build', 'framescope');

/** CI has no GPU. FRAMESCOPE_TEST_ADAPTER=hardware runs the tests and benchmarks on a real one. */
export const adapter = process.env.FRAMESCOPE_TEST_ADAPTER ?? 'software';

/** The path of a page in tests/pages. */
export const page = (name) => join(root, 'tests', 'pages', name);

/** Starts the program. `done` resolves as `run` does; `output` holds the text so far. */
export function start(args, { env = {}, cwd = root, timeout = 180_000 } = {}) {
  const child = spawn(program, args.map(String), {
    cwd,
    timeout,
    env: {
      ...process.env,
      FRAMESCOPE_ADAPTER: adapter,
      FRAMESCOPE_CACHE: join(root, 'build', 'test-cache'),
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const done = once(child, 'close').then(([status, signal]) => ({
    status,
    signal,
    ...output,
    json:
      args.includes('--json') && output.stdout
        ? assertFitsSchema('Commands', args[0], JSON.parse(output.stdout))
        : undefined,
  }));
  return { child, output, done };
}

/** Resolves to {status, signal, stdout, stderr, json}; `json` is the output of --json, held to the schema. */
export const run = (args, options) => start(args, options).done;

/** The same, but rejects with the program's messages unless it exits with status 0. */
export async function runOk(args, options) {
  const result = await run(args, options);
  if (result.status === 0) return result;
  throw new Error(`framescope ${args.join(' ')} ended with ${result.status ?? result.signal}:\n${result.stderr}`);
}

/** As `run`, with the program's own `peakBytes` of memory, and `stageSeconds` since it printed `stage`. Linux only. */
export async function runMeasured(args, { stage = '', ...options } = {}) {
  const { child, output, done } = start(args, options);
  let [peakBytes, began] = [0, undefined];
  const poll = setInterval(async () => {
    if (output.stderr.includes(stage)) began ??= performance.now();
    const status = await readFile(`/proc/${child.pid}/status`, 'utf8').catch(() => '');
    peakBytes = Math.max(peakBytes, 1024 * (/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0));
  }, 20);
  const result = await done.finally(() => clearInterval(poll));
  return { ...result, peakBytes, stageSeconds: (performance.now() - began) / 1000 };
}

const scratchFolders = [];
process.on('exit', () => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A new folder, removed when the test file ends. */
export function scratch() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), 'fs-test-')));
  return scratchFolders.at(-1);
}

/** Polls until `condition` gives something truthy, and returns that. */
export async function until(condition, timeout = 30_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline;) {
    const value = await condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`timed out waiting for ${condition}`);
}

/** The id and command line of each process that names the folder, as each of a browser's names its profile. */
export const processesIn = (folder) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder));

const contentTypes = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.png': 'image/png',
  '.webm': 'video/webm',
};

/**
 * Serves `folder` on loopback with `headers` on every response. `routes` maps a path to its text, or to a
 * (request, response) handler. `otherSite` is the same server under a name that is cross-site to `url`.
 */
export async function serve(folder = root, { headers = {}, routes = {} } = {}) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname).replace(/\/$/, '/index.html');
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (typeof routes[path] === 'function') return routes[path](request, response);
    const body = routes[path] ?? (await readFile(join(folder, join('/', path))).catch(() => undefined));
    if (body === undefined) return response.writeHead(404).end('not found');
    response.writeHead(200, { 'content-type': contentTypes[extname(path)] ?? 'application/octet-stream' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address();
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { port, url: `http://127.0.0.1:${port}`, otherSite: `http://localhost:${port}`, close };
}

const adapterFlags = {
  software: [
    '--use-webgpu-adapter=swiftshader',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
  ],
  hardware: ['--enable-gpu', '--ignore-gpu-blocklist', '--use-angle=vulkan', '--disable-vulkan-surface'],
};

export const gpuFlags = [
  '--enable-unsafe-webgpu',
  '--enable-webgpu-developer-features',
  '--enable-features=Vulkan',
  '--disable-gpu-watchdog',
  ...adapterFlags[adapter],
];

/** FRAMESCOPE_TEST_VULKAN_DRIVER names the .json of another driver, such as lavapipe, for the tests of WebGL replays. */
const vulkanDriver = process.env.FRAMESCOPE_TEST_VULKAN_DRIVER;
if (vulkanDriver) process.env.VK_DRIVER_FILES = vulkanDriver;
export const webGlFlags = vulkanDriver ? [...adapterFlags.hardware, '--use-vulkan=native'] : [];

export function browserPath() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env.FRAMESCOPE_BROWSER ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error('no Chromium found: run ./dev setup, or set FRAMESCOPE_BROWSER');
  return path;
}

/** While a real GPU's driver starts, pages are told that there is no adapter. */
async function adapterIsUp(browser) {
  const tab = await browser.newPage();
  await tab.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await tab.goto('https://blank.invalid/');
  await until(() => tab.evaluate('navigator.gpu.requestAdapter().then(Boolean)'));
  await tab.close();
}

/** A Playwright browser on the tests' adapter, with no framescope in it. The caller closes it. */
export async function launchBrowser(args = []) {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath: browserPath(), args: [...gpuFlags, ...args] });
  if (adapter === 'hardware') await adapterIsUp(browser);
  return browser;
}

/** The same for reading reports and the viewer, which a software GPU would only slow down. */
export async function launchReader() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: browserPath(), args: ['--disable-gpu'] });
}

/** A browser with a DevTools port, for --connect. Gives {context, address}; the caller closes the context. */
export async function launchUsersBrowser(more = []) {
  const { chromium } = await import('playwright-core');
  const profile = scratch();
  const args = [...gpuFlags, '--remote-debugging-port=0', ...more];
  const context = await chromium.launchPersistentContext(profile, { executablePath: browserPath(), args });
  const portFile = join(profile, 'DevToolsActivePort');
  const port = await until(() => existsSync(portFile) && parseInt(readFileSync(portFile, 'utf8')));
  return { context, address: `127.0.0.1:${port}` };
}
