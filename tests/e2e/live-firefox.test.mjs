// Playwright cannot drive a stock Firefox, so the page posts its results to our server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { assertBetween, assertHas, blankPage, median } from '../support/live.mjs';
import { sampleReport, writeReport } from '../support/report-data.mjs';
import { root, scratch, serve } from '../support/run.mjs';

async function inPage({ createProbe, plantedWebGL, runFrames, threeScene }) {
  const probe = createProbe();
  const results = {};
  for (const api of ['webgl', 'webgl2']) {
    const { draw } = plantedWebGL(api, 200);
    results[api] = await runFrames(probe, 12, () => draw([1, 1, 4]));
  }
  const { render } = await threeScene('webgl');
  results.three = (await runFrames(probe, 3, () => (results.own = render())))[2];
  probe.showPanel('timing');
  results.overlay = document.querySelector('framescope-overlay').shadowRoot.textContent;
  results.codes = probe.getDiagnostics().map(({ code }) => code);

  const frame = Object.assign(document.createElement('iframe'), { src: '/report.html#panel=events' });
  await new Promise((resolve) => Object.assign(document.body.appendChild(frame), { onload: resolve }));
  await new Promise((resolve) => setTimeout(resolve, 500));
  results.report = frame.contentDocument.querySelector('main')?.textContent;
  return results;
}

/** A profile that talks to nobody but our server. */
const quietPreferences = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'webgl.force-enabled': true,
};

async function runInFirefox(preferences) {
  const script = `const tools = { ...(await import('framescope')), ...(await import('kit')) };
    const results = await (${inPage})(tools).catch((failure) => ({ failure: String(failure) }));
    fetch('/results', { method: 'POST', body: JSON.stringify(results) });`;
  let deliver;
  const delivered = new Promise((resolve) => (deliver = resolve));
  const routes = {
    '/index.html': `${blankPage}<script type="module">${script}</script>`,
    '/report.html': readFileSync(new URL(writeReport(sampleReport())), 'utf8'),
    '/results': (request, response) => json(request).then((results) => (response.end(), deliver(results))),
  };
  const server = await serve(root, { routes });
  const profile = scratch();
  const lines = Object.entries({ ...quietPreferences, ...preferences }).map(
    ([name, value]) => `user_pref("${name}", ${value});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const firefox = process.env.FRAMESCOPE_FIREFOX ?? 'firefox-esr';
  const child = spawn('xvfb-run', ['-a', firefox, '--no-remote', '--profile', profile, server.url], {
    env: { ...process.env, HOME: profile, LIBGL_ALWAYS_SOFTWARE: '1', TMPDIR: profile },
    stdio: 'ignore',
    detached: true,
  });
  const ended = once(child, 'exit');
  const stop = () => child.exitCode === null && child.pid && process.kill(-child.pid);
  const timer = setTimeout(stop, 90_000);
  try {
    const results = await Promise.race([delivered, ended.then(() => ({ failure: 'Firefox ended with no results' }))]);
    assert.equal(results.failure, undefined);
    return results;
  } finally {
    clearTimeout(timer);
    stop();
    await ended;
    server.close();
  }
}

function assertCounts(results) {
  for (const api of ['webgl', 'webgl2']) {
    assertHas(results[api].at(-1), { api, drawCalls: 6, triangles: 6, stateChanges: 3, passCount: 3, presented: true });
  }
  assertHas(results.three, results.own);
  assert.match(results.overlay, new RegExp(`WebGL 2.*${results.own.drawCalls} draws`));
}

test('Firefox, with its timers hidden as they are by default, has all but GPU time', async () => {
  const results = await runInFirefox({});
  assertCounts(results);
  assertHas(results.three, { gpuTimeMs: undefined });
  assertHas(results.three.timing, { supported: false, passes: [] });
  assert.deepEqual(results.codes, ['no-timestamps']);
  assert.match(results.report, /Event tree.*casters/);
});

test('Firefox, with its timers on, times planted work', async () => {
  const results = await runInFirefox({ 'webgl.enable-privileged-extensions': true });
  assertCounts(results);
  for (const api of ['webgl', 'webgl2']) {
    // Mesa's first result is nonsense, and is discarded.
    const ratios = results[api].slice(1).map(({ timing: { passes } }) => passes[2]?.duration / passes[1]?.duration);
    assertBetween(median(ratios), 2, 8, `${api}'s ratio`);
  }
});
