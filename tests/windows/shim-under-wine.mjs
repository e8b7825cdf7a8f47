// Run by `./dev test windows`. Wine turns Direct3D 12 into Vulkan, where GFXReconstruct counts the presents.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root, scratch } from '../support/run.mjs';
import { exec, gfxReconstructFrames, startXServer } from '../support/vendor-tools.mjs';
import { windowsPath, wineEnvironment } from './wine.mjs';

const built = join(root, 'build', 'windows');
const server = await startXServer();
const environment = {
  DISPLAY: server.display,
  ...wineEnvironment,
  VK_DRIVER_FILES: '/usr/share/vulkan/icd.d/lvp_icd.x86_64.json',
};
const wine = async (args, env) => (await exec('wine', args, { ...environment, ...env })).stdout.split(/\r*\n/);
const [browser, launcher, baseForms] = ['browser', 'framescope-launch', 'base_forms'].map((name) =>
  windowsPath(join(built, `${name}.exe`)),
);

await wine(['wineboot']);
after(async () => {
  await exec('wineserver', ['--wait'], environment);
  await server.stop();
});

/** Gives what the command printed, and the presents of all its processes. */
async function underGfxReconstruct(command, env = {}) {
  const folder = scratch();
  const lines = await wine(command, {
    VK_INSTANCE_LAYERS: 'VK_LAYER_LUNARG_gfxreconstruct',
    GFXRECON_CAPTURE_FILE: join(folder, 'capture.gfxr'),
    GFXRECON_CAPTURE_FILE_FLUSH: 'true',
    GFXRECON_MEMORY_TRACKING_MODE: 'assisted',
    GFXRECON_LOG_LEVEL: 'fatal',
    ...env,
  });
  const counts = await Promise.all(readdirSync(folder).map((name) => gfxReconstructFrames(join(folder, name))));
  assert.ok(counts.length > 0, 'GFXReconstruct was loaded');
  return { lines, frames: counts.reduce((sum, count) => sum + count) };
}

test('without the shim there are no frames and no markers', async () => {
  assert.deepEqual(await underGfxReconstruct([browser, '--frames=10']), { lines: ['drew 10', ''], frames: 0 });
});

test('the launcher, from anywhere, follows into the GPU process and gives each frame a present and its markers', async () => {
  const folder = join(scratch(), 'é 日本');
  for (const name of ['framescope-launch.exe', 'framescope_shim.dll']) cpSync(join(built, name), join(folder, name));
  const log = join(folder, 'log');
  const { lines, frames } = await underGfxReconstruct(
    [windowsPath(join(folder, 'framescope-launch.exe')), browser, '--frames=10'],
    { FRAMESCOPE_BRIDGE_LOG: windowsPath(log) },
  );
  assert.equal(frames, 10);
  assert.equal(readFileSync(log, 'utf8'), `device\n${'frame\n'.repeat(10)}`);
  const markers = [
    ...['list begin 1 100%s pass 11', 'amd push 100%s pass'],
    ...['list marker 1 here 5', 'amd marker here'],
    ...['amd pop', 'list end'],
  ];
  assert.deepEqual(lines, [...Array(10).fill(markers).flat(), 'drew 10', '']);
});

test('the launcher says what it lacks', async () => {
  await assert.rejects(wine([launcher]), { code: 2, stderr: /usage: framescope-launch/ });
  await assert.rejects(wine([launcher, 'C:\\none.exe']), { code: 3, stderr: /cannot start the browser/ });
  const alone = join(scratch(), 'framescope-launch.exe');
  cpSync(join(built, 'framescope-launch.exe'), alone);
  await assert.rejects(wine([alone, browser, '--frames=1']), { code: 3, stderr: /cannot load framescope_shim.dll/ });
});

for (const [how, ...through] of [['directly'], ['through the launcher', launcher]]) {
  test(`any letters pass through arguments, files, variables and pipes, to a child started ${how}`, async () => {
    const word = 'é 日本';
    assert.deepEqual(await wine([baseForms, word, ...through], { GREETING: 'replaced' }), [
      ...[`file ${word}.txt new`, 'echo ping', 'status 7'],
      ...[`argument ${word}`, 'argument a "b" c\\', 'argument ', `variable ${word}`, ''],
    ]);
  });
}
