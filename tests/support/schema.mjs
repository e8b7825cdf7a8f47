// Holds JSON to the schema that ships with the program.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';

export const schema = JSON.parse(readFileSync(new URL('../../build/generated/results.schema.json', import.meta.url)));
const ajv = new Ajv({ strictTypes: false }).addSchema(schema, 'results');

/** `table` is Commands or Routes. Gives the JSON back. */
export function assertFitsSchema(table, name, json) {
  const fits = ajv.getSchema(`results#/$defs/${table}/properties/${name}`);
  assert.ok(fits, `the schema has no ${name} among its ${table}`);
  assert.ok(fits(json), `${name} does not fit the schema: ${ajv.errorsText(fits.errors)}`);
  return json;
}
