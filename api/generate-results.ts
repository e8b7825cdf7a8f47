// Writes the C++ form and the JSON Schema of what api/results defines.
import { join } from 'node:path';
import { filesUnder, writeIfChanged } from '../tools/files';
import { readDeclarations } from './result-types';
import { cppOf } from './results-to-cpp';
import { schemaOf } from './results-to-schema';

const folder = join(process.argv[2] ?? 'build', 'generated');
const results = filesUnder('api/results')
  .filter((path) => !/(forms|index)\.ts$/.test(path))
  .sort()
  .flatMap(readDeclarations);
const { header, source } = cppOf(results);
writeIfChanged(join(folder, 'results', 'results.hpp'), header);
writeIfChanged(join(folder, 'results', 'writers.inc'), source);

const all = [...results, ...['api/results/index.ts', 'web/probe/live/results.ts'].flatMap(readDeclarations)];
writeIfChanged(
  join(folder, 'results.schema.json'),
  `${JSON.stringify(schemaOf(all, ['Commands', 'Routes']), null, 2)}\n`,
);
