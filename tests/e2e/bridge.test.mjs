import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { page, processesIn, program, run, runOk, scratch, serve, start, until } from '../support/run.mjs';
import {
  exec,
  execOffline,
  gfxReconstructDraws,
  gfxReconstructFrames,
  gfxReconstructLabels,
  gfxReconstructPresents,
  renderDocXml,
  startXServer,
} from '../support/vendor-tools.mjs';

const bridged = page('bridged.html');
const noDisplay = { DISPLAY: '' };
const bridge = (input, tool, ...options) => ['bridge', input, '--tool', tool, '-o', scratch(), '--json', ...options];
const labelsOf = (frame) => [`frame ${frame}`, 'stir the soup', 'paint the wall'];
const pagesLabels = async (file) =>
  (await gfxReconstructLabels(file)).map((labels) => labels.filter((label) => !label.startsWith('Dawn')));

test('GFXReconstruct gets exactly the frames asked for, with the labels of their passes', async () => {
  const temporary = scratch();
  const { json, stderr } = await runOk(bridge(bridged, 'gfxreconstruct', '--frame', 4, '--frames', 3), {
    env: { ...noDisplay, TMPDIR: temporary },
  });
  assert.equal(json.frames, 3);
  assert.equal(json.files.length, 1);
  assert.equal(await gfxReconstructFrames(json.files[0]), 3);
  assert.deepEqual(await pagesLabels(json.files[0]), [4, 5, 6].map(labelsOf));
  assert.match(stderr, /sandbox off/);
  assert.deepEqual([readdirSync(temporary), processesIn(temporary)], [[], []]);
});

/** Starts what --print shows, with `env` on top, and has a second bridge connect to it. */
async function throughPrintedCommand(env) {
  const output = join(scratch(), 'my captures');
  const common = ['bridge', bridged, '--tool', 'gfxreconstruct', '-o', output];
  const { stdout } = await runOk([...common, '--print', '--browser-arg=--remote-debugging-port=0']);
  const browser = spawn('sh', ['-c', `exec ${stdout}`], { env: { ...process.env, ...env }, stdio: 'ignore' });
  const ended = once(browser, 'exit');
  try {
    const portFile = join(output, 'launch', 'profile', 'DevToolsActivePort');
    const port = await until(() => existsSync(portFile) && parseInt(readFileSync(portFile, 'utf8')));
    const result = await run([...common, '--connect', `127.0.0.1:${port}`, '--frames', 10, '--json']);
    const files = readdirSync(output).filter((name) => name.endsWith('.gfxr'));
    return { ...result, file: join(output, files[0]) };
  } finally {
    browser.kill();
    await ended;
  }
}

test('the printed command gives GFXReconstruct every WebGPU frame, and none once the layer is off', async () => {
  const withLayer = await throughPrintedCommand(noDisplay);
  assert.equal(withLayer.json?.frames, 10, withLayer.stderr);
  // One present begins the first frame. Those of the browser's own drawing are kept away.
  assert.deepEqual(await gfxReconstructPresents(withLayer.file, 'frame 9'), { own: 11, others: 0 });

  const without = await throughPrintedCommand({ ...noDisplay, FRAMESCOPE_BRIDGE_OFF: '1' });
  assert.equal(without.status, 3);
  assert.match(without.stderr, /did not go through the bridge/);
  assert.equal((await gfxReconstructPresents(without.file, 'frame 9')).own, 0);
});

test("RenderDoc's captures open, and hold the page's pass names", async () => {
  const { stdout, stderr } = await execOffline(program, bridge(bridged, 'renderdoc', '--frames', 2), noDisplay);
  const { frames, files } = JSON.parse(stdout);
  assert.deepEqual([frames, files.length], [2, 2]);
  for (const [frame, file] of files.entries()) {
    const xml = await renderDocXml(file);
    for (const label of labelsOf(frame)) assert.ok(xml.includes(`>${label}<`), `${file} lacks ${label}`);
    assert.ok(!xml.includes(`>frame ${frame + 1}<`));
  }
  assert.match(stderr, /every network interface/);
});

test('the validation layer is quiet, with and without a display', async (t) => {
  const server = await startXServer();
  t.after(server.stop);
  for (const DISPLAY of ['', server.display]) {
    const folder = scratch();
    const settings = [
      'debug_action = VK_DBG_LAYER_ACTION_LOG_MSG',
      `log_filename = ${folder}/log`,
      'report_flags = error,warn,info',
    ];
    writeFileSync(join(folder, 'vk_layer_settings.txt'), settings.map((s) => `khronos_validation.${s}\n`).join(''));
    const env = { DISPLAY, VK_INSTANCE_LAYERS: 'VK_LAYER_KHRONOS_validation', VK_LAYER_SETTINGS_PATH: folder };
    assert.equal((await runOk(bridge(bridged, 'none', '--frames', 8), { env })).json.frames, 8);
    const log = readFileSync(join(folder, 'log'), 'utf8');
    assert.match(log, /Validation Layer Active/);
    assert.doesNotMatch(log, /Validation (Error|Warning)/);
  }
});

