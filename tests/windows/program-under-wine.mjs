// Run by `./dev test windows`: the cross-built program and its C++ tests.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchUsersBrowser, page, root, scratch } from '../support/run.mjs';
import { exec } from '../support/vendor-tools.mjs';
import { windowsPath, wineEnvironment } from './wine.mjs';

const built = join(root, 'build/cross/win32-x64');
const program = join(built, 'framescope.exe');
const wine = async (...args) => (await exec('wine', args, wineEnvironment)).stdout;

await wine('wineboot');
after(() => exec('wineserver', ['--wait'], wineEnvironment));

// Wine has no browser to start.
for (const suite of readdirSync(join(built, 'tests')).filter((name) => name.endsWith('_tests.exe')))
  test(suite, async () =>
    assert.match(await wine(join(built, 'tests', suite), '--gtest_filter=-*InBrowser.*', '--gtest_brief=1'), /PASSED/),
  );

const folder = join(scratch(), 'mes scènes 日本');
const capture = join(folder, 'été 1.fscope');
cpSync(join(root, 'tests/fixtures/webgl-v1.fscope'), capture);

test('it reads a capture from a path with spaces and accents', async () => {
  assert.equal(JSON.parse(await wine(program, 'info', windowsPath(capture), '--json')).counts.draws, 4);
});

test('it serves MCP on its pipes', () => {
  const params = { name: 'info', arguments: { input: windowsPath(capture) } };
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`;
  const { stdout } = spawnSync('wine', [program, 'mcp'], { input, env: { ...process.env, ...wineEnvironment } });
  assert.equal(JSON.parse(JSON.parse(stdout).result.content[0].text).counts.draws, 4);
});

test("it profiles a page to its report, through --connect to this machine's Chromium", async (t) => {
  const { context, address } = await launchUsersBrowser();
  t.after(() => context.close());
  for (const name of ['planted.html', 'kit.js']) cpSync(page(name), join(folder, name));
  const report = join(folder, 'résultat.html');
  const options = [
    '--connect',
    address,
    '-o',
    windowsPath(report),
    '--watch',
    '1',
    '--budget',
    '3',
    '--shaders',
    '1',
    '--json',
  ];
  const { timing, shaders } = JSON.parse(
    await wine(program, 'profile', windowsPath(join(folder, 'planted.html')), ...options),
  );
  assert.ok(timing.events.some(({ kind, ms }) => kind === 'draw' && ms.median > 0) && shaders.length === 1);
  assert.match(readFileSync(report, 'utf8'), /^<!doctype html>/i);
});
