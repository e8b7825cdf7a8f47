// A coding agent's way from a slow page to a measured fix, through the official SDK's client.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { startServer } from '../support/mcp.mjs';
import { page, processesIn, until } from '../support/run.mjs';

test('it profiles a page, reads the hottest line, tries an edit and gets its ratio', async (t) => {
  const { client, call, home, temporary } = await startServer();
  t.after(() => client.close());
  const browsers = () =>
    processesIn(temporary)
      .filter((line) => /--remote-debugging-pipe/.test(line) && !/--type=/.test(line))
      .map((line) => parseInt(line));

  const stages = [];
  const { about, shaders } = await call(
    'profile',
    { input: page('webgl/planted.html'), watch: 0, frame: 1, budget: 0, shaders: 1, repeats: 6 },
    { onprogress: ({ message }) => stages.push(message) },
  );
  assert.ok(new Set(stages).size > 2, stages.join());
  const [{ event, stages: shaderStages }] = shaders;
  const fragment = shaderStages.findIndex(({ stage }) => stage === 'fragment');
  assert.match(shaderStages[fragment].lines[0].text, /sin\(/);
  const warm = browsers();
  assert.equal(warm.length, 1);

  const { value: source } = await call('more', { result: about.result, path: `/shaders/0/stages/${fragment}/source` });
  const edit = source.replace('i < rounds', 'i < rounds / 4');
  const tried = await call('shader', {
    input: about.capture,
    event: event.id,
    'replace-text': edit,
    checks: 0,
    budget: 0.5,
  });
  assert.ok(tried.significant && tried.ratio < 0.6 && !tried.identical, JSON.stringify(tried));

  const { images } = await call('replay', { input: about.capture });
  assert.ok(new Set(PNG.sync.read(Buffer.from(images[0].data, 'base64')).data).size > 2);
  assert.deepEqual(browsers(), warm);

  const cancel = new AbortController();
  const endless = { input: about.capture, repeats: 100_000 };
  await assert.rejects(call('time', endless, { signal: cancel.signal, onprogress: () => cancel.abort() }));
  assert.equal((await call('info', { input: about.capture }, { timeout: 20_000 })).api, 'webgl');

  await client.close();
  await until(() => processesIn(temporary).length === 0);
  assert.deepEqual(
    [readdirSync(home).filter((name) => !/^\.(pki|config|local)$/.test(name)), readdirSync(temporary)],
    [[], []],
  );
});
