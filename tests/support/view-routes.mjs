// Asks `framescope view` a question as its page would, with no page.
import assert from 'node:assert/strict';
import { until } from './run.mjs';

/** Gives the response once the job behind it is done. `view` comes from `startView`. */
export async function askView({ port, token }, route) {
  const url = new URL(route, `http://127.0.0.1:${port}`);
  url.searchParams.set('token', token);
  return until(async () => {
    const response = await fetch(url);
    if (response.status !== 202) return response.ok ? response : assert.fail(`${route}: ${await response.text()}`);
    url.searchParams.set('job', (await response.json()).job);
  }, 90_000);
}
