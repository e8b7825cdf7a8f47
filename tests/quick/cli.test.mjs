import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, runOk, start } from '../support/run.mjs';

test('--version prints the version', async () => {
  assert.match((await runOk(['--version'])).stdout, /^framescope \d+\.\d+\.\d+\n$/);
});

test('every command in --help has help of its own, with examples', async () => {
  const { stdout } = await runOk(['--help']);
  const commands = [.../Commands:\n(.*?)\n\n/s.exec(stdout)[1].matchAll(/^ {2}(\w+)/gm)].map((match) => match[1]);
  assert.ok(commands.includes('doctor'));
  for (const command of commands) {
    const help = await runOk([command, '--help']);
    assert.match(help.stdout, new RegExp(`Usage: framescope ${command} .*Examples:.*framescope ${command}`, 's'));
  }
});

for (const [args, message, env] of [
  [[], /Usage: framescope COMMAND/],
  [['docter'], /unknown command 'docter'\. Did you mean 'doctor'\?/],
  [['doctor', '--jsno'], /unknown option '--jsno'\. Did you mean '--json'\?/],
  [['doctor', 'extra'], /unexpected argument 'extra'/],
  [['doctor', '--browser'], /--browser needs a value/],
  [['doctor', '--adapter', 'fast'], /--adapter must be one of auto, hardware, software/],
  [['doctor'], /FRAMESCOPE_ADAPTER must be one of/, { FRAMESCOPE_ADAPTER: 'fast' }],
  [['doctor', '--connect', 'nowhere'], /--connect takes an address/],
  [['\x1b[2J'], /unknown command '\\x1b\[2J'/],
]) {
  test(`bad usage exits 2: ${JSON.stringify(args)}`, async () => {
    const { status, stdout, stderr } = await run(args, { env });
    assert.match(stderr, message);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
  });
}

test('a closed output pipe is not a crash', async () => {
  const { child, done } = start(['--help']);
  child.stdout.destroy();
  assert.equal((await done).status, 0);
});
