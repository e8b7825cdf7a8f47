// Why a draw shows nothing, what a shader did, and where a NaN came from, on planted pages and on three.js.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { draws } from '../pages/debug/draws.js';
import { capture, pixelAt, readPng } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { page, root, run, runOk, scratch } from '../support/run.mjs';
import { askView } from '../support/view-routes.mjs';
import { startView } from '../support/viewer.mjs';

const collatz = (n) => (n === 1 ? [1] : [n, ...collatz(n % 2 ? 3 * n + 1 : n / 2)]);
const valuesOf = ({ steps }, name) => steps.filter(({ values }) => name in values).map(({ values }) => values[name]);

async function opened(t, name) {
  const { file } = await capture(page(`debug/${name}`), '--frame', 1);
  const { events } = (await runOk(['events', file, '--json'])).json;
  const view = await startView(file);
  t.after(view.stop);
  const ask = async (route) => (await askView(view, route)).json();
  const work = events.filter(({ kind }) => kind === 'draw' || kind === 'dispatch').map(({ id }) => id);
  return { file, ask, work, resources: await ask('resources') };
}

async function checkMeshes({ ask, work }) {
  const meshes = [];
  for (const event of work.slice(0, draws.length)) meshes.push(await ask(`mesh?event=${event}&count=6`));
  assert.deepEqual(
    meshes.map(({ invisible = 'shown' }) => invisible),
    draws.map(({ name }) => name),
  );
  const inOrder = [
    [0, 0.5],
    [-0.5, -0.5],
    [0.5, -0.5],
  ];
  assert.deepEqual(
    meshes[0].positions,
    [0, 2].flatMap((up) => inOrder.map(([x, y]) => [x, y + up, 0.5, 1])),
  );
  assert.deepEqual(meshes[0].indices, [2, 0, 1, 2, 0, 1]);
  assert.deepEqual(meshes[0].inputPositions, [...inOrder, ...inOrder]);
  assert.deepEqual(meshes[0].attributes.find(({ name }) => name === 'uv').values, [...inOrder, ...inOrder]);
  assert.match(meshes[4].why + meshes[4].evidence, /right of the view.*\(5, 0.5, 0.25, 1\).*model`/);
  assert.deepEqual((await ask('hidden-draws')).events, work.slice(1, draws.length));
}

async function checkHistory({ ask, work, resources }) {
  const { steps } = await ask(`history?resource=${resources.canvas}&x=27&y=40`);
  assert.deepEqual(
    steps
      .filter(({ kind }) => kind === 'work')
      .map(({ event, rejected }) => [draws[work.indexOf(event)].name, rejected]),
    [['shown', undefined], ...draws.slice(5).map(({ name }) => [name, name])],
  );
}

async function checkTraces({ ask, work }) {
  const pixel = await ask(`trace?event=${work[0]}&stage=fragment&x=27&y=40`);
  assert.deepEqual(valuesOf(pixel, 'n'), collatz(27));
  assert.deepEqual(
    [valuesOf(pixel, 'large'), valuesOf(pixel, 'rounds').at(-1), pixel.faithful],
    [[-2000000001 + 27], 111, true],
  );
  assert.deepEqual(
    new Set(pixel.steps.map((step) => `${step.depth} ${step.function === 'collatz'}`)),
    new Set(['0 false', '1 true']),
  );
  const vertex = await ask(`trace?event=${work[0]}&stage=vertex&x=1&y=1`);
  assert.deepEqual(
    [valuesOf(vertex, 'moved'), valuesOf(vertex, 'n'), vertex.faithful],
    [[[-0.5, 1.5]], collatz(7), true],
  );
  const discarded = await ask(`trace?event=${work[9]}&stage=fragment&x=27&y=40`);
  assert.deepEqual([discarded.discarded, discarded.steps.at(-1).kind], [true, 'discard']);
  assert.match((await ask(`trace?event=${work[7]}&stage=fragment&x=27&y=40`)).notes[0], /rejected by the depth test/);
  return pixel;
}

async function checkCommands({ file, work }, pixel) {
  const line = pixel.steps.findLast(({ values }) => 'rounds' in values).line;
  const png = join(scratch(), 'rounds.png');
  const { json } = await runOk([
    'debug',
    file,
    '--event',
    work[0],
    '--show',
    'rounds',
    '--line',
    line,
    '--png',
    png,
    '--json',
  ]);
  assert.deepEqual(
    [json.pixels, json.white, pixelAt(readPng(png), 27, 40)[0], pixelAt(readPng(png), 0, 0)[3]],
    [512, 111, 255, 0],
  );
  const missed = await run(['debug', file, '--event', work[0], '--pixel', '1, 1']);
  assert.equal(missed.status, 2);
  // The triangle's left edge runs from 16,48 to 32,16.
  assert.match(missed.stderr, /no fragment at 1,1.*nearest pixel that it covers is 31,17/);
  assert.match(
    (await runOk(['mesh', file, '--event', work[5]])).stdout,
    /changes no pixel.*culled[^]*cull[^]*uv = \(0, 0.5\)/,
  );
}

async function firstNan({ ask }) {
  const { findings } = (await ask('timing')).report;
  assert.equal(findings[0].kind, 'first-nan');
  assert.match(findings[0].details.join('\n'), /root = sqrt/);
  assert.match(findings[0].source.text, /root = sqrt/);
  return findings[0];
}

test('WebGPU', async (t) => {
  const planted = await opened(t, 'webgpu.html');
  const { ask, work, resources } = planted;
  const idOf = (name) => [...resources.textures, ...resources.buffers].find((each) => each.name === name).id;
  await t.test('each reason for a draw to show nothing is named', () => checkMeshes(planted));
  await t.test("a pixel's history says what rejected each draw", () => checkHistory(planted));
  await t.test('it has a draw whose samples a later pass resolves', async () => {
    const { steps } = await ask(`history?resource=${idOf('resolved')}&x=1&y=1`);
    assert.deepEqual(steps.find(({ event }) => event === work[12]).after, [1, 0, 0, 1]);
  });
  await t.test('traces equal the CPU, with true derivatives', async () => {
    assert.deepEqual(valuesOf(await checkTraces(planted), 'slope'), [1 / 32]);
  });
  await t.test('a long trace comes in pages', async () => {
    const pages = [];
    for (const first of [0, 1000, 2000])
      pages.push(await ask(`trace?event=${work[11]}&stage=compute&x=2&first=${first}`));
    assert.deepEqual(
      pages.flatMap((each) => valuesOf(each, 'n')),
      collatz(837799),
    );
    assert.deepEqual(
      [pages[2].steps.at(-1).values, pages[2].total - pages[2].steps.length, pages[2].faithful],
      [{ 'counts[id.x]': 524 }, 2000, true],
    );
  });
  await t.test('the first NaN is found, with where it spread', async () => {
    const { event, text, details } = await firstNan(planted);
    assert.equal(event, work[13]);
    assert.match([text, ...details].join('\n'), /128 NaN texels in texture 'light'[^]*also in texture 'bloom'/);
  });
  await t.test('the graph goes by what shaders really use', async () => {
    const { nodes } = await ask('graph');
    const [scene, compute, , , resolve, lighting, blooming, mapping] = nodes;
    assert.deepEqual([scene.reads.includes(idOf('depth')), scene.unread], [true, []]);
    assert.deepEqual([compute.reads, compute.writes, compute.unread], [[idOf('starts')], [idOf('counts')], []]);
    assert.deepEqual([resolve.unread, lighting.unread, blooming.unread], [[idOf('resolved')], [], [idOf('bloom')]]);
    assert.deepEqual(
      [blooming.after, mapping.after],
      [[{ node: 5, resource: idOf('light') }], [{ node: 2, resource: idOf('staging') }]],
    );
  });
});

longTest('WebGPU, from the command line', async (t) => {
  const planted = await opened(t, 'webgpu.html');
  await checkCommands(planted, await planted.ask(`trace?event=${planted.work[0]}&stage=fragment&x=27&y=40`));
});

for (const version of [1, 2]) {
  longTest(`WebGL ${version}`, async (t) => {
    const planted = await opened(t, `webgl.html?version=${version}`);
    await t.test('meshes', () => checkMeshes(planted));
    await t.test('history', () => checkHistory(planted));
    await t.test('traces', async () => checkCommands(planted, await checkTraces(planted)));
    await t.test('a depth test reads its attachment', async () => {
      assert.deepEqual((await planted.ask('graph')).nodes[0].unread, []);
    });
    if (version === 1) return;
    await t.test('the first NaN', () => firstNan(planted));
    await t.test('a mesh with an attribute that is never read, and a matrix', async () => {
      const { attributes } = await planted.ask(`mesh?event=${planted.work.at(-1)}&count=1`);
      assert.deepEqual(attributes.find(({ name }) => name === 'turn[1]').values, [[3, 4]]);
    });
  });
}

for (const name of ['three-rocks', 'three-webgl']) {
  longTest(`a trace through the physical material of ${name}`, async (t) => {
    const { file } = await capture(
      join(root, 'build', 'engines', name, 'index.html?physical'),
      '--frame',
      3,
      '--viewport',
      '480x320',
    );
    const view = await startView(file);
    t.after(view.stop);
    const ask = async (route) => (await askView(view, route)).json();
    const { events } = (await runOk(['events', file, '--json'])).json;
    let event;
    for (const { id } of events.filter(({ kind }) => kind === 'draw'))
      if (!event && /#define PHYSICAL|ClearcoatRoughness = /.test((await ask(`sources?event=${id}`)).fragment))
        event = id;
    const { positions, primitives, invisible } = await ask(`mesh?event=${event}`);
    assert.ok(!invisible && primitives.length > 10 && positions.flat().every(Number.isFinite));
    const counts = new Uint16Array(await (await askView(view, `coverage?event=${event}`)).arrayBuffer());
    const covered = [...Array(counts.length / 2).keys()].filter((pixel) => counts[2 * pixel + 1] > 0);
    const { width } = await ask(
      `texture?event=${event}&resource=${(await ask(`state?event=${event}`)).targets[0].resource}`,
    );
    const pixel = covered[covered.length >> 1];
    const trace = await ask(`trace?event=${event}&stage=fragment&x=${pixel % width}&y=${Math.floor(pixel / width)}`);
    t.diagnostic(`${trace.total} steps; ${trace.notes}`);
    assert.ok(trace.total > 80 && trace.faithful && trace.steps.some(({ depth }) => depth > 0));
    assert.ok(
      trace.steps.some(({ values }) =>
        Object.entries(values).some(([key, value]) => /roughness/i.test(key) && value > 0 && value <= 1),
      ),
    );
  });
}
