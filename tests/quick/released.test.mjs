// The released commands and options, the JSON of those that need no browser, and the checks themselves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withoutBrowser } from '../released/cases.mjs';
import { brokenFields, brokenValues, fieldsOf, fieldsText, parseFields } from '../released/fields.mjs';
import { testAgainstPins } from '../released/pins.mjs';

testAgainstPins(withoutBrowser);

const released = { id: 1, low: 2, notes: [], findings: [{ kind: 'hot', savedMs: { low: 1 } }] };

test('fields are written a group to a line', () => {
  const lines = ['findings[].kind string', 'findings[].savedMs.low number', 'notes array', '{id,low} number'];
  assert.equal(fieldsText(fieldsOf(released)), `${lines.join('\n')}\n`);
});

test('a field may be added, but may neither go nor change its type', () => {
  const broken = (change) =>
    brokenFields(parseFields(fieldsText(fieldsOf(released))), { ...released, ...change }, /savedMs$/);
  assert.deepEqual(broken({ id: 7, added: true }), []);
  assert.deepEqual(broken({ low: '2' }), ['low was number, and is now string']);
  assert.deepEqual(broken({ findings: [{}] }), ['findings[].kind is gone']);
  assert.deepEqual(broken({ findings: [{ kind: 'hot' }] }), []);
  assert.ok(broken({ findings: [] }).includes('findings[].savedMs.low is gone'));
  // What is optional may be absent, and must be whole where it is there.
  assert.deepEqual(broken({ findings: [{ kind: 'hot', savedMs: {} }] }), ['findings[].savedMs.low is gone']);
});

test('a pinned value may gain members, but may not change', () => {
  assert.deepEqual(brokenValues(released, { ...released, added: true }), []);
  assert.deepEqual(brokenValues(released, { ...released, id: 2, notes: ['new'], findings: [{ kind: 'hot' }] }), [
    'id was 1, and is now 2',
    'notes was [], and is now ["new"]',
    'findings[0].savedMs is gone',
  ]);
});
