// The probe that `framescope capture` puts into every realm of a page, ahead of the page's own scripts.
import { Courier, type Parcel } from '../../gpu/courier';
import { Controller as WebGlController } from '../capture-webgl/controller';
import { Exporter as WebGlExporter } from '../capture-webgl/export';
import { hookContexts } from '../capture-webgl/hook-contexts';
import type { Recording as WebGlRecording } from '../capture-webgl/recording';
import { Hooks } from '../core/hooks';
import { post, watchVisit, type VisitSettings } from '../core/visit';
import { watchEngines } from '../engines/all';
import type { Batch } from './batches';
import { Controller, type Settings } from './controller';
import { hookCompatibilityMode } from './core-device';
import { Exporter } from './export';
import { hookCanvas } from './hook-canvas';
import { hookCreation } from './hook-creation';
import { hookEncoders } from './hook-encoders';
import { hookLifetime } from './hook-lifetime';
import { hookQueue } from './hook-queue';
import type { Note } from './notes';
import { origins } from './origins';
import type { Recording } from './recording';
import { hookUploadedBlocks } from './uploaded-blocks';

/** The program wraps this script in a function that has this parameter. */
declare const framescopeSettings: Settings & { visit: VisitSettings };

const realm = globalThis as { __framescope?: { report(): void } };

interface Ending {
  firstFrame: number;
  frames: number;
  notes: Note[];
  adapter: object;
  origins: object;
}

type Message = { data: Parcel; index: string } | { end: Ending };

type Send = (batch: Batch) => Promise<void>;

async function exportWebGpu(recording: Recording, send: Send): Promise<Ending> {
  const exporter = new Exporter(recording, send);
  await exporter.run();
  const { firstFrame, frames, notes } = recording;
  const { vendor, architecture, device, description, isFallbackAdapter } = recording.device?.adapterInfo ?? {};
  const adapter = { vendor, architecture, device, description, software: isFallbackAdapter };
  return { firstFrame, frames, notes: notes.list(), adapter, origins: exporter.origins.finish() };
}

async function exportWebGl(recording: WebGlRecording, send: Send): Promise<Ending> {
  const exporter = new WebGlExporter(recording, send);
  await exporter.run();
  const { firstFrame, frames, notes } = recording;
  return { firstFrame, frames, notes: notes.list(), adapter: {}, origins: exporter.origins.finish() };
}

/** The export as a series of messages. Each is made while the program takes in the one before. */
function exportMessages(run: (send: Send) => Promise<Ending>, courier: Courier): ReadableStreamDefaultReader<Message> {
  const { readable, writable } = new TransformStream<Message, Message>({}, {}, { highWaterMark: 1 });
  const writer = writable.getWriter();
  void run(async ({ data, index }) => writer.write({ data: await courier.pack(data), index })).then(
    (end) => writer.write({ end }),
    (failure: unknown) => writer.abort(failure),
  );
  return readable.getReader();
}

function offerManualTriggers(trigger: () => void, global: typeof globalThis & { framescope?: object }): void {
  // The GPU work may be in another realm, so the program passes the trigger on to all of them.
  const capture = (): void => {
    trigger();
    post({ type: 'trigger' });
  };
  global.framescope = { ...global.framescope, capture };
  global.addEventListener('keydown', ({ key }) => key === 'F9' && capture(), true);
}

/** Frames of one origin can hand each other devices and canvases, so they share the outermost one's probe. */
function joinParent(): boolean {
  try {
    const { parent } = globalThis as { parent?: { __framescope?: { adopt(global: object): void } } };
    const probe = framescopeSettings.eachFrameAlone ? undefined : parent?.__framescope;
    if (!probe) return false;
    probe.adopt(globalThis);
    Object.defineProperty(globalThis, '__framescope', { value: probe });
    return true;
  } catch {
    // The parent is of another origin.
    return false;
  }
}

function install(): void {
  const controller = new Controller(framescopeSettings);
  const { guard } = controller;
  const webGl = new WebGlController({ ...framescopeSettings });
  const forBoth = (name: 'trigger' | 'report' | 'countSubmits' | 'stop') => (): void => {
    for (const each of [controller, webGl]) each.guard.run(() => each[name]());
  };
  const trigger = forBoth('trigger');
  let animates = true;
  const adopt = (global: typeof globalThis): void => {
    const hooks = new Hooks(guard, global);
    // From the start, since a page may keep the function.
    hooks.wrap(global, 'requestAnimationFrame', (inner) => {
      return function (this: unknown, ...args: unknown[]): unknown {
        for (const { judge } of [controller, webGl])
          if (judge && typeof args[0] === 'function')
            args[0] = judge.held(args[0] as FrameRequestCallback, (again) => inner.call(this, again));
        return animates ? inner.apply(this, args) : 0;
      };
    });
    if (framescopeSettings.manual) offerManualTriggers(trigger, global);
    hookCompatibilityMode(hooks);
    hookUploadedBlocks(hooks);
    for (const hook of [hookCreation, hookEncoders, hookQueue, hookLifetime, hookCanvas]) hook(hooks, controller);
    hookContexts(new Hooks(webGl.guard, global), webGl, global);
  };
  adopt(globalThis);
  origins.engines = webGl.origins.engines = watchEngines({ followsShaders: true });
  origins.engines.followDraws();

  const courier = new Courier();
  let messages: ReadableStreamDefaultReader<Message> | undefined;
  Object.defineProperty(globalThis, '__framescope', {
    value: {
      adopt,
      courier,
      trigger,
      report: forBoth('report'),
      countSubmits: forBoth('countSubmits'),
      countUnits: guard.wrap((submits: number, start: number) => controller.countUnits(submits, start)),
      stop: forBoth('stop'),
      stopAnimation: () => (animates = false),
      // The live probe asks, and keeps its timestamps out of the capture.
      recordsEncoders: () => controller.recordsEncoders,
      largeBytes: () => controller.finished?.snapshots.largeBytes ?? 0,
      next: async (api: string) => {
        const [ofGpu, ofGl] = api === 'webgl' ? [undefined, webGl.finished] : [controller.finished];
        if (ofGpu) messages ??= exportMessages((send) => exportWebGpu(ofGpu, send), courier);
        else if (ofGl) messages ??= exportMessages((send) => exportWebGl(ofGl, send), courier);
        else throw new Error('the page began to draw to a canvas while it was being captured');
        return (await messages.read()).value;
      },
    },
  });
}

watchVisit(framescopeSettings.visit, () => realm.__framescope?.report());
if (!('__framescope' in globalThis) && !joinParent()) install();
