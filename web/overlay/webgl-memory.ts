// The buffers and textures of a WebGL page, as the overlay lists them.
import type { WebGLWatcher } from '../probe/live/webgl/watcher';

interface WebGlMemory {
  /** WebGL 1 cannot read a buffer. */
  buffers: { id: number; kind: string; size: number; read?: () => ArrayBuffer }[];
  /** Renderbuffers too. */
  textureCount: number;
  textureBytes: number;
}

const KINDS: Record<number, string> = { 0x8892: 'vertex', 0x8893: 'index', 0x8a11: 'uniform' };

function readBuffer(
  { calls }: WebGLWatcher,
  gl: WebGL2RenderingContext,
  buffer: WebGLBuffer,
  size: number,
): ArrayBuffer {
  const bytes = new Uint8Array(size);
  calls.quietly(() => {
    const before = gl.getParameter(gl.COPY_READ_BUFFER_BINDING) as WebGLBuffer | null;
    gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
    gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, bytes);
    gl.bindBuffer(gl.COPY_READ_BUFFER, before);
  });
  return bytes.buffer;
}

export function webGlMemory(watcher: WebGLWatcher): WebGlMemory {
  const memory: WebGlMemory = { buffers: [], textureCount: 0, textureBytes: 0 };
  for (const [object, { id, size, target, context, images }] of watcher.memory.allocations.list()) {
    const gl = context.deref()?.gl;
    if (images.has('')) {
      const read = gl && 'getBufferSubData' in gl ? () => readBuffer(watcher, gl, object, size) : undefined;
      memory.buffers.push({ id, size, kind: KINDS[target] ?? 'data', read });
    } else {
      memory.textureCount++;
      memory.textureBytes += size;
    }
  }
  return memory;
}
