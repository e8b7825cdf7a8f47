// The driver's own counters: from a layer that stands in for a driver, and from lavapipe, under Vulkan's validation.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { capture } from '../support/captures.mjs';
import { longTest } from '../support/long.mjs';
import { launchReader, page, root, runOk, scratch, serve } from '../support/run.mjs';
import { openViewer, region, startView } from '../support/viewer.mjs';

const VALIDATION = 'VK_LAYER_KHRONOS_validation';
const standIn = {
  VK_ADD_LAYER_PATH: join(root, 'build/tests/driver'),
  VK_INSTANCE_LAYERS: `${VALIDATION}:VK_LAYER_FRAMESCOPE_counting_driver`,
};

let geometry;
before(async () => (geometry = (await capture(page('geometry.html?n=7'), '--frame', 1)).file));

async function validated(args, env) {
  const folder = scratch();
  const settings = [
    'debug_action = VK_DBG_LAYER_ACTION_LOG_MSG',
    `log_filename = ${folder}/log`,
    'report_flags = error,warn,info',
  ];
  writeFileSync(join(folder, 'vk_layer_settings.txt'), settings.map((each) => `khronos_validation.${each}\n`).join(''));
  const { json } = await runOk(['counters', ...args, '--json'], { env: { ...env, VK_LAYER_SETTINGS_PATH: folder } });
  const log = readFileSync(join(folder, 'log'), 'utf8');
  assert.match(log, /Validation Layer Active|Current Validation Enabled/i);
  assert.doesNotMatch(log, /Validation (Error|Warning)/);
  return json;
}

test('performance counters come for each pass, over as many replays as they need', async () => {
  const { replays, counters, passes, missing } = await validated([geometry], standIn);
  assert.equal(replays, 2);
  assert.equal(counters.find(({ name }) => name === 'Busy').unit, 'percentage');
  // The stand-in sees only draws that are neither indexed nor indirect: those of 3 and 4 vertices, 7 times each.
  assert.deepEqual(passes[1].values, {
    'Draw calls': 2,
    Busy: 37.5,
    Workgroups: passes[1].values.Workgroups,
    'Vertices in': 49,
  });
  assert.ok(passes[0].values.Workgroups >= 35 && passes[0].values['Draw calls'] === 0);
  assert.equal(passes[1].ours.vertices, 7 * (3 + 6 + 7 + 4));
  assert.match(missing.join('\n'), /has no pipeline statistics[^]*can take Wide only by[^]*framescope bridge/);
});

longTest('a driver that has no counters, or refuses them, is named with the way out', async () => {
  const plain = await runOk(['counters', geometry]);
  assert.match(
    plain.stdout,
    /gives no counters[^]*SwiftShader.* has no pipeline statistics[^]*VK_KHR_performance_query[^]*bridge/,
  );
  const locked = await validated([geometry], { ...standIn, TEST_DRIVER_IS_LOCKED: '1' });
  assert.match(locked.missing.join('\n'), /refused the lock/);
  assert.deepEqual(locked.counters, []);
});

longTest("the viewer shows the driver's counters beside ours", async (t) => {
  const [view, browser] = [await startView(geometry, [], { env: standIn }), await launchReader()];
  t.after(() => Promise.all([view.stop(), browser.close()]));
  const viewer = await openViewer(browser, view.url);
  await viewer.go('panel=analysis');
  await viewer.press('Take the counters');
  await viewer.expect(
    region("The driver's counters"),
    /Vertices ours · 140 .* Busy percentage 37.5 37.5 .* Vertices in 0 49/,
  );
  await viewer.keepScreenshots('counters');
  assert.deepEqual(viewer.problems, []);
});

longTest("lavapipe's pipeline statistics equal the planted sizes", async (t) => {
  const server = await serve(page(''));
  t.after(server.close);
  const { file } = await capture(`${server.url}/webgl/passes.html`, '--frame', 1);
  const env = {
    VK_DRIVER_FILES: execFileSync(join(root, 'dev'), ['lavapipe'], { encoding: 'utf8' }).trim(),
    // That validation layer needs a newer one than Debian's.
    LD_PRELOAD: join(root, 'build/lavapipe/lib/libstdc++.so.6'),
    VK_LAYER_PATH: join(root, 'build/lavapipe/share/vulkan/explicit_layer.d'),
    VK_INSTANCE_LAYERS: VALIDATION,
  };
  const flags = [
    '--enable-gpu',
    '--ignore-gpu-blocklist',
    '--use-angle=vulkan',
    '--disable-vulkan-surface',
    '--use-vulkan=native',
  ];
  const { driver, passes } = await validated([file, ...flags.map((flag) => `--browser-arg=${flag}`)], env);
  assert.match(driver, /llvmpipe/);
  const planted = [
    { vertices: 30, primitives: 10, fragments: 2560, samplesPassed: 2560 },
    { vertices: 6, primitives: 2, fragments: 8192, samplesPassed: 4096 },
  ];
  passes.forEach(({ values, ours }, index) => {
    t.diagnostic(JSON.stringify(values));
    const { vertices, primitives, fragments, samplesPassed } = planted[index];
    assert.deepEqual(ours, planted[index]);
    assert.deepEqual([values.INPUT_ASSEMBLY_VERTICES, values.INPUT_ASSEMBLY_PRIMITIVES], [vertices, primitives]);
    // Vulkan lets a driver count the fragments that an early test rejects, or not.
    assert.ok(values.FRAGMENT_SHADER_INVOCATIONS >= samplesPassed && values.FRAGMENT_SHADER_INVOCATIONS <= fragments);
  });
  assert.equal(passes.length, 2);
});
