import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { processesIn, run, runOk, scratch, serve, start, until } from '../support/run.mjs';

test('doctor describes the software adapter and leaves nothing behind', async () => {
  const TMPDIR = scratch();
  const { json } = await runOk(['doctor', '--json'], { env: { TMPDIR } });
  assert.equal(json.ok, true);
  assert.equal(json.adapter.name, 'SwiftShader (software)');
  assert.ok(json.adapter.features.includes('timestamp-query'));
  assert.ok(json.adapter.limits.maxTextureDimension2D >= 8192);
  assert.equal(json.checks.find((check) => check.name === 'adapter').status, 'limited');
  assert.deepEqual(readdirSync(TMPDIR), []);
  await until(() => processesIn(TMPDIR).length === 0, 5000);
});

test("doctor lists the vendors' tools that are usable, and how to get the others", async () => {
  const checks = async (env) => {
    const { json } = await runOk(['doctor', '--json'], { env });
    return ['renderdoc', 'gfxreconstruct', 'AMD machine code'].map((name) => json.checks.find((c) => c.name === name));
  };
  for (const { status } of await checks()) assert.equal(status, 'ok');
  for (const { advice } of await checks({ XDG_DATA_DIRS: scratch() })) assert.match(advice, /Install the package/);
});

test('auto uses hardware exactly where --adapter hardware finds some', async () => {
  const auto = await runOk(['doctor', '--adapter', 'auto']);
  const hardware = await run(['doctor', '--adapter', 'hardware']);
  assert.equal(hardware.status, auto.stdout.includes('(software)') ? 3 : 0);
});

for (const [signal, status] of [
  ['SIGINT', 130],
  ['SIGTERM', 130],
  ['SIGKILL', null],
]) {
  test(`${signal} leaves no process and no profile`, async () => {
    const TMPDIR = scratch();
    // A renderer that waits for a debugger keeps the run from finishing first.
    const { child, done } = start(['doctor', '--browser-arg', '--wait-for-debugger-children=renderer'], {
      env: { TMPDIR },
    });
    await until(() => processesIn(TMPDIR).some((line) => line.includes('--type=renderer')));
    child.kill(signal);
    assert.equal((await done).status, status);
    await until(() => processesIn(TMPDIR).length === 0 && readdirSync(TMPDIR).length === 0, 5000);
  });
}

test('a missing browser is status 3', async () => {
  const { status, stderr, json } = await run(['doctor', '--json', '--browser', join(scratch(), 'chrome')]);
  assert.equal(status, 3);
  assert.match(stderr, /^framescope: no browser at .*--browser/);
  assert.equal(json.ok, false);
});

test('a browser that does not start is quoted', async () => {
  const broken = join(scratch(), 'broken browser');
  writeFileSync(broken, '#!/bin/sh\necho libnss3.so is missing >&2\nexit 127\n', { mode: 0o755 });
  const { status, stderr } = await run(['doctor'], { env: { FRAMESCOPE_BROWSER: broken } });
  assert.equal(status, 3);
  assert.match(stderr, /did not start \(exit status 127\).*libnss3\.so is missing/s);
});

test('--connect to something that is not a browser is status 3', async () => {
  const server = await serve(scratch());
  const { status, stderr } = await run(['doctor', '--connect', server.url]);
  server.close();
  assert.equal(status, 3);
  assert.match(stderr, /cannot connect to a browser at .*--remote-debugging-port/);
});
