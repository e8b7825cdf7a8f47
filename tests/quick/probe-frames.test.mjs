// Where frames end, and the figures that the live probe gives for them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertHas } from '../support/live.mjs';
import { until } from '../support/run.mjs';
import { webModules } from '../support/web-modules.mjs';

const live = ['counts', 'emitter', 'frame-record', 'frames', 'timing-regions'].map((name) => `probe/live/${name}`);
const { Counts, Emitter, FrameClock, FrameRecord, Frames, Guard, median, Primitive, TimingRegions } = await webModules(
  ...live,
  'probe/core/frame-clock',
  'probe/core/guard',
  'overlay/recent',
);

function newClock() {
  const [ended, tasks] = [[], []];
  const clock = new FrameClock(
    (presented) => ended.push(presented),
    (task) => tasks.push(task),
  );
  return { clock, ended, endTask: () => tasks.splice(0).forEach((task) => task()) };
}

test('each submit is a frame until there is a canvas, and then counting starts again', () => {
  const { clock, ended } = newClock();
  clock.submitted();
  clock.submitted();
  assert.deepEqual([clock.frame, ended], [2, [[], []]]);
  clock.canvasFound();
  clock.submitted();
  assert.deepEqual([clock.frame, ended.length], [0, 2]);
});

test('a frame has the textures of all canvases, and ends with its task or at a new texture', () => {
  const { clock, ended, endTask } = newClock();
  const [left, right] = [{}, {}];
  clock.textureTaken(left, 'a');
  clock.textureTaken(right, 'b');
  clock.textureTaken(left, 'a');
  assert.deepEqual([clock.drawing, ended], [true, []]);
  clock.textureTaken(left, 'c');
  endTask();
  assert.deepEqual([clock.frame, clock.drawing, ended], [2, false, [['a', 'b'], ['c']]]);
});

test('primitives are counted by their mode, with instances', () => {
  const counted = (mode, vertices) => {
    const counts = new Counts();
    counts.addPrimitives(Primitive[mode], vertices, 10);
    return [counts.triangles, counts.lines, counts.points];
  };
  const ofSeven = {
    triangles: [20, 0, 0],
    strip: [50, 0, 0],
    fan: [50, 0, 0],
    lines: [0, 30, 0],
    lineStrip: [0, 60, 0],
    lineLoop: [0, 70, 0],
    points: [0, 0, 70],
  };
  for (const [mode, expected] of Object.entries(ofSeven)) {
    assert.deepEqual(counted(mode, 7), expected, mode);
    assert.deepEqual(counted(mode, 1), [0, 0, mode === 'points' ? 10 : 0], mode);
  }
});

function recordOf(...passes) {
  const record = new FrameRecord('webgpu');
  for (const pass of passes) record.addPass({ label: '', type: 'render', counts: new Counts(), ...pass });
  return record;
}

test("a frame's GPU time is what its submits cover: overlaps count once, and waits between submits not at all", () => {
  const record = recordOf(
    { submit: 1, start: 0, duration: 4 },
    { submit: 1, start: 2, duration: 1, type: 'compute', label: 'cull' },
    { submit: 1, start: 5, duration: 1 },
    { submit: 3, start: 100, duration: 2 },
    { submit: 2, start: 5.5, duration: 1.5 },
    { submit: 4 },
  );
  const timing = record.timing();
  assertHas(timing, { gpuTimeMs: 7 + 2, totalGpuTime: 9, renderPassTime: 8.5, computePassTime: 1, disjoint: false });
  assert.deepEqual(
    timing.passes.map(({ label }) => label),
    ['render pass 1', 'cull', 'render pass 3', 'render pass 4', 'render pass 5'],
  );
});

test('durations with no start are summed, and a time that was not measured is absent with its reason', () => {
  const record = recordOf({ duration: 0.1 }, { duration: 0.2 });
  assert.equal(record.gpuTimeMs, 0.3);
  record.discardTimes('a reason');
  assert.deepEqual(record.timing(), { supported: false, disjoint: true, passes: [], reason: 'a reason' });
  assertHas(recordOf().timing(), { gpuTimeMs: undefined, reason: 'the frame ran no pass' });
});

