// What `./dev package` and `cmake --install` give, used outside the checkout as their users would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { longTest } from '../support/long.mjs';
import { browserPath, page, root, scratch } from '../support/run.mjs';
import { schema } from '../support/schema.mjs';

const sh = (file, args, options) => execFileSync(file, args, { encoding: 'utf8', stdio: 'pipe', ...options });
const packages = join(root, 'build/packages');
const packageEnding = (ending) =>
  join(
    packages,
    readdirSync(packages).find((name) => name.endsWith(ending)),
  );
const installed = join(scratch(), 'prefix');

before(() => {
  sh(join(root, 'dev'), ['package']);
  sh('cmake', ['--install', join(root, 'build'), '--prefix', installed]);
});

/** With a `node` that fails, in a folder that has nothing of the checkout but a copy of a page. */
function useProgram(prefix) {
  const cwd = scratch();
  for (const name of ['planted.html', 'kit.js']) cpSync(page(name), join(cwd, name));
  writeFileSync(join(cwd, 'node'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { PATH: `${cwd}:/usr/bin:/bin`, HOME: cwd, FRAMESCOPE_ADAPTER: 'software' };
  const path = join(prefix, 'bin/framescope');
  const framescope = (...args) => sh(path, [...args, '--browser', browserPath()], { cwd, env });

  assert.ok(!readFileSync(path).includes(root), 'the program names the source tree');
  const { timing } = JSON.parse(
    framescope(
      'profile',
      'planted.html',
      '--frame',
      '1',
      '--watch',
      '0',
      '--budget',
      '0.5',
      '--shaders',
      '0',
      '--json',
    ),
  );
  assert.ok(timing.events.some(({ kind, ms }) => kind === 'draw' && ms.median > 0));
  assert.match(readFileSync(join(cwd, 'framescope-report.html'), 'utf8'), /^<!doctype html>/i);
  const bridged = JSON.parse(
    framescope('bridge', 'planted.html', '--tool', 'gfxreconstruct', '--frames', '2', '-o', 'out', '--json'),
  );
  assert.equal(bridged.frames, 2);
}

test('the .deb profiles a page and finds its layer', () => {
  const folder = scratch();
  sh('dpkg-deb', ['--extract', packageEnding('.deb'), folder]);
  assert.match(sh('dpkg-deb', ['--field', packageEnding('.deb'), 'Depends']), /libzstd1/);
  useProgram(join(folder, 'usr'));
  assert.deepEqual(JSON.parse(readFileSync(join(folder, 'usr/share/framescope/results.schema.json'))), schema);
});

longTest('the archive does so from any folder, with its own libraries', () => {
  const prefix = join(scratch(), 'my tööls');
  mkdirSync(prefix);
  sh('tar', ['-xf', packageEnding('.tar.gz'), '-C', prefix, '--strip-components=1']);
  const libraries = sh('ldd', [join(prefix, 'bin/framescope')]).split('\n');
  const fromSystem = libraries.filter((line) => line.includes('=>') && !line.includes(prefix));
  for (const line of fromSystem) assert.match(line, /^\slib(c|m|z|stdc\+\+|gcc_s)\.so/);
  useProgram(prefix);
});

test('bash, zsh and fish complete commands, options and their words', () => {
  const share = (path) => join(installed, 'share', path);
  const bash = (...words) =>
    sh('bash', [
      '-c',
      `source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _framescope "$1" "\${@: -1}" "\${@: -2:1}"; echo \${COMPREPLY[@]}`,
      share('bash-completion/completions/framescope'),
      'framescope',
      ...words,
    ]).trim();
  assert.equal(bash('pro'), 'profile');
  assert.equal(bash('capture', '--fra'), '--frame --frames');
  assert.equal(bash('time', '--adapter', 's'), 'software');

  const fish = (line) =>
    sh(
      'fish',
      [
        '--no-config',
        '-c',
        'source $argv[1]; complete -C $argv[2]',
        share('fish/vendor_completions.d/framescope.fish'),
        line,
      ],
      { env: { ...process.env, HOME: scratch() } },
    );
  assert.match(fish('framescope pro'), /^profile\t/);
  assert.match(fish('framescope time --adapter s'), /^software\t/);

  // zsh completes only at a terminal, so one is typed at.
  const typing = `zmodload zsh/zpty; zpty shell zsh -f
    zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -uD; framescope() { echo ran: \\$@ :end }"
    zpty -w shell $'framescope anal\\t--ada\\ts\\t'; zpty -r shell output '*ran: anal*:end*'; print -r -- $output`;
  assert.match(
    sh('zsh', ['-fc', typing, 'zsh', share('zsh/vendor-completions')], { timeout: 30_000 }),
    /ran: analyze --adapter software :end/,
  );
});
