// The ways and places in which a page may draw. Frame n of each is the colour (n + 1, 2n + 2, 200).
import { addCanvas, configure, counterScene, loop, openDevice } from './kit.js';

const query = new URLSearchParams(location.search);

async function setUp(canvas = addCanvas(16, 8)) {
  const device = await openDevice();
  return { device, canvas, context: configure(device, canvas), draw: counterScene(device) };
}

function inWorker(script, options) {
  const canvas = addCanvas(16, 8).transferControlToOffscreen();
  new Worker(`counter-worker.js?${script}`, options).postMessage(canvas, [canvas]);
}

function soon(callback) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => callback(port1.close());
  port2.postMessage(null);
}

const ways = {
  async plain() {
    const { draw, context } = await setUp();
    await loop(() => draw(context));
  },
  async timers() {
    const { draw, context } = await setUp();
    await loop(
      () => draw(context),
      (callback) => setTimeout(callback, 1),
    );
  },
  async awaits() {
    const { device, draw, context } = await setUp();
    await loop(async () => {
      draw.advance();
      await device.queue.onSubmittedWorkDone();
      await new Promise((resolve) => setTimeout(resolve, 2));
      draw.present(context);
    });
  },
  async once() {
    const { device, draw, context } = await setUp();
    draw(context);
    await device.queue.onSubmittedWorkDone();
    device.destroy();
  },
  async lateCanvas() {
    const device = await openDevice();
    const draw = counterScene(device);
    draw.advance();
    await new Promise((resolve) => setTimeout(resolve, 100));
    const context = configure(device, addCanvas(16, 8));
    await loop((frame) => (frame ? draw(context) : draw.present(context)));
  },
  async noCanvas() {
    await loop(counterScene(await openDevice()).advance, soon);
  },
  async bitmaps() {
    const { draw, context, canvas } = await setUp(new OffscreenCanvas(16, 8));
    await loop(() => {
      draw(context);
      canvas.transferToImageBitmap().close();
    }, soon);
  },
  async resized() {
    const { draw, context, canvas } = await setUp();
    await loop((frame) => {
      canvas.width = 16 + frame;
      draw(context);
    });
  },
  async twoDevices() {
    const [small, large] = [await setUp(addCanvas(4, 4)), await setUp()];
    small.draw.advance();
    await loop(() => [small, large].forEach(({ draw, context }) => draw(context)));
  },
  async stalling() {
    const { draw, context } = await setUp();
    await loop((frame) => {
      for (const start = performance.now(); frame === 3 && performance.now() - start < 3000;);
      draw(context);
    });
  },
  async called() {
    const { draw, context } = await setUp();
    await loop((frame) => {
      if (frame === 7) globalThis.framescope?.capture();
      draw(context);
    });
  },
  async veryOldCommands() {
    const { device, draw, context } = await setUp();
    let old;
    await loop((frame) => {
      if (frame === 5) old = device.createCommandEncoder().finish();
      if (frame === 20) device.queue.submit([old]);
      draw(context);
    });
  },
  async canvasInFrame() {
    const frame = document.body.appendChild(document.createElement('iframe'));
    const { draw, context } = await setUp(
      frame.contentDocument.body.appendChild(
        Object.assign(frame.contentDocument.createElement('canvas'), { width: 16, height: 8 }),
      ),
    );
    await loop(() => draw(context));
  },
  classicWorker: () => inWorker('draw'),
  moduleWorker: () => inWorker('draw', { type: 'module' }),
  nestedWorker: () => inWorker('nest'),
  frame: () => document.body.appendChild(Object.assign(document.createElement('iframe'), { src: query.get('src') })),
};

await ways[query.get('how') ?? 'plain']();
