// Runs a test's function in a fresh page that can import the probe's npm package, three.js and tests/pages/live/kit.js.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { launchBrowser, root, serve } from './run.mjs';

const imports = {
  framescope: '/build/npm/index.js',
  kit: '/tests/pages/live/kit.js',
  three: '/node_modules/three/build/three.module.js',
  'three/webgpu': '/node_modules/three/build/three.webgpu.js',
};
export const blankPage = `<!doctype html><link rel="icon" href="data:,">
  <script type="importmap">${JSON.stringify({ imports })}</script><body>`;

/** Call once in a test file. */
export function livePages({ args = [], routes = {} } = {}) {
  const live = { logs: [] };
  before(async () => {
    const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
    live.server = await serve(root, { headers, routes: { '/blank.html': blankPage, ...routes } });
    live.browser = await launchBrowser(['--js-flags=--expose-gc', ...args]);
    live.page = await live.browser.newPage({ viewport: { width: 900, height: 720 } });
    live.page.setDefaultTimeout(20_000);
    live.page.on('console', (message) => live.logs.push(message.text()));
    live.page.on('pageerror', (error) => live.logs.push(`uncaught: ${error.message}`));
  });
  after(() => live.browser.close());

  /** `body` gets the package's exports and the kit's in one object, then `argument`. */
  live.run = async (body, argument, { faults = /uncaught|The probe failed|GL_INVALID|WebGL: INVALID/ } = {}) => {
    await live.page.goto(`${live.server.url}/blank.html`);
    live.logs.length = 0;
    const tools = `{ ...(await import('framescope')), ...(await import('kit')) }`;
    const result = await live.page.evaluate(`(async () => (${body})(${tools}, ${JSON.stringify(argument)}))()`);
    assert.deepEqual(
      live.logs.filter((line) => faults.test(line)),
      [],
    );
    return result;
  };
  return live;
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

export function assertBetween(value, low, high, what = 'the value') {
  assert.ok(value >= low && value <= high, `${what} is ${value}, not from ${low} to ${high}`);
}

/** Compares only the members that `expected` has. */
export function assertHas(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])), expected);
}
