// Writes a case's pins, and holds a build to them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/run.mjs';
import { brokenFields, brokenValues, fieldsOf, fieldsText, parseFields } from './fields.mjs';

const pinFile = (name, extension) => join(root, 'tests', 'fixtures', 'released', `${name}.${extension}`);

export async function record(name, { run, exact, values }) {
  const json = await run();
  if (!exact) writeFileSync(pinFile(name, 'fields'), fieldsText(fieldsOf(json)));
  if (exact || values) writeFileSync(pinFile(name, 'json'), JSON.stringify(exact ? json : values(json)));
}

export function testAgainstPins(cases) {
  for (const [name, { run, exact, values, optional }] of Object.entries(cases)) {
    test(`${name} keeps all that was released`, async () => {
      const json = await run();
      const pinned = (extension) => readFileSync(pinFile(name, extension), 'utf8');
      if (!exact) assert.deepEqual(brokenFields(parseFields(pinned('fields')), json, optional), []);
      if (exact || values) assert.deepEqual(brokenValues(JSON.parse(pinned('json')), exact ? json : values(json)), []);
    });
  }
}
