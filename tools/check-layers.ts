// Fails where a library in src/ includes a header of a later one, or where one that serves every graphics API includes
// a header of one API's. Its arguments: that folder, then the layers in order.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { filesUnder } from './files';

const [folder = '', ...layers] = process.argv.slice(2);
if (layers.length === 0) throw new Error('usage: check-layers.ts FOLDER LAYER...');

const ofOneApi = /^(webgpu|shader\/wgsl|webgl|shader\/glsl)\//;
const forAnyApi = /^(frame|record|measure|advise|optimize|report|query|serve|cli)\/|^shader\/[^/]*$/;
/** The list of APIs, and a command that is about one language. */
const exempt = ['query/apis.cpp', 'query/commands/wgsl.cpp'];

const nameOf = (path: string): string => relative(folder, path).replaceAll(sep, '/');
const layerOf = (path: string): string => nameOf(path).split('/')[0] ?? '';
const isWebGl = (path: string): boolean => /^(webgl|shader\/glsl)\//.test(nameOf(path));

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
    const included = join(header.startsWith('.') ? dirname(path) : folder, header);
    const [used, place] = [layerOf(included), `${path}:${index + 1}`];
    if (layers.indexOf(used) > own) complain(`${place}: may not include from ${used}/, a later layer`);
    else if (ofOneApi.test(nameOf(path)) && ofOneApi.test(nameOf(included)) && isWebGl(path) !== isWebGl(included))
      complain(`${place}: may not include ${nameOf(included)}, which is of the other API`);
    else if (forAnyApi.test(nameOf(path)) && ofOneApi.test(nameOf(included)) && !exempt.includes(nameOf(path)))
      complain(`${place}: serves every API, so it may not include ${nameOf(included)}; ask through frame/`);
  }
}
