// What `framescope mcp` does with no browser.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { after, test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { startServer } from '../support/mcp.mjs';
import { program, root, runOk } from '../support/run.mjs';
import { schema } from '../support/schema.mjs';

const input = join(root, 'tests/fixtures/webgl-v1.fscope');
const { client, call } = await startServer();
after(() => client.close());

test('every query is a tool, with the long names of its options', async () => {
  const { tools } = await client.listTools();
  const queries = Object.keys(schema.$defs.Commands.properties).filter((name) => name !== 'view');
  assert.deepEqual(tools.map(({ name }) => name).sort(), [...queries, 'more'].sort());
  for (const { name, inputSchema } of tools.filter((tool) => tool.name !== 'more')) {
    new Ajv().compile(inputSchema);
    const { stdout } = await runOk([name, '--help']);
    for (const [, option] of stdout.matchAll(/^ {2}(?:-\w, )?--([\w-]+)/gm))
      assert.equal(
        option in inputSchema.properties,
        !['json', 'help', 'browser', 'browser-arg'].includes(option),
        option,
      );
  }
});

test('a result is that of --json, and `more` pages through it', async () => {
  const { events } = (await runOk(['events', input, '--json'])).json;
  const answer = await call('events', { input });
  assert.deepEqual(answer.events, events);
  const paged = [];
  while (paged.length < events.length) {
    const { value } = await call('more', {
      result: answer.about.result,
      path: '/events',
      offset: paged.length,
      bytes: 1000,
    });
    assert.ok(value.length > 0 && value.length < events.length);
    paged.push(...value);
  }
  assert.deepEqual(paged, events);
});

test('a budget can be given as text, and one that is exceeded is an answer and no error', async () => {
  const { isError, passed, about } = await call('check', { input, 'budget-text': '{"draws": 1}' });
  assert.deepEqual([isError, passed, about.exitStatus], [undefined, false, 1]);
});

test('a bad call is an error result that names its cause', async () => {
  for (const [name, args, cause] of [
    ['evnts', {}, /Did you mean 'events'/],
    ['events', {}, /input is required/],
    ['events', { input: 'gone.fscope' }, /no such file/],
    ['events', { input: { a: 1 } }, /input takes a single string/],
    ['time', { input, repeats: 1 }, /repeats must be at least/],
    ['time', { input, repeat: 9 }, /Did you mean 'repeats'/],
    ['time', { input, browser: '/bin/true' }, /a call cannot set it/],
    ['shader', { input, event: 2, replace: 'a', 'replace-text': 'b' }, /not both/],
    ['more', { result: 999 }, /no result 999/],
    ['more', { result: 1, path: 'nowhere' }, /nothing at 'nowhere'/],
  ]) {
    const { isError, error } = await call(name, args);
    assert.equal(isError, true);
    assert.match(error, cause);
  }
});

test('lines that are not requests are refused, and the server goes on until its input ends', () => {
  const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const lines = [
    '{',
    '['.repeat(1e6) + ']'.repeat(1e6),
    `"${'x'.repeat(17 << 20)}"`,
    '7',
    '',
    request(1, 'resources/list'),
  ];
  lines.push(`${request(2, 'ping')}\r`, request(3, 'tools/call', { name: 'info', arguments: { input } }));
  const { status, stdout } = spawnSync(program, ['mcp'], { input: lines.join('\n'), encoding: 'utf8' });
  const answers = stdout.trim().split('\n').map(JSON.parse);
  assert.deepEqual(
    [status, ...answers.map(({ id, error }) => error?.code ?? id)],
    [0, -32700, -32700, -32600, -32600, -32601, 2, 3],
  );
});
