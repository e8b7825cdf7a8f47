// The page's own lines, of its calls and of its shaders, under Vite's server and in its minified build.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { capture } from '../support/captures.mjs';
import { brief, lineOf } from '../support/lines.mjs';
import { page, runOk, scratch } from '../support/run.mjs';

const hotLoop = (name) => `for (var i = 0; i < 300; i++) {
    ${name} = sin(${name} + cos(${name} * 1.7)) + sin(${name} * 0.3);
  }`;
const files = {
  'index.html': '<link rel="icon" href="data:,"><body><script type="module" src="/src/main.ts"></script>',
  'vendor/kit.js': readFileSync(page('kit.js'), 'utf8'),
  'src/shaders/wave é.wgsl': `// Waves.\r\nfn wave(start: f32) -> f32 {\r\n  var height = start;\r\n  ${hotLoop('height')}\r\n  return height;\r\n}\r\n`,
  'src/glow.ts': `type Rounds = number;

export const glow = (rounds: Rounds): string => /* wgsl */ \`
fn glow(start: f32) -> f32 {
  var light = start;
  for (var i = 0; i < \${rounds}; i++) {
    light = sin(light + cos(light * \${1.7})) + sin(light * 0.3);
  }
  return light;
}\`;
`,
  'src/main.ts': `import { addCanvas, beginPass, configure, coverPipeline, loop, openDevice, submit } from '../vendor/kit.js';
import { glow } from './glow';
import wave from './shaders/wave é.wgsl?raw';

interface Unused {
  member: number;
}

const entry = (name: string): string => '\\n@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {\\n' + ['return', \`vec4(\${name}(at.x)); }\`].join(' ');

function drawBoth(pass: GPURenderPassEncoder, pipelines: GPURenderPipeline[]): void {
  for (const pipeline of pipelines) {
    pass.setPipeline(pipeline);
    pass.draw(3);
  }
}

openDevice().then((device: GPUDevice) => {
  const context = configure(device, addCanvas(64, 64));
  Object.assign(window, { drawBoth, kept: device.createBuffer({ label: 'kept', size: 4, usage: 64 }) });
  const pipelines = [wave + entry('wave'), glow(300) + entry('glow')].map((code) => coverPipeline(device, code));
  loop(() =>
    submit(device, (encoder: GPUCommandEncoder) => {
      const pass = beginPass(encoder, context.getCurrentTexture());
      drawBoth(pass, pipelines);
      pass.end();
    }),
  );
});
`,
};

function folderWith(texts) {
  const folder = scratch();
  for (const [name, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const at = (file, part) => `${file}:${lineOf(files[file], part)}`;
const local = ({ file, line }) => `${file}:${line}`;
const quickly = ['--watch', 0, '--frame', 2, '--budget', 0, '--repeats', 6, '--shaders', 2];

async function checkSources(address, cwd, passLine) {
  const { findings, info, shaders, timing } = (await runOk(['profile', address, ...quickly, '--json'], { cwd })).json;
  const stages = shaders.map((profile) => profile.stages.find(({ stage }) => stage === 'fragment'));
  const sourceOf = (stage, line) => local(stage.lines.find((each) => each.line === line).source);
  const loopBodies = stages.map((stage) => sourceOf(stage, lineOf(stage.source, ' = sin(')));
  assert.deepEqual(loopBodies.sort(), [
    at('src/glow.ts', 'light = sin'),
    at('src/shaders/wave é.wgsl', 'height = sin'),
  ]);
  const hotLines = findings.filter(({ kind }) => kind === 'hot-line').map(({ source }) => local(source));
  assert.deepEqual(hotLines.sort(), stages.map((stage) => sourceOf(stage, stage.hotLines[0])).sort());
  const [pass, draw] = timing.events.map(({ source }) => source);
  assert.deepEqual(
    [local(draw), draw.function, draw.text],
    [at('src/main.ts', 'pass.draw(3)'), 'drawBoth', 'pass.draw(3);'],
  );
  assert.match(draw.url, /^http:\/\/[^/]+\/src\/main\.ts$/);
  assert.equal(local(pass), passLine);
  assert.equal(local(info.resources.find(({ label }) => label === 'kept').source), at('src/main.ts', "'kept'"));
}

test("under Vite's server", async () => {
  const root = folderWith(files);
  const server = await (
    await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  await checkSources(server.resolvedUrls.local[0], root, at('vendor/kit.js', 'beginRenderPass')).finally(() =>
    server.close(),
  );
});

test('in a minified build, whose ignore list has a library', async () => {
  const root = folderWith(files);
  const output = { sourcemapIgnoreList: (path) => path.includes('vendor') };
  await build({ root, logLevel: 'error', build: { sourcemap: true, rollupOptions: { output } } });
  await checkSources('dist', root, at('src/main.ts', 'const pass = '));
});

test('each of thousands of draws has its own line, though the captured frame takes few stacks', async () => {
  const app = `import { addCanvas, beginPass, configure, coverPipeline, loop, openDevice, submit } from './kit.js';
    const device = await openDevice();
    const context = configure(device, addCanvas(4, 4));
    const pipeline = coverPipeline(device, '@fragment fn main() -> @location(0) vec4f { return vec4(1); }');
    await loop((frame) => submit(device, (encoder) => {
      const pass = beginPass(encoder, context.getCurrentTexture());
      pass.setPipeline(pipeline);
      for (let n = 0; n < 2000; n++) {
        if (n % 7) pass.draw(3); // most
        else pass.draw(3); // every seventh
      }
      if (frame % 2) pass.draw(3, 2); else
        pass.draw(3, 3);
      pass.end();
    }));`;
  const folder = folderWith({
    'kit.js': files['vendor/kit.js'],
    'app.js': app,
    'index.html': '<script type="module" src="app.js"></script>',
  });
  const { file } = await capture(folder, '--frame', 4);
  const [, ...draws] = (await runOk(['events', file, '--json'])).json.events;
  const [most, seventh] = ['most', 'every seventh'].map((part) => `app.js:${lineOf(app, part)}`);
  // The last differs from frame to frame, so the next frame cannot speak for it.
  const expected = [...Array.from({ length: 2000 }, (_, n) => (n % 7 ? most : seventh)), undefined];
  assert.deepEqual(
    draws.map(({ source }) => brief(source)),
    expected,
  );
  assert.ok(draws.every(({ stack }) => !stack));
});

test('a compile error is at its line of the file that the page fetched, or included', async () => {
  const broken = 'float dim(float light) {\n  return light * undeclared;\n}\n';
  const folder = folderWith({
    'dim.glsl': broken,
    'index.html': `<link rel="icon" href="data:,"><canvas></canvas><script type="module">
      const gl = document.querySelector('canvas').getContext('webgl2'), shader = gl.createShader(gl.VERTEX_SHADER);
      gl.shaderSource(shader, '#version 300 es\\n\\n' + (await (await fetch('dim.glsl')).text()) + 'void main() {}');
      gl.compileShader(shader);
      gl.getShaderParameter(shader, gl.COMPILE_STATUS);
    </script>`,
  });
  const { stdout } = await runOk(['profile', '.', '--timeout', 1], { cwd: folder });
  assert.match(stdout, /1\. Compile error.*\n +at dim\.glsl:2:3\n/);
});
