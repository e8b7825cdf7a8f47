// How fast bytes can leave a page by each bare route, with nothing of framescope's in the way.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:http';
import { browserPath, gpuFlags, scratch } from '../../tests/support/run.mjs';

const PIECE = 4 << 20;

/** Playwright would have the browser report every request and frame, so this speaks the protocol itself. */
function launch() {
  const flags = [
    '--headless',
    '--remote-debugging-pipe',
    '--disable-background-networking',
    `--user-data-dir=${scratch()}`,
  ];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const child = spawn(browserPath(), [...flags, ...gpuFlags], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const messages = new EventEmitter();
  let [parts, lastId] = [[], 0];
  child.stdio[4].on('data', (chunk) => {
    for (let end; (end = chunk.indexOf(0)) >= 0; chunk = chunk.subarray(end + 1), parts = []) {
      const message = JSON.parse(Buffer.concat([...parts, chunk.subarray(0, end)]));
      messages.emit(String(message.id ?? message.method), message.result ?? message.params ?? message.error);
    }
    parts.push(chunk);
  });
  const call = async (method, params, sessionId) => {
    child.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    return (await once(messages, String(lastId)))[0];
  };
  const openTab = async (url) => {
    const { targetId } = await call('Target.createTarget', { url: 'about:blank' });
    const { sessionId } = await call('Target.attachToTarget', { targetId, flatten: true });
    await call('Page.navigate', { url }, sessionId);
    return (method, params) => call(method, params, sessionId);
  };
  return { call, openTab, messages, close: () => Promise.all([call('Browser.close'), once(child, 'exit')]) };
}

/** Takes posts and WebSocket frames, and throws the bytes away. A socket gets a reply for each piece. */
async function startSink() {
  const server = createServer((request, response) =>
    request.resume().on('end', () => response.end('<title>sink</title>')),
  );
  server.on('upgrade', ({ headers }, socket) => {
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    let bytes = 0;
    socket.on('error', () => undefined);
    socket.on('data', ({ length }) => {
      for (bytes += length; bytes >= PIECE; bytes -= PIECE) socket.write(Buffer.of(0x81, 0));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

/** Runs in the page: as framescope sends, in slices that each wait for the last to leave. */
async function sendInSlices(url, sockets, pieces) {
  const [{ piece, WebSocketStream }, SLICE] = [globalThis, 512 << 10];
  async function sendShare() {
    const { readable, writable } = await new WebSocketStream(url).opened;
    const [replies, writer] = [readable.getReader(), writable.getWriter()];
    for (let sent = 0; sent < pieces / sockets; sent++)
      for (let start = 0; start < piece.length; start += SLICE)
        await writer.write(piece.subarray(start, start + SLICE));
    for (let heard = 0; heard < pieces / sockets; heard++) await replies.read();
  }
  await Promise.all(Array.from({ length: sockets }, sendShare));
}

/** Gives MiB a second for each route, moving `mebibytes` by each. */
export async function measureTransports(mebibytes) {
  const [browser, host, pieces] = [launch(), await startSink(), (mebibytes << 20) / PIECE];
  const [page, other] = [await browser.openTab(`http://${host}/`), await browser.openTab('about:blank')];
  const evaluate = async (expression) => (await page('Runtime.evaluate', { expression, awaitPromise: true })).result;
  const inPage = (step) => evaluate(`(async () => { for (let i = 0; i < ${pieces}; i++) { ${step} } })()`);
  const eachPiece = async (step) => {
    for (let piece = 0; piece < pieces; piece++) await step();
  };
  await evaluate(`globalThis.piece = new Uint8Array(${PIECE}).map(() => Math.random() * 256)`);
  await evaluate(`new Promise((opened) => ((globalThis.socket = new WebSocket('ws://${host}')).onopen = opened))`);
  await browser.call('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    downloadPath: scratch(),
    eventsEnabled: true,
  });

  const routes = {
    'DevTools, a base64 result': () => eachPiece(() => evaluate('piece.toBase64()')),
    'DevTools, IO.read of a Blob': () =>
      eachPiece(async () => {
        const { uuid } = await page('IO.resolveBlob', {
          objectId: (await evaluate("new Blob([piece], { type: 'image/png' })")).objectId,
        });
        await page('IO.read', { handle: `blob:${uuid}`, size: PIECE });
      }),
    'fetch of an array': () => inPage("await fetch('/', { method: 'POST', body: piece })"),
    'fetch of a Blob': () => inPage("await fetch('/', { method: 'POST', body: new Blob([piece]) })"),
    WebSocket: () => inPage('socket.send(piece); await new Promise((replied) => (socket.onmessage = replied))'),
    'four WebSocket streams': () => evaluate(`(${sendInSlices})('ws://${host}', 4, ${pieces})`),
    async 'download of a Blob'() {
      for (let piece = 0; piece < pieces; piece += 8) {
        const { value: url } = await evaluate(
          "URL.createObjectURL(new Blob(Array(8).fill(piece), { type: 'application/octet-stream' }))",
        );
        const progress = on(browser.messages, 'Browser.downloadProgress');
        void other('Page.navigate', { url });
        for await (const [{ state }] of progress) if (state !== 'inProgress') break;
      }
    },
  };
  const speeds = {};
  for (const [name, move] of Object.entries(routes)) {
    const start = performance.now();
    await move();
    speeds[name] = mebibytes / ((performance.now() - start) / 1000);
  }
  await browser.close();
  return speeds;
}
