// The lines that a `source` should point at, read from the files themselves.
import assert from 'node:assert/strict';

export function lineOf(text, part) {
  const line = text.split('\n').findIndex((each) => each.includes(part)) + 1;
  assert.ok(line > 0, `no line has ${part}`);
  return line;
}

/** Such as "main.js:12". */
export const brief = (source) => source && `${source.url.split('?')[0].split('/').at(-1)}:${source.line}`;
