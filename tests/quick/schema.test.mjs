// The JSON Schema itself. Every test that runs a command with --json holds its output to it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runOk } from '../support/run.mjs';
import { assertFitsSchema, schema } from '../support/schema.mjs';

test('every command that takes --json has its result in the schema', async () => {
  const { stdout } = await runOk(['--help']);
  const commands = [.../Commands:\n(.*?)\n\n/s.exec(stdout)[1].matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
  assert.deepEqual(
    Object.keys(schema.$defs.Commands.properties).sort(),
    commands.filter((name) => !['completion', 'mcp'].includes(name)).sort(),
  );
});

test('it takes new members, but not a missing one, a wrong type or half of a group', () => {
  const replayed = { adapter: { name: 'GPU', software: false }, complete: true };
  const verified = { ...replayed, identical: true, compared: 2, differences: [], skipped: [] };
  for (const json of [replayed, verified, { ...replayed, later: 1 }]) assertFitsSchema('Commands', 'replay', json);
  for (const [json, message] of [
    [{ complete: true }, /required property 'adapter'/],
    [{ ...verified, compared: 1.5 }, /compared must be integer/],
    [{ ...replayed, identical: true }, /required property 'compared'/],
  ])
    assert.throws(() => assertFitsSchema('Commands', 'replay', json), message);
});
