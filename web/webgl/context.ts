// A WebGL context of either version, under WebGL 2's names and beneath all hooks. The probe and the player share it.
import schema from 'generated:webgl';
import type { Format } from '../../api/webgl/schema';

type Callable = (...args: unknown[]) => unknown;
export type Methods = Record<string, Callable>;

export interface Gl extends WebGL2RenderingContext {
  version: 1 | 2;
  /** Those that are enabled, by their proper names. */
  extensions: Set<string>;
  /** The context itself, for its attributes. */
  real: WebGL2RenderingContext;
}

/** A method's name in a capture, and its arguments. */
export type GlCall = [name: string, ...args: unknown[]];

/** The constants. They are the same in both versions. */
export const GL = globalThis.WebGL2RenderingContext;

const storedNames = new Map(schema.methods.map(({ name, stored }) => [name, stored]));

export function methodsOf(prototype: object): Methods {
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const methods = members.filter(([name, { value }]) => typeof value === 'function' && name !== 'constructor');
  return Object.fromEntries(methods.map(([name, { value }]) => [name, value as Callable]));
}

function addMethods(gl: object, owner: object, methods: Methods): void {
  for (const [name, method] of Object.entries(methods))
    (gl as Methods)[storedNames.get(name) ?? name] = method.bind(owner);
}

export function bareContext(real: WebGL2RenderingContext, methods: Methods): Gl {
  const gl = { version: 'beginQuery' in methods ? 2 : 1, extensions: new Set(), real };
  addMethods(gl, real, methods);
  return gl as Gl;
}

export function addExtension(gl: Gl, name: string, extension: object, methods: Methods): void {
  gl.extensions.add(name);
  addMethods(gl, extension, methods);
}

/** Only for a context of our own. Gives whether the browser has it. */
export function enableExtension(gl: Gl, name: string): boolean {
  const extension = gl.getExtension(name) as object | null;
  if (extension) addExtension(gl, name, extension, methodsOf(Object.getPrototypeOf(extension) as object));
  return extension !== null;
}

export function play(gl: Gl, calls: GlCall[]): void {
  for (const [name, ...args] of calls) (gl as unknown as Methods)[name]?.(...args);
}

/** Takes all that are waiting. A context keeps one of each kind. */
export function takeErrors(gl: Gl): number[] {
  const errors: number[] = [];
  for (let error; errors.length < 8 && (error = gl.getError());) errors.push(error);
  return errors;
}

const ERRORS = ['INVALID_ENUM', 'INVALID_VALUE', 'INVALID_OPERATION', 'OUT_OF_MEMORY', 'INVALID_FRAMEBUFFER_OPERATION'];

export const errorName = (error: number): string =>
  ERRORS.find((name) => GL[name as 'INVALID_ENUM'] === error) ?? 'CONTEXT_LOST_WEBGL';

const formats = new Map(schema.formats.map((each) => [each.sized ? each.code : `${each.code} ${each.type}`, each]));

export const findFormat = (code: number, type: number = GL.UNSIGNED_BYTE): Format | undefined =>
  formats.get(code) ?? formats.get(`${code} ${type}`);

export const isLayered = (target: number): boolean => target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY;

/** From each target to the name of what is bound to it. */
export function textureBindings(gl: Gl): [number, number][] {
  const all: [number, number][] = [
    [GL.TEXTURE_2D, GL.TEXTURE_BINDING_2D],
    [GL.TEXTURE_CUBE_MAP, GL.TEXTURE_BINDING_CUBE_MAP],
    [GL.TEXTURE_3D, GL.TEXTURE_BINDING_3D],
    [GL.TEXTURE_2D_ARRAY, GL.TEXTURE_BINDING_2D_ARRAY],
  ];
  return all.slice(0, 2 * gl.version);
}

/** The bytes of one texel in an upload or a read. */
export function texelBytes(format: number, type: number): number {
  const view = viewFor(type);
  if (type === GL.FLOAT_32_UNSIGNED_INT_24_8_REV) return 8;
  const isPacked = type > GL.HALF_FLOAT && type !== HALF_FLOAT_OES;
  const channels: number[][] = [
    [GL.RG, GL.RG_INTEGER, GL.LUMINANCE_ALPHA],
    [GL.RGB, GL.RGB_INTEGER, GL.SRGB],
    [GL.RGBA, GL.RGBA_INTEGER, SRGB_ALPHA_EXT],
  ];
  return view.BYTES_PER_ELEMENT * (isPacked ? 1 : channels.findIndex((each) => each.includes(format)) + 2);
}

export const [HALF_FLOAT_OES, SRGB_ALPHA_EXT] = [0x8d61, 0x8c42];

interface ViewType {
  new (buffer: ArrayBufferLike): ArrayBufferView;
  BYTES_PER_ELEMENT: number;
}

/** The one kind of array that WebGL takes with a type. */
export function viewFor(type: number): ViewType {
  switch (type) {
    case GL.BYTE:
      return Int8Array;
    case GL.UNSIGNED_BYTE:
      return Uint8Array;
    case GL.SHORT:
      return Int16Array;
    case GL.INT:
      return Int32Array;
    case GL.FLOAT:
      return Float32Array;
    case GL.UNSIGNED_SHORT:
    case GL.HALF_FLOAT:
    case HALF_FLOAT_OES:
    case GL.UNSIGNED_SHORT_4_4_4_4:
    case GL.UNSIGNED_SHORT_5_5_5_1:
    case GL.UNSIGNED_SHORT_5_6_5:
      return Uint16Array;
    default:
      return Uint32Array;
  }
}
