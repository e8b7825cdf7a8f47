// --android, with a stand-in adb in front of a real Chromium. Like a phone, that reaches only the ports that were reversed.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { after, before, test } from 'node:test';
import { launchUsersBrowser, page, root, run, runOk, scratch, serve, start, until } from '../support/run.mjs';

const folder = scratch();
const env = { PATH: folder, HOME: folder, ANDROID_HOME: '', ANDROID_SDK_ROOT: '', PHONE: join(folder, 'phone.json') };
const standIn = join(root, 'tests/support/stand-in-adb.mjs');
writeFileSync(join(folder, 'adb'), `#!/bin/sh\nexec '${process.execPath}' '${standIn}' "$@"\n`, { mode: 0o755 });

const phone = () => JSON.parse(readFileSync(env.PHONE, 'utf8'));
const openPorts = () => [...phone().forward, ...phone().reverse];
const reversed = ({ hostname, port }) => hostname === '127.0.0.1' && phone().reverse.includes(`tcp:${port}`);

let browser, sockets;
function plugIn(changes = {}) {
  const devToolsPort = browser.address.split(':')[1];
  const state = { devices: { R5CT: 'device' }, devToolsPort, forward: [], reverse: [], heat: [], ...changes };
  writeFileSync(env.PHONE, JSON.stringify(state));
}

const cable = createServer((asked, answer) => {
  if (!reversed(new URL(asked.url))) return answer.destroy();
  const relay = (response) => response.pipe(answer.writeHead(response.statusCode, response.headers));
  pipeline(asked, request(asked.url, { headers: asked.headers }, relay), () => {});
}).on('connect', (asked, socket) => {
  const url = new URL(`ws://${asked.url}`);
  if (!reversed(url)) return socket.destroy();
  sockets++;
  socket.write('HTTP/1.1 200 OK\r\n\r\n');
  pipeline(socket, connect(url.port, url.hostname), socket, () => {});
});

before(async () => {
  await once(cable.listen(0, '127.0.0.1').unref(), 'listening');
  browser = await launchUsersBrowser([
    `--proxy-server=127.0.0.1:${cable.address().port}`,
    '--proxy-bypass-list=<-loopback>',
  ]);
});
after(() => browser.context.close());

test('a local page is captured and replayed through reversed ports, which are then closed, and heat is told', async () => {
  plugIn({ devices: { 'emulator-5554': 'device', R5CT: 'device' }, heat: [0, 2] });
  const [file, onPhone] = [join(folder, 'app.fscope'), ['--android', '--serial', 'R5CT']];
  const captured = await runOk(['capture', page('faults/webgpu.html?uploads'), '-o', file, '--frame', 1, ...onPhone], {
    env,
  });
  assert.match(captured.stderr, /the phone is hot.*'none' at the start and 'moderate' at the end/);
  sockets = 0;
  const { json, stderr } = await runOk(['replay', file, '--verify', '--json', ...onPhone], { env });
  assert.deepEqual([json.identical, sockets > 0, /hot/.test(stderr), openPorts()], [true, true, false, []]);
});

test("Ctrl-C closes our ports, and leaves the user's own", async () => {
  const server = await serve(page(''));
  plugIn({ reverse: [`tcp:${server.port}`] });
  const { child, output, done } = start(['watch', `${server.url}/faults/webgpu.html`, '--android'], { env });
  await until(() => output.stdout || child.exitCode !== null);
  child.kill('SIGINT');
  assert.deepEqual([(await done).status, openPorts()], [0, [`tcp:${server.port}`]], output.stderr);
});

test('each thing that is missing has its cure', async () => {
  const closed = await serve();
  closed.close();
  for (const [changes, cure, PATH = folder] of [
    [{}, /needs adb.*Platform Tools/, scratch()],
    [{ devices: {} }, /no Android device.*USB debugging/],
    [{ devices: { R5CT: 'unauthorized' } }, /R5CT as 'unauthorized'.*allow USB debugging/],
    [{ devices: { A: 'device', B: 'device' } }, /several devices: A, B.*--serial/],
    [{ devToolsPort: closed.port }, /Chrome does not answer.*open Chrome/],
  ]) {
    plugIn(changes);
    const { status, stderr } = await run(['doctor', '--android'], { env: { ...env, PATH } });
    assert.match(stderr, cure);
    assert.deepEqual([status, openPorts()], [3, []]);
  }
});
