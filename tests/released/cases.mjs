// The runs whose output is pinned in tests/fixtures/released. Each case has a `run`, which gives its JSON, and may have:
//   exact     the whole output is the same everywhere, so its values are pinned in place of its fields;
//   values    picks the part that is the same everywhere, to be pinned beside the fields;
//   optional  matches the fields that come and go with the noise in times, or with the machine.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, runOk, scratch, start, until } from '../support/run.mjs';

const counter = 'tests/fixtures/counter-v1.fscope';
const stacks = 'tests/fixtures/stacks-v1.fscope';
const inFolder = (
  (folder) => (name) =>
    join(folder, name)
)(scratch());
const env = { FRAMESCOPE_ADAPTER: 'software' };

async function jsonOf(args, expectedStatus = 0) {
  const { status, json, stderr } = await run([...args, '--json'], { env });
  assert.equal(status, expectedStatus, stderr);
  return json;
}

/** Runs at most once, so that cases can ask for each other's files in any order. */
function command(...args) {
  let json;
  return () => (json ??= jsonOf(args));
}

const after =
  (earlier, ...args) =>
  async () => (await earlier(), jsonOf(args));
const pick =
  (...keys) =>
  (json) =>
    Object.fromEntries(keys.map((key) => [key, json[key]]));

const namesIn = (key) => (json) => ({ [key]: Object.fromEntries(Object.keys(json[key]).map((name) => [name, true])) });

/** Empties the objects and arrays in a result, where another case pins what is in them. */
function outline(json) {
  const emptied = (value) => (Array.isArray(value) ? [] : value && typeof value === 'object' ? {} : value);
  return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, emptied(value)]));
}

function saved(name, text) {
  writeFileSync(inFolder(name), text);
  return inFolder(name);
}

/** Each command's options. A switch is a boolean, an option with a value a string, and one with choices their object. */
async function options() {
  const help = async (...args) => (await runOk([...args, '--help'])).stdout;
  const commands = {};
  for (const [, name] of /Commands:\n(.*?)\n\n/s.exec(await help())[1].matchAll(/^ {2}(\w+)/gm)) {
    commands[name] = {};
    for (const [, flags, value] of (await help(name)).matchAll(/^ {2}((?:-\w, )?--[\w-]+)(?: (\S+))?/gm)) {
      const choices = value?.includes('|') && Object.fromEntries(value.split('|').map((choice) => [choice, true]));
      for (const flag of flags.split(', ')) commands[name][flag] = choices || (value ?? true);
    }
  }
  return commands;
}

async function view() {
  const { child, output, done } = start(['view', counter, '--no-open', '--json'], { env });
  await until(() => output.stdout.includes('\n')).finally(() => child.kill('SIGINT'));
  return (await done).json;
}

async function replacedShader() {
  await runOk(['shader', stacks, '--event', 4, '--extract', inFolder('old.wgsl')], { env });
  const source = readFileSync(inFolder('old.wgsl'), 'utf8');
  const edit = saved('new.wgsl', source.replaceAll('200', '100'));
  const json = await jsonOf(['shader', stacks, '--event', 4, '--replace', edit, '--budget', 0.5, '--checks', 0]);
  return { ...outline(json), ...pick('oldMs', 'newMs', 'replaced', 'differences')(json) };
}

async function profile() {
  const json = await jsonOf(['profile', stacks, '--budget', 2, '--shaders', 1, '-o', inFolder('report.html')]);
  for (const part of ['info', 'timing', 'analysis']) json[part] = outline(json[part]);
  return { ...json, shaders: json.shaders.map(outline) };
}

const countBudget = saved('counts.json', '{ "draws": 0, "dispatches": 1, "memoryBytes": "1 KiB" }');
const timeBudget = saved('times.json', '{ "frameMs": 60000, "passMs": { "show": 60000 } }');

export const withoutBrowser = {
  options: { run: options },
  info: { run: command('info', counter), exact: true },
  events: { run: command('events', counter), exact: true },
  'events-stacks': { run: command('events', stacks), values: ({ events }) => events[0].stack[0] },
  'check-counts': { run: () => jsonOf(['check', counter, '--budget', countBudget], 1), exact: true },
  wgsl: { run: command('wgsl', 'tests/fixtures/reflected.wgsl'), exact: true },
  'wgsl-invalid': { run: () => jsonOf(['wgsl', saved('invalid.wgsl', 'fn f() { return 1 +; }')], 2) },
};

const registers = inFolder('registers.fscope');
const capture = command('capture', 'tests/pages/registers.html', '--frame', 1, '-o', registers);
const watched = inFolder('watched.json');
const watch = command('watch', 'tests/pages/live/planted.html?api=webgpu', '--frames', 12, '-o', watched);

const noise = /(^|\.)(notes\[\]|warnings\[\]|findings\[\]|unmeasured|repeated|rough|clockStepNs)$/.source;
const findings = /findings\[\]\.(event|experiment|savedMs|atMost|details\[\])$|variants\.\*\.(picture|work)$/.source;
const timed = (...more) => new RegExp([noise, ...more].join('|'));

export const withBrowser = {
  doctor: { run: command('doctor'), optional: /advice$/ },
  capture: { run: capture, values: pick('api', 'firstFrame', 'frames', 'complete', 'counts', 'memory') },
  replay: { run: command('replay', counter, '--verify'), values: pick('identical', 'compared', 'differences') },
  buffer: { run: command('buffer', counter, '--label', 'count', '--event', 6, '--changes'), exact: true },
  texture: { run: command('texture', counter, '--resource', 22, '--x', 1, '--y', 2), exact: true },
  time: { run: command('time', stacks, '--repeats', 6), values: pick('basis', 'repeats'), optional: timed() },
  analyze: {
    run: command('analyze', stacks, '--repeats', 6),
    values: (json) => ({ ...namesIn('experiments')(json), counters: json.events.find(({ id }) => id === 4).counters }),
    optional: timed(findings),
  },
  shader: {
    run: command('shader', stacks, '--event', 4, '--budget', 1, '--checks', 1, '--verify'),
    values: ({ basis, stages }) => ({
      basis,
      stages: stages.map(pick('stage', 'invocations', 'exact', 'sameOutputs')),
    }),
    optional: timed(/stages\[\]\.(.*\.)?ms$|regions\[\]$|measuredPercent$/.source),
  },
  'shader-replace': {
    run: replacedShader,
    values: pick('identical', 'differences'),
  },
  isa: { run: after(capture, 'isa', registers, '--event', 6, '--arch', 'navi21') },
  'isa-spills': { run: after(capture, 'isa', registers, '--event', 4, '--arch', 'navi21', '--brief') },
  compare: { run: command('compare', stacks, counter, '--budget', 1), optional: timed() },
  'check-times': { run: command('check', stacks, '--budget', timeBudget, '--repeats', 6), optional: timed() },
  profile: { run: profile, optional: timed(findings, /^(shaders\[\](\.ms)?|analysis\.noise)$/.source) },
  watch: { run: watch, values: namesIn('summary') },
  'compare-watched': { run: after(watch, 'compare', watched, watched), values: namesIn('metrics') },
  migrate: { run: command('migrate', 'tests/pages/live/legacy.html', '--frames', 1) },
  bridge: { run: command('bridge', counter, '--tool', 'gfxreconstruct', '--frames', 1, '-o', inFolder('bridge')) },
  view: { run: view },
};
