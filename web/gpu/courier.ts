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

/** Base64, or null for bytes that went by the socket. */
export type Parcel = string | null;

interface Streams {
  /** Older browsers give an ArrayBuffer. */
  readable: ReadableStream<Uint8Array | ArrayBuffer>;
  writable: WritableStream<Uint8Array>;
}

const CONNECT_MS = 3000;
/**
 * The browser copies whatever it cannot pass on at once, and a large copy takes fresh memory, which costs more than the
 * sending. So bytes go in slices, each once the last has left. An empty one ends the parcel.
 */
const SLICE_BYTES = 256 << 10;
// The page may replace it later.
const { WebSocketStream } = globalThis as unknown as {
  WebSocketStream: new (url: string, options: { signal: AbortSignal }) => { opened: Promise<Streams> };
};

export class Courier {
  private reader?: ReadableStreamDefaultReader<Uint8Array | ArrayBuffer>;
  private writer?: WritableStreamDefaultWriter<Uint8Array>;

  /** Gives whether the socket opened. */
  async connect(url: string): Promise<boolean> {
    try {
      // A public page may be left waiting for permission to reach this machine.
      const { readable, writable } = await new WebSocketStream(url, { signal: AbortSignal.timeout(CONNECT_MS) }).opened;
      [this.reader, this.writer] = [readable.getReader(), writable.getWriter()];
      return true;
    } catch {
      return false;
    }
  }

  /** One at a time, and `bytes` must not change meanwhile. */
  async pack(bytes: Uint8Array): Promise<Parcel> {
    const { writer } = this;
    if (!writer || bytes.length === 0) return toBase64(bytes);
    for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
      await writer.write(bytes.subarray(start, start + SLICE_BYTES));
    }
    await writer.write(new Uint8Array());
    return null;
  }

  async unpack(parcel: Parcel): Promise<Uint8Array> {
    if (parcel !== null) return fromBase64(parcel);
    const { value } = (await this.reader?.read()) ?? {};
    if (!value) throw new Error('the socket to framescope closed');
    return ArrayBuffer.isView(value) ? value : new Uint8Array(value);
  }
}
