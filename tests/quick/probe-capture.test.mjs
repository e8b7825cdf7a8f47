// How the capture probe copies arguments and keeps calls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { webModules } from '../support/web-modules.mjs';

const capture = ['arguments', 'batches', 'command-log'].map((name) => `probe/capture/${name}`);
const { Batcher, codeOf, CommandLog, copyArguments, copyValue, extentOf, methodNamed, originOf, PageException } =
  await webModules(...capture, 'probe/core/copy-value', 'probe/core/hooks');

test('a dictionary is copied as WebIDL reads it: inherited and converted, and with no unknown members', () => {
  const given = Object.assign(Object.create({ size: '16' }), {
    label: 7,
    mappedAtCreation: 1,
    usage: undefined,
    own: 1,
  });
  const copy = copyValue({ dictionary: 'GPUBufferDescriptor' }, given);
  assert.deepEqual(copy, { label: '7', size: 16, mappedAtCreation: true });
});

test('sequences, unions and records are copied in depth, and other objects are kept', () => {
  const textureOf = (size) => copyValue({ dictionary: 'GPUTextureDescriptor' }, { size, viewFormats: new Set(['a']) });
  assert.deepEqual(textureOf(Uint32Array.of(4, 2)), { size: [4, 2], viewFormats: ['a'] });
  assert.deepEqual(textureOf({ width: '4', depth: 9 }).size, { width: 4 });

  const vertex = { module: {}, constants: { scale: '2' }, buffers: [null] };
  const copy = copyValue({ dictionary: 'GPURenderPipelineDescriptor' }, { layout: 'auto', vertex, primitive: null });
  vertex.buffers.push({});
  assert.deepEqual(copy, {
    layout: 'auto',
    vertex: { module: {}, constants: { scale: 2 }, buffers: [null] },
    primitive: {},
  });
  assert.equal(copy.vertex.module, vertex.module);
});

test('the browser gets the copy only of arguments whose iterator was used up', () => {
  const list = [{ id: 1 }, { id: 2 }];
  const [plain, once] = [[list], [list.values()]];
  for (const args of [plain, once]) assert.deepEqual(copyArguments(methodNamed('submit'), args), [list]);
  assert.equal(plain[0], list);
  assert.deepEqual(once, [list]);
});

test("an exception from the page's iterator is marked as the page's", () => {
  const cause = new RangeError("the page's");
  function* buffers() {
    yield {};
    throw cause;
  }
  assert.throws(
    () => copyArguments(methodNamed('submit'), [buffers()]),
    (thrown) => thrown instanceof PageException && thrown.cause === cause,
  );
});

test('only the used part of an array is copied, counted in its elements', () => {
  const data = Uint16Array.of(0, 1, 2, 3, 4).subarray(1);
  const written = (...part) => [...copyArguments(methodNamed('writeBuffer'), [{}, 0, ...part])[2]];
  assert.deepEqual(written(data, 1, 2), [2, 0, 3, 0]);
  assert.deepEqual(written(data, 3), [4, 0]);
  assert.deepEqual(written(data.buffer, 2, 3), [1, 0, 2]);
  const offsets = copyArguments(methodNamed('setBindGroup'), [0, null, Uint32Array.of(0, 256, 512, 768), 1, 2]);
  assert.deepEqual(offsets, [0, null, [256, 512]]);
});

test("extents and origins have the specification's defaults, in either form", () => {
  assert.deepEqual([extentOf([4.5]), extentOf({ width: 4, depthOrArrayLayers: 6 })].flat(), [4, 1, 1, 4, 1, 6]);
  assert.deepEqual([originOf(undefined), originOf([3]), originOf({ y: 2 })].flat(), [0, 0, 0, 3, 0, 0, 0, 2, 0]);
});

test('a command log gives back its calls in order, across many blocks', () => {
  const [log, expected] = [new CommandLog(), []];
  const code = codeOf(methodNamed('drawIndexed'));
  let self;
  for (let index = 0; index < 10_000; index++) {
    if (index % 1000 === 0) {
      log.addWhole({ name: 'beginRenderPass', self: 'encoder', args: [index] });
      log.setEncoder((self = `pass ${index}`));
      expected.push(['beginRenderPass', 'encoder', [index]]);
    }
    // Negative numbers are also the log's own marks.
    const args = [index, -1, -2, -3, 5].slice(0, index % 6);
    log.add(code + args.length, args.length, ...args);
    expected.push(['drawIndexed', self, args]);
  }
  assert.deepEqual(
    [...log.calls()].map(({ name, self, args }) => [name, self, args]),
    expected,
  );
});

test('a command log lists each watched object once, in order among its whole calls', () => {
  const [log, first, second, call] = [new CommandLog(), { id: 1 }, { id: 2 }, { name: 'end' }];
  log.watch(first);
  log.addWhole(call);
  log.watch(first);
  log.watch(second);
  assert.deepEqual(log.uses, [{ object: first }, { call }, { object: second }]);
});

test('a batch joins its pieces, is full at 4 MiB, and holds no lone surrogate', () => {
  const batcher = new Batcher();
  batcher.addPiece(1, Uint8Array.of(1, 2));
  batcher.addPiece(2, Uint8Array.of(3));
  batcher.addCall(['a\ud800', '\\ud800', '😀']);
  assert.equal(batcher.full, false);
  const { data, index } = batcher.take();
  assert.deepEqual([...data], [1, 2, 3]);
  const { pieces, calls } = JSON.parse(index);
  assert.deepEqual([pieces.flat(), calls], [[1, 2, 2, 1], [['a\ufffd', '\\ud800', '😀']]]);
  batcher.addPiece(3, new Uint8Array(4 << 20));
  assert.deepEqual([batcher.full, batcher.take().data.length, batcher.full], [true, 4 << 20, false]);
});
