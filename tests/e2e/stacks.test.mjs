// `capture --stacks`: each event's line of JavaScript, checked against the files that hold those lines.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { capture, verifiedPicture } from '../support/captures.mjs';
import { page, root, runOk, scratch } from '../support/run.mjs';

const app = `import { addCanvas, beginPass, configure, coverPipeline, loop, openDevice, submit } from './kit.js';

const device = await openDevice();
const context = configure(device, addCanvas(16, 16));
const pipeline = coverPipeline(device, '@fragment fn main() -> @location(0) vec4f { return vec4(1); }');
const bundler = device.createRenderBundleEncoder({ colorFormats: [context.getConfiguration().format] });
bundler.setPipeline(pipeline);
bundler.draw(3, 2); // in a bundle
const bundle = bundler.finish();
Error.stackTraceLimit = 3;

function drawSky(pass) {
  pass.setPipeline(pipeline);
  pass.draw(3); // <b> é
}

await loop(() =>
  submit(device, (encoder) => {
    if (Error.stackTraceLimit !== 3 || 'prepareStackTrace' in Error) throw new Error('the probe shows');
    const pass = beginPass(encoder, context.getCurrentTexture());
    drawSky(pass);
    pass.executeBundles([bundle]);
    pass.end();
  }),
);
`;

const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;

/** `text` is the file that the stacks should point into. */
async function checkStacks(folder, name, text) {
  const { file } = await capture(folder, '--frame', 4, '--stacks');
  const [pass, sky, bundled] = (await runOk(['events', file, '--json'])).json.events.map(({ stack }) => stack);
  const brief = ({ url, line, source }) => [url.split('/').at(-1), line, source];
  assert.deepEqual(brief(sky[0]), [name, lineOf(text, 'pass.draw(3)'), 'pass.draw(3); // <b> é']);
  assert.deepEqual([sky[0].function, sky[0].column], ['drawSky', 8]);
  assert.deepEqual(brief(sky[1]), [name, lineOf(text, 'drawSky(pass);'), 'drawSky(pass);']);
  assert.deepEqual(brief(bundled[0]), [name, lineOf(text, 'in a bundle'), 'bundler.draw(3, 2); // in a bundle']);
  assert.deepEqual(brief(pass[0]).slice(0, 2), [
    'kit.js',
    lineOf(readFileSync(page('kit.js'), 'utf8'), 'beginRenderPass'),
  ]);
  return file;
}

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries({ 'kit.js': readFileSync(page('kit.js')), ...files }))
    writeFileSync(join(folder, name), text);
  return folder;
}

test('a script inside a page', async () => {
  const html = `<!doctype html>\n<meta charset="utf-8">\n<script>0</script>\n<script type="module">${app}</script>`;
  const folder = folderWith({ 'page.html': html });
  await verifiedPicture(await checkStacks(join(folder, 'page.html'), 'page.html', html));
});

for (const sourcemap of ['linked', 'inline']) {
  test(`a bundle with a source map that is ${sourcemap}`, async () => {
    const folder = folderWith({ 'app.js': app, 'index.html': '<script type="module" src="bundle.js"></script>' });
    const [entry, outfile] = ['app.js', 'bundle.js'].map((name) => join(folder, name));
    await build({ entryPoints: [entry], outfile, bundle: true, format: 'esm', minifyWhitespace: true, sourcemap });
    await checkStacks(folder, 'app.js', app);
  });
}

test('the stacks of a file in format version 1 still open', async () => {
  const { events } = (await runOk(['events', join(root, 'tests/fixtures/stacks-v1.fscope'), '--json'])).json;
  assert.deepEqual(
    events.filter(({ kind }) => kind !== 'pass').map(({ stack }) => stack[0].source),
    ['pass.dispatchWorkgroups(...(workgroups.length ? workgroups : [1]));', 'pass.draw(3);'],
  );
});
