// Finds the bytes that a call took from the page's memory, which may be a whole wasm heap.
import { GL, type Gl, type GlCall, texelBytes } from '../../webgl/context';
import type { Known } from './objects';

export interface DataCall {
  gl: Gl;
  name: string;
  args: unknown[];
  object: object;
  state: Known;
}

/** Notes what a call changed. Gives nothing if it must have failed, or else what makes the calls for a capture. */
export type Follow = (call: DataCall) => (() => GlCall[]) | undefined;

export const elementBytes = (view: unknown): number => (view as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;

/** Not a copy. `offset` and `length` count elements, and only WebGL 2 heeds them. */
export function bytesOf(gl: Gl, data: unknown, offset?: unknown, length?: unknown): Uint8Array {
  if (!ArrayBuffer.isView(data)) return new Uint8Array((data ?? 0) as ArrayBuffer);
  const whole = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (gl.version === 1) return whole;
  const [start, count] = [Number(offset ?? 0) * elementBytes(data), Number(length ?? 0) * elementBytes(data)];
  return whole.subarray(start, count > 0 ? start + count : undefined);
}

/** How far an upload reads, with the context's settings for unpacking. */
export function unpackedLength(gl: Gl, size: number[], format: number, type: number, layered: boolean): number {
  const [width = 0, height = 0, depth = 1] = size;
  if (width * height * depth === 0) return 0;
  const setting = (name: number): number => (gl.version === 2 ? (gl.getParameter(name) as number) : 0);
  const [texel, alignment] = [texelBytes(format, type), gl.getParameter(GL.UNPACK_ALIGNMENT) as number];
  const row = Math.ceil(((setting(GL.UNPACK_ROW_LENGTH) || width) * texel) / alignment) * alignment;
  const images = layered ? setting(GL.UNPACK_SKIP_IMAGES) + depth - 1 : 0;
  const rows =
    images * ((layered && setting(GL.UNPACK_IMAGE_HEIGHT)) || height) + setting(GL.UNPACK_SKIP_ROWS) + height - 1;
  return rows * row + (setting(GL.UNPACK_SKIP_PIXELS) + width) * texel;
}
