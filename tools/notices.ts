// The licences of other people's code that the bundles and the program contain.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The C++ libraries that are compiled in or shipped, as Debian packages them. Boost's licence asks for no notice. */
const SYSTEM_PACKAGES = [
  'libcli11-dev',
  'libfmt-dev',
  'nlohmann-json3-dev',
  'libzstd-dev',
  'libxxhash-dev',
  'libstb-dev',
];

const notice = (name: string, path: string): string => `${name}:\n${readFileSync(path, 'utf8').trim()}`;

/** Of the npm packages that these input files belong to. */
export function npmNotices(inputs: string[]): string[] {
  const names = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  return [...names].sort().map((name) => {
    const folder = join('node_modules', name);
    const licence = readdirSync(folder).find((file) => /^licen[sc]e/i.test(file));
    if (!licence) throw new Error(`${name} is bundled, but has no licence file`);
    return notice(name, join(folder, licence));
  });
}

export function systemNotices(): string[] {
  return SYSTEM_PACKAGES.map((name) => {
    const path = `/usr/share/doc/${name}/copyright`;
    return existsSync(path) ? notice(name, path) : `${name}:\nSee that library's own licence.`;
  });
}