test('the page still runs when presenting fails', async (t) => {
  const display = await startXServer();
  let drawn = false;
  const routes = {
    '/ready': (_, response) => display.stop().then(() => response.end()),
    '/drawn': (_, response) => response.end(String((drawn = true))),
  };
  const site = await serve(page(''), { routes });
  t.after(site.close);
  const url = `${site.url}/bridged.html?ask`;
  const { status, stderr } = await run(bridge(url, 'none', '--frames', 6), { env: { DISPLAY: display.display } });
  assert.ok(drawn);
  assert.equal(status, 3);
  assert.match(stderr, /could not be shown to the tool: the X display has gone/);
});

test('a capture is looped, by a program that was moved elsewhere', async () => {
  const { file } = await capture(bridged, '--frame', 2);
  const home = scratch();
  cpSync(program, join(home, 'bin', 'framescope'));
  for (const name of ['framescope_layer.json', 'libframescope_layer.so']) {
    cpSync(join(dirname(program), name), join(home, 'lib', 'framescope', name));
  }
  const { stdout } = await exec(join(home, 'bin', 'framescope'), bridge(file, 'gfxreconstruct', '--frames', 3));
  assert.deepEqual(await pagesLabels(JSON.parse(stdout).files[0]), [2, 2, 2].map(labelsOf));
});

test("a WebGL page's frames reach the tool, and so do a WebGL capture's", async (t) => {
  const site = await serve(page(''));
  t.after(site.close);
  for (const input of [`${site.url}/webgl/counts.html`, 'tests/fixtures/webgl-v1.fscope']) {
    const { json } = await runOk(bridge(input, 'gfxreconstruct', '--frames', 3));
    assert.equal(await gfxReconstructFrames(json.files[0]), 3);
    assert.ok((await gfxReconstructDraws(json.files[0])).every((draws) => draws >= 3));
  }
});

for (const how of ['moduleWorker', 'noCanvas']) {
  test(`frames are found in a page that draws by ${how}`, async () => {
    const { json } = await runOk(bridge(`${page('counter.html')}?how=${how}`, 'gfxreconstruct', '--frames', 4));
    assert.equal(await gfxReconstructFrames(json.files[0]), 4);
  });
}

/** Signals an open-ended run once it has presented, and waits until nothing of it is left. */
async function endedBy(signal) {
  const temporary = scratch();
  const { child, done } = start(bridge(bridged, 'gfxreconstruct'), { env: { TMPDIR: temporary } });
  const logs = () => readdirSync(temporary).map((name) => join(temporary, name, 'bridge.log'));
  await until(() => logs().some((log) => existsSync(log) && readFileSync(log, 'utf8').includes('frame')));
  child.kill(signal);
  await until(() => readdirSync(temporary).length === 0 && processesIn(temporary).length === 0);
  return done;
}

test('Ctrl-C ends an open-ended run with a whole file, and not even a kill leaves anything behind', async () => {
  const { status, json } = await endedBy('SIGINT');
  assert.equal(status, 0);
  assert.equal(await gfxReconstructFrames(json.files[0]), json.frames + 1);
  assert.equal((await endedBy('SIGKILL')).signal, 'SIGKILL');
});

test('a tool that is missing, or is for another system, gets its cure', async () => {
  const nowhere = { XDG_DATA_DIRS: scratch(), HOME: scratch(), PATH: '/usr/bin:/bin' };
  for (const [tool, status, cure] of [
    ['renderdoc', 3, /Install the package renderdoc/],
    ['gfxreconstruct', 3, /Install the package gfxreconstruct/],
    ['rgp', 3, /AMD GPU/],
    ['pix', 2, /Choose from: renderdoc, gfxreconstruct, rgp, nsight, none/],
  ]) {
    const result = await run(bridge(bridged, tool, '--frames', 1), { env: nowhere });
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, cure);
  }
});

test("Nsight's launcher is given a command that starts a bridged browser", async () => {
  // A stand-in that only starts what it is told to: the real one needs an NVIDIA GPU.
  const bin = scratch();
  const script = `#!/bin/sh
for word; do case $word in --exe=*) exe=\${word#*=} ;; --args=*) args=\${word#*=} ;; --output-dir=*) out=\${word#*=} ;; esac; done
eval "\\"$exe\\" $args" &
until [ "$(grep -c frame "$FRAMESCOPE_BRIDGE_LOG")" = 2 ]; do sleep 0.1; done
echo "$@" > "$out/trace"`;
  writeFileSync(join(bin, 'ngfx'), script, { mode: 0o755 });
  const { json } = await runOk(bridge(bridged, 'nsight', '--frames', 2), {
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
  assert.equal(json.frames, 2);
  assert.match(readFileSync(json.files[0], 'utf8'), /--start-after-frames=1 --limit-to-frames=2/);
});
