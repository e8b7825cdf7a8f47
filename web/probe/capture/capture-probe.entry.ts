// The probe that `framescope capture` puts into every realm of a page, ahead of the page's own scripts.
import type { Batch } from './batches';
import { Controller, type Settings } from './controller';
import { Exporter } from './export';
import { hookCanvas } from './hook-canvas';
import { hookCreation } from './hook-creation';
import { hookEncoders } from './hook-encoders';
import { hookLifetime } from './hook-lifetime';
import { hookQueue } from './hook-queue';
import type { Note, Recording } from './recording';

/** The program wraps this script in a function that has this parameter. */
declare const framescopeSettings: Settings;

const realm = globalThis as { __framescopeSend?: (text: string) => void; framescope?: object };

type Message = { batch: Batch } | { end: { firstFrame: number; frames: number; notes: Note[] } };

/** The export as a series of messages. Each is made while the program takes in the one before. */
function exportMessages(recording: Recording): ReadableStreamDefaultReader<Message> {
  const { readable, writable } = new TransformStream<Message, Message>({}, {}, { highWaterMark: 1 });
  const writer = writable.getWriter();
  void new Exporter(recording, (batch) => writer.write({ batch })).run().then(
    () => {
      const { firstFrame, frames, notes } = recording;
      return writer.write({ end: { firstFrame, frames, notes: [...notes.values()] } });
    },
    (failure: unknown) => writer.abort(failure),
  );
  return readable.getReader();
}

function offerManualTriggers(controller: Controller): void {
  // The GPU work may be in another realm, so the program passes the trigger on to all of them.
  const capture = (): void => {
    controller.trigger();
    controller.send('trigger');
  };
  realm.framescope = { ...realm.framescope, capture };
  globalThis.addEventListener('keydown', ({ key }) => key === 'F9' && capture(), true);
}

function install(): void {
  const send = realm.__framescopeSend;
  const controller = new Controller(framescopeSettings, (type, fields) => {
    send?.(JSON.stringify({ type, url: location.href, ...fields }));
  });
  if (framescopeSettings.manual) offerManualTriggers(controller);
  if (!('gpu' in navigator)) return;
  for (const hook of [hookCreation, hookEncoders, hookQueue, hookLifetime, hookCanvas]) hook(controller);

  let messages: ReadableStreamDefaultReader<Message> | undefined;
  Object.defineProperty(globalThis, '__framescope', {
    value: {
      trigger: () => controller.trigger(),
      stop: () => controller.stop(),
      next: async () => {
        if (!controller.finished) throw new Error('the page began to draw to a canvas while it was being captured');
        messages ??= exportMessages(controller.finished);
        return (await messages.read()).value;
      },
    },
  });
}

if (!('__framescope' in globalThis)) install();
