// Keeps track of each texture's levels, which WebGL will not tell, and turns uploads into calls that need no page.
// Asking whether a call failed would make the page wait for the GPU, so the usual causes are looked for here.
import { findFormat, GL, type Gl, type GlCall, texelBytes, viewFor } from '../../webgl/context';
import { readBuffer } from '../../webgl/read-image';
import { range } from '../../webgl/state-calls';
import { contentsOfPart } from './describe';
import { boundTo, isFace, type Known, type Level } from './objects';
import { bytesOf, type DataCall, elementBytes, type Follow, unpackedLength } from './uploaded-bytes';

const mostSizes = new WeakMap<Gl, number>();

function setLevel(gl: Gl, state: Known, level: Omit<Level, 'format'> & Partial<Level>): true | undefined {
  const { target, format, width, height, depth } = level;
  if (!mostSizes.has(gl)) mostSizes.set(gl, gl.getParameter(GL.MAX_TEXTURE_SIZE) as number);
  const fits = Math.min(width, height, depth, level.level) >= 0 && Math.max(width, height) <= (mostSizes.get(gl) ?? 0);
  if (!format || !fits || (isFace(target) && width !== height)) return undefined;
  state.target = isFace(target) ? GL.TEXTURE_CUBE_MAP : target;
  state.levels ??= new Map();
  state.levels.set(`${level.level} ${target}`, { ...level, format });
  for (const key of state.uploads?.keys() ?? [])
    if (key.startsWith(`${level.level} ${target} `)) state.uploads?.delete(key);
  return true;
}

const facesOf = (target: number): number[] =>
  target === GL.TEXTURE_CUBE_MAP ? range(6).map((face) => GL.TEXTURE_CUBE_MAP_POSITIVE_X + face) : [target];

function smaller(base: Omit<Level, 'format'>, times: number): Omit<Level, 'format'> {
  const half = (size: number): number => Math.max(1, size >> times);
  const depth = base.target === GL.TEXTURE_3D ? half(base.depth) : base.depth;
  return { ...base, level: base.level + times, width: half(base.width), height: half(base.height), depth };
}

const levelCount = ({ target, width, height, depth }: Omit<Level, 'format'>): number =>
  32 - Math.clz32(Math.max(width, height, target === GL.TEXTURE_3D ? depth : 1));

export function storage({ gl, name, args, state }: DataCall): true | undefined {
  const [target = 0, count = 0, code = 0, width = 0, height = 0, depth = 1] = args.map(Number);
  const [base, format] = [{ target, level: 0, width, height, depth }, findFormat(code)];
  if (state.storage || !format?.sized || Math.min(count, width, height, depth) < 1 || count > levelCount(base))
    return undefined;
  [state.levels, state.uploads] = [undefined, undefined];
  for (const face of facesOf(target))
    for (const level of range(count))
      if (!setLevel(gl, state, { ...smaller({ ...base, target: face }, level), format })) return undefined;
  state.storage = [name, ...args.map(Number)];
  return true;
}

export function renderbuffer({ gl, name, args, state }: DataCall): true | undefined {
  const [code = 0, width = 0, height = 0] = args.slice(name.endsWith('Storage') ? 1 : 2).map(Number);
  const level = { target: GL.RENDERBUFFER, level: 0, format: findFormat(code), width, height, depth: 1 };
  if (!setLevel(gl, state, level)) return undefined;
  state.storage = [name, ...args.map(Number)];
  state.samples = name.endsWith('Storage') || Number(args[1]) === 0 ? 1 : Math.max(2, Number(args[1]));
  return true;
}

export function copied({ gl, args, state }: DataCall): true | undefined {
  const [target = 0, level = 0, code = 0, , , width = 0, height = 0] = args.map(Number);
  return state.storage
    ? undefined
    : setLevel(gl, state, { target, level, format: findFormat(code), width, height, depth: 1 });
}

export function mipmaps({ gl, args, state }: DataCall): true | undefined {
  const levels = [...(state.levels?.values() ?? [])];
  const bases = levels.filter(({ level }) => level === Math.min(...levels.map((each) => each.level)));
  const isPowerOfTwo = (size: number): boolean => (size & (size - 1)) === 0;
  const [base] = bases;
  if (!base || base.format.blockWidth > 1 || bases.length !== facesOf(Number(args[0])).length) return undefined;
  if (gl.version === 1 && !(isPowerOfTwo(base.width) && isPowerOfTwo(base.height) && !base.format.srgb))
    return undefined;
  for (const each of state.storage ? [] : bases)
    for (const times of range(levelCount(each)).slice(1))
      setLevel(gl, state, { ...smaller(each, times), generated: true });
  return true;
}

