// Capturing and replaying in tests, and judging the pictures.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { adapter, run, runOk, scratch } from './run.mjs';

export const readPng = (path) => PNG.sync.read(readFileSync(path));

export function pixelAt({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

/** Captures a page into a scratch file. Gives {file, info}. */
export async function capture(page, ...options) {
  const file = join(scratch(), 'capture.fscope');
  const { json } = await runOk(['capture', page, '-o', file, '--json', ...options]);
  return { file, info: json };
}

/** Asserts that the replay is identical to the page's own run, and gives its picture. */
export async function verifiedPicture(file, ...options) {
  const png = join(scratch(), 'replay.png');
  const { status, json, stderr } = await run(['replay', file, '--verify', '--png', png, '--json', ...options]);
  assert.deepEqual(json?.differences, [], stderr);
  assert.equal(status, 0);
  assert.ok(json.identical && json.compared > 0);
  return readPng(png);
}

/** With no Vulkan surface, a real GPU's browser leaves WebGPU canvases out of its screenshots. */
async function pngOf(canvas) {
  if (adapter === 'software') return canvas.screenshot();
  return Buffer.from((await canvas.evaluate((element) => element.toDataURL())).split(',')[1], 'base64');
}

/** What a page's canvas shows with no probe in the page, once its title is "stopped"; and the console's complaints. */
export async function screenshotWhenStopped(browser, url, inspect = () => undefined) {
  const page = await browser.newPage();
  const complaints = [];
  page.on(
    'console',
    (message) =>
      /favicon/.test(message.location().url) ||
      !['error', 'warning'].includes(message.type()) ||
      complaints.push(message.text()),
  );
  page.on('pageerror', (error) => complaints.push(error.message));
  await page.goto(url);
  await page
    .waitForFunction(() => document.title === 'stopped', null, { timeout: 120_000 })
    .catch((timeout) => {
      throw new Error(`${timeout.message}\n${complaints.join('\n')}`);
    });
  const picture = PNG.sync.read(await pngOf(page.locator('canvas').first()));
  const inspected = await page.evaluate(inspect);
  await page.close();
  return { picture, complaints, inspected };
}

export function assertSamePicture(actual, expected) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const differing = actual.data.filter((byte, index) => byte !== expected.data[index]).length;
  assert.equal(differing, 0, `${differing} bytes of the picture differ`);
}
