// What `view` answers with no browser at either end, of a capture of tests/pages/counter.html.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { delimiter, join } from 'node:path';
import { after, before, test } from 'node:test';
import { page, root, run, scratch, start, until } from '../support/run.mjs';
import { assertFitsSchema } from '../support/schema.mjs';
import { startView } from '../support/viewer.mjs';

const file = join(scratch(), 'counter.fscope');
const [count, canvas] = [7, 22];
let view;

before(async () => {
  copyFileSync(join(root, 'tests', 'fixtures', 'counter-v1.fscope'), file);
  view = await startView(file, ['--browser', '/no/chrome']);
});
after(() => view.stop());

/** Waits for the job behind it, and gives the status with the members of the answer. */
async function ask(route, body) {
  const url = new URL(route, view.url);
  url.searchParams.set('token', view.token);
  return until(async () => {
    const response = await fetch(url, body === undefined ? {} : { method: 'POST', body });
    const answer = await response.json();
    if (response.status === 200) assertFitsSchema('Routes', url.pathname.slice(1), answer);
    if (response.status !== 202) return { status: response.status, ...answer };
    url.searchParams.set('job', answer.job);
  });
}

test('the report starts with the events and the picture, and no times', async () => {
  const { report, spans } = await ask('/report');
  assert.equal(report.timing.events.map(({ kind }) => kind[0]).join(''), 'pdpdpdpd');
  assert.deepEqual([report.file, report.timing.method, spans], ['counter.fscope', undefined, []]);
  assert.match(report.picture, /^data:image\/png/);
});

test('the state, shaders and resources of an event come from the calls', async () => {
  const { bindings, arguments: given } = await ask('/state?event=2');
  assert.deepEqual([bindings[0].resource, bindings[0].stages, given.workgroupCountX], [count, ['compute'], '1']);
  assert.equal((await ask('/state?event=8')).targets[0].resource, canvas);
  assert.match((await ask('/sources?event=4')).fragment, /@fragment/);
  assert.equal((await ask('/resources')).canvas, canvas);
  const { writers } = await ask(`/uses?resource=${count}`);
  assert.deepEqual(
    writers.map(({ event }) => event),
    [2, 6],
  );
});

test('what needs the GPU says why there is none, each time', async () => {
  for (const route of [
    '/timing',
    '/timing',
    `/texture?resource=${canvas}`,
    `/buffer?resource=${count}`,
    '/profile?event=4',
  ])
    assert.match((await ask(route)).error, /\/no\/chrome/, route);
  assert.deepEqual(await ask('/analysis-under-way'), { status: 200 });
  assert.equal((await ask('/analysis?seconds=0')).status, 400);
  assert.match((await ask('/variant?name=nothing')).error, /no experiment 'nothing'/);
});

test('an edit is checked, and its draft is kept beside the capture', async () => {
  const { diagnostics } = await ask('/check', 'fn f() {\n  let a = nothing;\n}');
  assert.deepEqual([diagnostics[0].line, diagnostics[0].column], [2, 11]);
  await ask('/draft?event=4&stage=fragment', '// é');
  const { folder, draft, revisions } = await ask('/revisions?event=4&stage=fragment');
  assert.deepEqual([draft, revisions, readFileSync(join(folder, 'draft.wgsl'), 'utf8')], ['// é', [], '// é']);
  assert.match((await ask('/revisions?event=2&stage=fragment')).error, /no fragment shader/);
});

test('the server wants its token, its own Host and its own Origin', async () => {
  const statusOf = (path, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = { host: '127.0.0.1', port: view.port, path, headers };
      get(options, (response) => resolve(response.resume().statusCode)).on('error', reject);
    });
  const state = `/state?token=${view.token}&event=`;
  assert.equal(await statusOf(`${state}5`), 200);
  for (const path of ['/', '/report', '/state?event=5&token=', `/state?event=5&token=${view.token.slice(1)}`])
    assert.equal(await statusOf(path), 403, path);
  assert.equal(await statusOf(`${state}5`, { host: `other.test:${view.port}` }), 403);
  assert.equal(await statusOf(`${state}5`, { origin: 'http://other.test' }), 403);
  for (const event of ['99', '-1', 'five', '1e99']) assert.equal(await statusOf(state + event), 400, event);
  assert.equal(await statusOf(`/texel?token=${view.token}&resource=${canvas}&x=16`), 400);
});

test('view opens its address, ends cleanly on Ctrl-C, and refuses a bad file or a busy port', async () => {
  const folder = scratch();
  for (const name of ['xdg-open', 'open'])
    writeFileSync(join(folder, name), `#!/bin/sh\necho "$1" > "${folder}/opened"\n`, { mode: 0o755 });
  const { child, output, done } = start(['view', file], { env: { PATH: folder + delimiter + process.env.PATH } });
  const opened = await until(() => existsSync(join(folder, 'opened')) && readFileSync(join(folder, 'opened'), 'utf8'));
  assert.match(opened, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{32}\n$/);
  child.kill('SIGINT');
  assert.equal((await done).status, 0);
  assert.ok(output.stdout.endsWith(opened));

  for (const [args, message] of [
    [[page('inspect.js')], /not a .*capture/],
    [[file, '--port', view.port], /cannot listen/],
  ]) {
    const { status, stderr } = await run(['view', '--no-open', ...args]);
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
});
