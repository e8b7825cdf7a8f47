// `check` on a running page.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { longTest } from '../support/long.mjs';
import { page, run, runOk, scratch } from '../support/run.mjs';

const conditions = page('conditions.html');
const briefly = ['--deterministic', '--watch', 1, '--frame', 3];

function saved(name, text) {
  const file = join(scratch(), name);
  writeFileSync(file, text);
  return file;
}

longTest('a first budget passes its own page, and fails a stutter and a leak by the real clock', async () => {
  const file = join(scratch(), 'budget.json');
  const { checks } = (await runOk(['check', conditions, ...briefly, '--write-budget', file, '--json'])).json;
  const values = Object.fromEntries(checks.map(({ key, value }) => [key, value]));
  // Five instances of six vertices.
  assert.deepEqual([values.draws, values.triangles, values.pipelines, values.uploads, values.errors], [1, 10, 1, 0, 0]);
  const { triangles, leaks } = JSON.parse(readFileSync(file, 'utf8'));
  assert.deepEqual([triangles, leaks], [11, 0]);
  assert.match((await run(['check', conditions, '--write-budget', file])).stderr, /is there already/);

  const budget = saved('faults.json', '{"hitches": 0, "p99Ms": 200, "leaks": 0, "errors": 0}');
  const { status, stdout } = await run([
    'check',
    `${conditions}?hitch=400&leak=1`,
    ...briefly,
    '--watch',
    2,
    '--budget',
    budget,
    '--markdown',
  ]);
  assert.equal(status, 1);
  assert.match(stdout, /^### framescope: Over budget on 3 of 4 limits/);
  assert.match(stdout, /\| \*\*over\*\* \| p99Ms \| [3-9]\d\d ms \| 200 ms \|/);
  assert.match(stdout, /^- `[^`]*stutterAndDraw[^`]*` at `tests\/pages\/conditions.js:\d+`$/m);
  assert.match(stdout, /^- `` Leak: buffers '<b>\|`@all`' [^`]* `` at /m);
});

test('a WebGL page is counted as it runs', async () => {
  const webgl = saved(
    'page.html',
    `<link rel="icon" href="data:,"><canvas></canvas><script>
      const gl = document.querySelector('canvas').getContext('webgl2'), program = gl.createProgram();
      for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = gl.createShader(kind);
        gl.shaderSource(shader, kind === gl.VERTEX_SHADER ? 'void main() { gl_Position = vec4(0); }' : 'void main() { gl_FragColor = vec4(1); }');
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      if (location.search) throw new Error('broken');
      requestAnimationFrame(function draw() {
        gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(48), gl.STREAM_DRAW);
        gl.drawArraysInstanced(gl.TRIANGLES, 0, 6, 5);
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 5);
        gl.drawArrays(gl.LINES, 0, 6);
        requestAnimationFrame(draw);
      });
    </script>`,
  );
  const budget = saved(
    'budget.json',
    '{"draws": 3, "triangles": 12, "pipelines": 1, "uploads": 1, "uploadBytes": 48, "errors": 0, "passes": 1}',
  );
  const { status, json } = await run(['check', webgl, ...briefly, '--budget', budget, '--json']);
  assert.deepEqual([status, ...json.checks.map(({ value }) => value)], [1, 3, 13, 1, 1, 48, 0, 1]);

  const broken = await run(['check', `${webgl}?broken`, '--timeout', 1, '--budget', budget]);
  assert.ok(broken.status === 1 && /OVER errors +1[^]*Uncaught exception.*broken/.test(broken.stdout), broken.stderr);
});
