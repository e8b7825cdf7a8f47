// Fails where a library in src/ includes a header of one that comes after it in CMakeLists.txt.
import { readFileSync } from 'node:fs';
import { filesUnder } from './files';

const layers = /FRAMESCOPE_LAYERS ([a-z ]+)\)/.exec(readFileSync('CMakeLists.txt', 'utf8'))?.[1]?.split(' ') ?? [];

for (const path of filesUnder('src')) {
  const own = layers.indexOf(path.split(/[\\/]/)[1] ?? '');
  for (const [, used = ''] of readFileSync(path, 'utf8').matchAll(/^#include "(\w+)\//gm)) {
    if (layers.indexOf(used) <= own) continue;
    console.error(`${path}: may not include from ${used}/, which is a later layer`);
    process.exitCode = 1;
  }
}