function sizeOfSource(source: unknown): [number, number] {
  const sizes = source as Record<string, number | undefined>;
  // A drawing takes the size that its element has.
  const isDrawing = /\.svg\b|^data:image\/svg/.test(String((source as HTMLImageElement).currentSrc));
  const side = (name: string): number =>
    sizes[`video${name}`] ??
    sizes[`display${name}`] ??
    ((!isDrawing && sizes[`natural${name}`]) || sizes[name.toLowerCase()]) ??
    0;
  return [side('Width'), side('Height')];
}

/** The arguments of the form that names a size, with the pixels last. */
function longForm({ name, args }: DataCall): { numbers: number[]; pixels: unknown; offset: unknown } {
  const count = { texImage2D: 8, texImage3D: 9, texSubImage2D: 8, texSubImage3D: 10 }[name] ?? 0;
  if (args.length > count)
    return { numbers: args.slice(0, count).map(Number), pixels: args[count], offset: args[count + 1] };
  const [pixels, numbers] = [args.at(-1), args.slice(0, -1).map(Number)];
  numbers.splice(-2, 0, ...sizeOfSource(pixels), ...(name === 'texImage2D' ? [0] : []));
  return { numbers, pixels, offset: 0 };
}

export const upload: Follow = (call) => {
  const { gl, name, state, object } = call;
  const { numbers, pixels, offset } = longForm(call);
  const [layered, defines] = [name.endsWith('3D'), name.startsWith('texImage')];
  const [target = 0, level = 0] = numbers;
  const [format = 0, type = 0] = numbers.slice(-2);
  const dimensions = layered ? 3 : 2;
  const size = numbers.slice(defines ? 3 : 2 + dimensions).slice(0, dimensions);
  const [width = 0, height = 0, depth = 1] = size;
  const bytes = ArrayBuffer.isView(pixels) ? bytesOf(gl, pixels, offset) : undefined;
  if (bytes && bytes.length < width * height * depth * texelBytes(format, type)) return undefined;
  if (bytes && elementBytes(pixels) !== viewFor(type).BYTES_PER_ELEMENT) return undefined;
  if (defines) {
    const made = findFormat(numbers[2] ?? 0, type);
    const allowed =
      made?.format === format && !state.storage && (gl.version === 2 || !made.sized || made.code === format);
    if (!allowed || !setLevel(gl, state, { target, level, format: made, width, height, depth })) return undefined;
  }
  return () => {
    if (bytes) return [[name, ...numbers, bytes.slice(0, unpackedLength(gl, size, format, type, layered))]];
    if (typeof pixels !== 'object' || pixels === null)
      return [[name, ...numbers, pixels === undefined ? null : pixels]];
    // The browser has decoded, converted and flipped the picture, so it is taken from where it went.
    const origin = defines ? [0, 0, 0] : [...numbers.slice(2, 2 + dimensions), 0];
    const contents = contentsOfPart(object, `${level} ${target}`, origin, [width, height, depth]);
    return defines ? [[name, ...numbers, null], ...contents] : contents;
  };
};

export const compressed: Follow = ({ gl, name, args, state }) => {
  const [layered, defines] = [name.endsWith('3D'), !name.includes('Sub')];
  const count = defines ? (layered ? 7 : 6) : layered ? 9 : 7;
  const [numbers, [data, offset, length]] = [args.slice(0, count).map(Number), args.slice(count)];
  const [target = 0, level = 0, code = 0, width = 0, height = 0, depth = 1] = numbers;
  const source = ArrayBuffer.isView(data) ? undefined : boundTo(gl, GL.PIXEL_UNPACK_BUFFER);
  const read = (buffer: object): Uint8Array =>
    state.context.quietly(() => readBuffer(gl, buffer, Number(data), Number(offset)));
  const kept: GlCall = [name, ...numbers, source ? read(source) : bytesOf(gl, data, offset, length).slice()];
  const made = { target, level, format: findFormat(code), width, height, depth: layered ? depth : 1 };
  if (defines && (state.storage || !setLevel(gl, state, made))) return undefined;
  const key = `${level} ${target} ${defines ? '' : numbers.join()}`;
  state.uploads ??= new Map();
  state.uploads.delete(key);
  state.uploads.set(key, kept);
  return () => [source ? [name, ...numbers, Number(data), Number(offset)] : kept];
};
