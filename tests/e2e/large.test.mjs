import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { capture, pixelAt, verifiedPicture } from '../support/captures.mjs';
import { page, runMeasured, scratch } from '../support/run.mjs';

test('a texture larger than the largest buffer passes through, and is never held whole', async () => {
  const file = join(scratch(), 'large.fscope');
  const { status, stderr, peakBytes } = await runMeasured(['capture', page('large.html'), '--frame', 1, '-o', file]);
  assert.equal(status, 0, stderr);
  assert.ok(statSync(file).size > 2 ** 28);
  assert.ok(peakBytes > 0 && peakBytes < 2 ** 27, `${peakBytes} bytes at most`);
  assert.ok(new Set((await verifiedPicture(file)).data).size > 250);
});

for (const when of ['within', 'after']) {
  test(`large resources are saved as the frame read them, though the page changes them ${when} it`, async () => {
    const { file, info } = await capture(page(`changed-later.html?${when}`), '--frame', 4);
    assert.deepEqual(info.notes, []);
    const picture = await verifiedPicture(file);
    for (let column = 0; column < 12; column++) assert.equal(pixelAt(picture, column, 0)[0], 10 + column);
  });
}
