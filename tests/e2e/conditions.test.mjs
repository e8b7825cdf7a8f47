// The page as its users see it: its size, steps and log-in; and its fixed clocks.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { page, run, runOk, scratch } from '../support/run.mjs';

const conditions = page('conditions.html');

async function seenIn(query, ...options) {
  const { file, info } = await capture(conditions + query, ...options);
  const [pass] = (await runOk(['events', file, '--json'])).json.events;
  return { file, info, seen: JSON.parse(pass.label) };
}

test('the size, the steps in their order and the log-in reach the page, and the capture records them', async () => {
  const state = join(scratch(), 'log in.json');
  const cookies = [{ name: 'session', value: 'hush', domain: 'localhost', path: '/', expires: -1, sameSite: 'Lax' }];
  const origins = [{ origin: 'http://localhost:5173', localStorage: [{ name: 'user', value: 'é' }] }];
  writeFileSync(state, `\ufeff${JSON.stringify({ cookies, origins })}`);
  const steps = [
    ['eval', 'await 0; steps.push(1)'],
    ['click', '#start'],
    ['eval', 'new Promise((done) => setTimeout(done, 50)).then(() => steps.push(2))'],
    ['wait-for', '#late'],
  ];
  const options = ['--viewport', '500x300', '--scale', 2, '--storage-state', state, '--frame', 0];
  const { file, info, seen } = await seenIn('', ...options, ...steps.flatMap(([kind, text]) => [`--${kind}`, text]));
  assert.deepEqual(
    [seen.size, seen.steps, seen.late, seen.stored],
    ['500x300@2', [1, 'click', 2], true, ['session=hush', 'é']],
  );
  const recorded = { width: 500, height: 300, scale: 2, cpuSlowdown: 1, deterministic: false, storageState: true };
  assert.deepEqual(info.conditions, { ...recorded, steps: steps.map(([kind, text]) => ({ kind, text })) });

  const other = await seenIn('?click', '--browser-arg=--window-size=640,480', '--click', '#start', '--frame', 0);
  assert.deepEqual([other.seen.size, other.seen.frame], ['640x480@1', 1]);
  const { stderr } = await runOk(['compare', file, other.file, '--budget', 0.1]);
  assert.match(
    stderr,
    /warning: .*different conditions.*A had --viewport 500x300 and B --viewport 640x480; A had --scale 2/,
  );
});

test('a step that fails is named', async () => {
  for (const [option, text, message] of [
    ['--click', '#hidden', "--click '#hidden' matches only elements that are hidden"],
    ['--wait-for', '.never', "--wait-for '.never' matches nothing"],
    ['--click', '##', "--click '##' is not a CSS selector"],
    ['--eval', 'missing()', "--eval 'missing()' threw ReferenceError: missing is not defined"],
    ['--eval', 'new Promise(() => {})', "--eval 'new Promise(() => {})' has not ended"],
  ]) {
    const { status, stderr } = await run(['watch', conditions, '--frames', 1, '--timeout', 1, option, text]);
    assert.ok(status === 2 && stderr.includes(message), stderr);
  }
});

longTest('a slower processor lengthens the script, and a saved run records it', async () => {
  const work =
    'let sum = 0; (function more() { for (let n = 0; n < 1e5; n++) sum += Math.sin(n); requestAnimationFrame(more); })()';
  const scriptMs = async (slowdown) => {
    const file = join(scratch(), 'run.json');
    await runOk(['watch', conditions, '--frames', 10, '--eval', work, '--cpu-slowdown', slowdown, '-o', file]);
    const saved = JSON.parse(readFileSync(file, 'utf8'));
    assert.equal(saved.conditions.cpuSlowdown, slowdown);
    return saved.page.usual.scriptMs;
  };
  assert.ok((await scriptMs(20)) > 4 * (await scriptMs(1)));
});

for (const query of ['', '?worker']) {
  test(`--deterministic gives the same clocks and random numbers ${query && 'in a worker'}`, async () => {
    const [a, b] = [await seenIn(query, '--deterministic'), await seenIn(query, '--deterministic')];
    assert.deepEqual(a.seen, b.seen);
    const { frame, stepMs, clocks } = a.seen;
    assert.ok(
      frame === 61 && Math.abs(stepMs - 1000 / 60) < 1e-6 && clocks[0] === clocks[1] && clocks[2] === clocks[3],
    );
  });
}