/** Makes performance.now give `clock.ms`. */
function stoppedClock(context) {
  const clock = { ms: 0 };
  context.mock.method(performance, 'now', () => clock.ms);
  return clock;
}

function newFrames() {
  const reported = [];
  const handlers = { totals: () => ({ memoryBytes: 64 }), ended() {}, report: (stats) => reported.push(stats) };
  return { frames: new Frames(new Guard((fault) => reported.push(fault)), handlers), reported };
}

test("an animation frame's script time is its whole callback, without the wait before the next", async (context) => {
  const clock = stoppedClock(context);
  const { frames, reported } = newFrames();
  for (const tick of [100, 116]) {
    clock.ms = tick;
    frames.animate(tick, () => {
      clock.ms += 3;
      frames.present(frames, {});
      frames.record('webgpu').counts.drawCalls++;
      clock.ms += 2;
    });
    await until(() => frames.peek('webgpu') === undefined);
  }
  assert.equal(reported.length, 2);
  assertHas(reported[0], { frame: 0, cpuTimeMs: 5, intervalMs: undefined, presented: true, memoryBytes: 64 });
  assertHas(reported[1], { frame: 1, cpuTimeMs: 5, intervalMs: 16, frameTimeMs: 5, drawCalls: 1, bound: undefined });
});

test('frames are reported in order, each once its own GPU times have come', async (context) => {
  const clock = stoppedClock(context);
  const { frames, reported } = newFrames();
  const records = [9, 1].map((duration) => {
    frames.touch();
    const record = Object.assign(frames.record('webgpu'), { waiting: 1 });
    record.addPass({ type: 'compute', counts: new Counts(), duration });
    clock.ms += 2;
    frames.submitted();
    return record;
  });
  for (const record of records.reverse()) {
    assert.deepEqual([reported, frames.awaitsGpu], [[], true]);
    record.waiting = 0;
    frames.reportSoon();
    await sleep(0);
  }
  assertHas(reported[0], { frame: 0, cpuTimeMs: 2, gpuTimeMs: 9, frameTimeMs: 11, bound: 'gpu', presented: false });
  assertHas(reported[1], { frame: 1, cpuTimeMs: 2, gpuTimeMs: 1, frameTimeMs: 3, bound: 'cpu' });
});

test('regions nest, and each has the passes that were begun inside it', (context) => {
  const clock = stoppedClock(context);
  const [regions, passes] = [new TimingRegions(), []];
  const pass = (duration) => (passes.push({ regions: regions.open, duration }), (clock.ms += 10));
  regions.begin('outer');
  pass(1);
  regions.begin('inner');
  pass(2);
  for (const name of ['inner', 'never begun', 'outer']) regions.end(name);
  pass(4);
  regions.addGpuTimes(passes);
  assert.deepEqual(regions.get('outer'), { name: 'outer', count: 1, duration: 20, gpuDuration: 3 });
  assert.deepEqual(regions.get('inner'), { name: 'inner', count: 1, duration: 10, gpuDuration: 2 });
  assert.deepEqual(regions.get('never begun'), { name: 'never begun', count: 0 });
});

test('a page that makes up names for regions, and never ends them, fills no memory', () => {
  const regions = new TimingRegions();
  regions.begin('old');
  regions.end('old');
  for (let index = 0; index < 5000; index++) regions.begin(`region ${index}`);
  assert.deepEqual([regions.get('old').count, regions.open.length], [0, 100]);
});

test('a listener that throws is logged once, and does not stop the others', (context) => {
  const logged = context.mock.method(console, 'error', () => {});
  const [emitter, heard] = [new Emitter(), []];
  emitter.on(() => null.thrown);
  const stop = emitter.on((value) => heard.push(value));
  for (const value of [1, 2]) emitter.emit(value);
  stop();
  emitter.emit(3);
  assert.deepEqual([heard, logged.mock.callCount()], [[1, 2], 1]);
});

test("the overlay's median of whole frames leaves out those with no GPU time", () => {
  const frames = [{ frameTimeMs: 1 }, { frameTimeMs: 2 }, { frameTimeMs: 9, gpuTimeMs: 7 }];
  const medians = [median(frames, 'frameTimeMs'), median(frames.slice(0, 1), 'frameTimeMs'), median([], 'gpuTimeMs')];
  assert.deepEqual(medians, [9, 1, undefined]);
});
