// Runs vendors' tools on what the bridge wrote.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { adapter, scratch } from './run.mjs';

export const exec = (command, args, env = {}) =>
  promisify(execFile)(command, args.map(String), {
    env: { ...process.env, FRAMESCOPE_ADAPTER: adapter, ...env },
    timeout: 120_000,
    maxBuffer: 1 << 28,
  });

/** RenderDoc listens on every interface, so it runs only in a network namespace that has nothing but loopback. */
export const execOffline = (command, args, env) =>
  exec('unshare', ['-rn', 'sh', '-c', 'PATH=$PATH:/sbin; ip link set lo up && exec "$@"', 'sh', command, ...args], env);

/** The calls in a RenderDoc capture, as XML. */
export async function renderDocXml(file) {
  const xml = join(scratch(), 'capture.xml');
  await execOffline('renderdoccmd', ['convert', '-f', file, '-o', xml, '-c', 'xml']);
  return readFileSync(xml, 'utf8');
}

export async function gfxReconstructFrames(file) {
  return Number(/Total frames: (\d+)/.exec((await exec('gfxrecon-info', [file])).stdout)[1]);
}

async function gfxReconstructCalls(file) {
  const lines = join(scratch(), 'calls.jsonl');
  await exec('gfxrecon-convert', ['--output', lines, file]);
  return readFileSync(lines, 'utf8');
}

/** How many presents are on the queue that got the work with this debug label, and how many on others. */
export async function gfxReconstructPresents(file, label) {
  const calls = await gfxReconstructCalls(file);
  const [, queue] = /"vkQueueSubmit".*?"queue":([^,]+)/.exec(calls.split(`"${label}"`)[1]);
  const presents = [...calls.matchAll(/"vkQueuePresentKHR".*?"queue":([^,]+)/g)];
  const own = presents.filter(([, each]) => each === queue).length;
  return { own, others: presents.length - own };
}

const gfxReconstructCallsByFrame = async (file) =>
  (await gfxReconstructCalls(file)).split('vkQueuePresentKHR').slice(0, -1);

/** For each frame of a GFXReconstruct capture, how many draws it has. */
export const gfxReconstructDraws = async (file) =>
  (await gfxReconstructCallsByFrame(file)).map((text) => text.split('"vkCmdDraw').length - 1);

/** For each frame of a GFXReconstruct capture, the debug labels in it. */
export async function gfxReconstructLabels(file) {
  return (await gfxReconstructCallsByFrame(file)).map((text) =>
    [...text.matchAll(/"pLabelName":\s*"([^"]*)"/g)].map(([, label]) => label),
  );
}

/** Gives {display, stop}. */
export async function startXServer() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'exit');
  const [number] = await once(server.stdout, 'data');
  return { display: `:${parseInt(number)}`, stop: () => (server.kill(), ended) };
}
