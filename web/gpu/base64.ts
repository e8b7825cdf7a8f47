// Bytes cross the DevTools protocol as base64. The native codec is many times faster, but older browsers lack it.

export function toBase64(bytes: Uint8Array): string {
  const native = (bytes as { toBase64?: () => string }).toBase64?.();
  if (native !== undefined) return native;
  let text = '';
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(text);
}

export function fromBase64(text: string): Uint8Array {
  const native = (Uint8Array as { fromBase64?: (text: string) => Uint8Array }).fromBase64?.(text);
  return native ?? Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
