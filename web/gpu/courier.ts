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

const CONNECT_MS = 3000;
// The page may replace it later.
const { WebSocket } = globalThis;

export class Courier {
  private socket?: WebSocket;
  private readonly inbox = new TransformStream<Uint8Array, Uint8Array>();
  private readonly reader = this.inbox.readable.getReader();

  /** Gives whether the socket opened. */
  async connect(url: string): Promise<boolean> {
    this.socket = await new Promise<WebSocket>((resolve, reject) => {
      const socket = new WebSocket(url);
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => resolve(socket);
      socket.onerror = reject;
      // A public page may be left waiting for permission to reach this machine.
      setTimeout(reject, CONNECT_MS);
    }).catch(() => undefined);
    if (!this.socket) return false;
    const writer = this.inbox.writable.getWriter();
    this.socket.onmessage = ({ data }) => void writer.write(new Uint8Array(data as ArrayBuffer));
    this.socket.onclose = () => void writer.abort(new Error('the socket to framescope closed'));
    return true;
  }

  pack(bytes: Uint8Array): Parcel {
    if (!this.socket || bytes.length === 0) return toBase64(bytes);
    this.socket.send(bytes);
    return null;
  }

  async unpack(parcel: Parcel): Promise<Uint8Array> {
    return parcel === null ? ((await this.reader.read()).value as Uint8Array) : fromBase64(parcel);
  }
}
