// For tests and benchmarks of the `shader` command.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { page, runOk, scratch } from './run.mjs';

/** Captures a page. `eventIn(name)` is the id of the draw or dispatch in the pass of that name. */
export async function captureShaders(input, frame = 0) {
  const file = join(scratch(), 'shaders.fscope');
  // Some of these pages use experimental syntax and calls on purpose.
  await runOk(['capture', input, '--frame', frame, '-o', file, '--browser-arg=--enable-unsafe-webgpu']);
  const work = (await runOk(['events', file, '--json'])).json.events.filter(({ kind }) => /draw|dispatch/.test(kind));
  const eventIn = (name) => work.find(({ path }) => path[0] === name).id;
  const profile = (event, ...options) => runOk(['shader', file, '--event', event, '--json', ...options]);
  return { file, work, eventIn, profile };
}

/** A shader of tests/pages/shader, or one with that text, whose lines are found by the comment that ends them. */
export function taggedShader(name, source = readFileSync(page(`shader/${name}.wgsl`), 'utf8')) {
  const lineOf = (tag) => {
    const index = source.split('\n').findIndex((line) => line.endsWith(`// ${tag}`));
    assert.ok(index >= 0, `no line is tagged ${tag}`);
    return index + 1;
  };
  return { source, lineOf, entryOf: (stage, tag) => stage.lines.find(({ line }) => line === lineOf(tag)) };
}

/** One event for each distinct set of shaders in a capture. */
export async function eventsWithDistinctShaders({ file, work }) {
  const bySource = new Map();
  const out = join(scratch(), 'stage.wgsl');
  for (const { id, kind } of work) {
    let sources = '';
    for (const stage of kind === 'draw' ? [['--stage', 'vertex'], []] : [[]]) {
      await runOk(['shader', file, '--event', id, '--extract', out, ...stage]);
      sources += readFileSync(out, 'utf8');
    }
    if (!bySource.has(sources)) bySource.set(sources, id);
  }
  return [...bySource.values()];
}
