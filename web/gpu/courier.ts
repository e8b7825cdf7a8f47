// Carries bytes to and from the program; browser/courier.hpp says how.

// The native codec is many times faster, but older browsers lack it.
function toBase64(bytes: Uint8Array): string {
  const native = (bytes as { toBase64?: () => string }).toBase64?.();
  if (native !== undefined) return native;
  let text = '';
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(text);
}

function fromBase64(text: string): Uint8Array {
  const native = (Uint8Array as { fromBase64?: (text: string) => Uint8Array }).fromBase64?.(text);
  return native ?? Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** Base64, or null for bytes that went by the sockets. */
export type Parcel = string | null;

interface Socket {
  /** Older browsers give an ArrayBuffer. */
  reader: ReadableStreamDefaultReader<Uint8Array | ArrayBuffer>;
  writer: WritableStreamDefaultWriter<Uint8Array>;
}

type Streams = ReadableWritablePair<Uint8Array | ArrayBuffer, Uint8Array>;

const CONNECT_MS = 3000;
/** So few cost less as text in the answer than as messages of their own. */
const INLINE_BYTES = 1024;
/**
 * The browser copies whatever it cannot pass on at once, and a large copy takes fresh memory, which costs more than the
 * sending. So bytes go in slices, each once the last has left. An empty one ends the parcel.
 */
const SLICE_BYTES = 512 << 10;
// The page may replace it later.
const { WebSocketStream } = globalThis as unknown as {
  WebSocketStream: new (url: string, options: { signal: AbortSignal }) => { opened: Promise<Streams> };
};

async function open(url: string): Promise<Socket> {
  // A public page may be left waiting for permission to reach this machine.
  const { readable, writable } = await new WebSocketStream(url, { signal: AbortSignal.timeout(CONNECT_MS) }).opened;
  return { reader: readable.getReader(), writer: writable.getWriter() };
}

async function send({ writer }: Socket, bytes: Uint8Array): Promise<void> {
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    await writer.write(bytes.subarray(start, start + SLICE_BYTES));
  }
  await writer.write(new Uint8Array());
}

export class Courier {
  private sockets: Socket[] = [];

  /** Gives whether the sockets opened. */
  async connect(urls: string[]): Promise<boolean> {
    // One after the other, so that a content policy reports only one violation.
    const sockets: Socket[] = [];
    try {
      for (const url of urls) sockets.push(await open(url));
    } catch {
      return false;
    }
    this.sockets = sockets;
    return true;
  }

  /** One at a time, and `bytes` must not change meanwhile. */
  async pack(bytes: Uint8Array): Promise<Parcel> {
    const { sockets } = this;
    if (sockets.length === 0 || bytes.length <= INLINE_BYTES) return toBase64(bytes);
    const share = Math.ceil(bytes.length / sockets.length);
    await Promise.all(sockets.map((socket, i) => send(socket, bytes.subarray(i * share, (i + 1) * share))));
    return null;
  }

  async unpack(parcel: Parcel): Promise<Uint8Array> {
    if (parcel !== null) return fromBase64(parcel);
    const { value } = (await this.sockets[0]?.reader.read()) ?? {};
    if (!value) throw new Error('the socket to framescope closed');
    return ArrayBuffer.isView(value) ? value : new Uint8Array(value);
  }
}
