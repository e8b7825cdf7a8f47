import { join } from 'node:path';
import { root } from '../support/run.mjs';

export const wineEnvironment = {
  LANG: 'C.UTF-8',
  LC_ALL: 'C.UTF-8',
  WINEPREFIX: join(root, 'build', 'wine'),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
};

export const windowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`;
