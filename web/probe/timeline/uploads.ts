// Reads what each of the two APIs' uploads sends, and where to.
import { formatOf } from '../../gpu/regions';
import { type Hooks, type Method, WEBGL_CONTEXTS } from '../core/hooks';
import { describeFormat } from '../live/webgl/formats';
import { boundTo, type WebGL } from './webgl-state';

export interface Upload {
  call: string;
  hook: Method;
  /** Zero where it only makes room. */
  bytes: number;
  /** Only where bytes or an image are sent. */
  source?: object;
  /** Where in `source` the bytes start. */
  start?: number;
  /** The resource, which WebGL must be asked for; and what tells this part of it from others. */
  target: () => [resource: object | undefined, part: unknown[]];
  /** Of a WebGL call that gives an object its storage. */
  storage?: [gl: WebGL, target: number, bytes: number];
}

type Data = ArrayBufferView & { BYTES_PER_ELEMENT?: number };
type Sent = Omit<Upload, 'call' | 'hook'>;
type Reader = (self: never, args: never) => Sent;

/** `from` and `count` are in elements. */
function slice(source: Data, from = 0, count?: number): Pick<Upload, 'source' | 'start' | 'bytes'> {
  const element = source.BYTES_PER_ELEMENT ?? 1;
  return { source, start: from * element, bytes: count ? count * element : source.byteLength - from * element };
}

function texelsIn(size: GPUExtent3D): number {
  const { width, height = 1, depthOrArrayLayers = 1 } = size as GPUExtent3DDict;
  return Array.isArray(size) ? (size as number[]).reduce((a, b) => a * b, 1) : width * height * depthOrArrayLayers;
}

function toTexture(
  source: object,
  { texture, mipLevel, origin }: GPUTexelCopyTextureInfo,
  size: GPUExtent3D,
  start?: number,
): Sent {
  const { blockBytes, blockWidth, blockHeight } = formatOf(texture);
  const bytes = (texelsIn(size) * blockBytes) / (blockWidth * blockHeight);
  return { source, start, bytes, target: () => [texture, [mipLevel, JSON.stringify(origin)]] };
}

/** Every form of WebGL's texture uploads has its sizes and formats first, and then its source. */
function glTexture(name: string): Reader {
  const axes = name.endsWith('3D') ? 3 : 2;
  const [isPart, compressed] = [name.includes('Sub'), name.startsWith('compressed')];
  return (gl: WebGL, args: unknown[]) => {
    const numbers = args as number[];
    const source = args.find((argument) => typeof argument === 'object' && argument !== null) as Data | undefined;
    const first = isPart ? 2 + axes : 3;
    const image = source as unknown as Record<string, number> | undefined;
    // The short forms take their size from an image.
    const sizeless = axes === 2 && args.length === (isPart ? 7 : 6);
    const size = sizeless
      ? [image?.videoWidth ?? image?.width, image?.videoHeight ?? image?.height]
      : numbers.slice(first, first + axes);
    const [format, type] = numbers.slice(sizeless ? first : first + axes + Number(!isPart));
    const texelBytes = compressed ? 0 : describeFormat(gl.constructor, isPart ? format! : numbers[2]!, type).texelBytes;
    const whole = compressed ? (source?.byteLength ?? 0) : size.reduce((a: number, b) => a * (b ?? 0), texelBytes);
    return {
      source,
      bytes: source ? Math.min(whole, source.byteLength ?? Infinity) : 0,
      target: () => [boundTo(gl, numbers[0]!), numbers.slice(0, first)],
      storage: isPart ? undefined : [gl, numbers[0]!, whole],
    };
  };
}

const webgpuReaders: Record<string, Reader> = {
  writeBuffer: (_, [buffer, offset, data, from, count]: [GPUBuffer, number, Data, number?, number?]) => {
    const { source, start, bytes } = slice(data, from, count);
    return { source, start, bytes, target: () => [buffer, [offset]] };
  },
  writeTexture: (_, [to, data, layout, size]: Parameters<GPUQueue['writeTexture']>) =>
    toTexture(data, to, size, layout.offset),
  copyExternalImageToTexture: (_, [{ source }, to, size]: Parameters<GPUQueue['copyExternalImageToTexture']>) =>
    toTexture(source, to, size),
};

const webglReaders: Record<string, Reader> = {
  bufferData: (gl: WebGL, [target, data, , from, count]: [number, Data | number | null, number, number?, number?]) => {
    const sent = typeof data === 'object' && data ? slice(data, from, count) : { bytes: 0 };
    return { ...sent, target: () => [boundTo(gl, target), [0]], storage: [gl, target, sent.bytes || Number(data)] };
  },
  bufferSubData: (gl: WebGL, [target, offset, data, from, count]: [number, number, Data, number?, number?]) => {
    const { source, start, bytes } = slice(data, from, count);
    return { source, start, bytes, target: () => [boundTo(gl, target), [offset]] };
  },
};
for (const name of ['texImage', 'texSubImage', 'compressedTexImage', 'compressedTexSubImage']) {
  for (const axes of ['2D', '3D']) webglReaders[name + axes] = glTexture(name + axes);
}

export function hookUploads(hooks: Hooks, onUpload: (upload: Upload) => void): void {
  const { guard } = hooks;
  const hookAll = (owners: string, readers: Record<string, Reader>): void =>
    hooks.wrap(owners, Object.keys(readers).join(' '), (inner, call) => {
      const read = readers[call]!;
      return function hook(this: never, ...args: unknown[]): unknown {
        const result: unknown = inner.apply(this, args);
        try {
          if (!guard.active) return result;
          const upload = read(this, args as never) as Upload;
          upload.call = call;
          upload.hook = hook;
          onUpload(upload);
        } catch {
          // WebGL takes arguments of any kind, and makes an error of those that would trip us up.
        }
        return result;
      };
    });
  hookAll('GPUQueue', webgpuReaders);
  hookAll(WEBGL_CONTEXTS, webglReaders);
}
