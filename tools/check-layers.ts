// Fails where a library in src/ includes a header of a later one. Its arguments: that folder, then the layers in order.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { filesUnder } from './files';

const [folder = '', ...layers] = process.argv.slice(2);
if (layers.length === 0) throw new Error('usage: check-layers.ts FOLDER LAYER...');

const layerOf = (path: string): string => relative(folder, path).split(sep)[0] ?? '';

function complain(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

for (const path of filesUnder(folder).filter((each) => /\.[ch]pp$/.test(each))) {
  const own = layers.indexOf(layerOf(path));
  if (own < 0) {
    complain(`${path}: is in no layer; CMakeLists.txt lists them`);
    continue;
  }
  for (const [index, line] of readFileSync(path, 'utf8').split('\n').entries()) {
    const header = /^\s*#\s*include\s*["<]([^">]+)/.exec(line)?.[1];
    if (!header) continue;
    const used = layerOf(join(header.startsWith('.') ? dirname(path) : folder, header));
    if (layers.indexOf(used) > own) complain(`${path}:${index + 1}: may not include from ${used}/, a later layer`);
  }
}
