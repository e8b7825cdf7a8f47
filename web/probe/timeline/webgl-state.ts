// Asks a WebGL context what is bound. The page's own process knows all of this, so nothing waits for the GPU's.
import { beneathHooks, type Method } from '../core/hooks';

export type WebGL = WebGL2RenderingContext;

export const DRAWS = 'drawArrays drawElements drawRangeElements drawArraysInstanced drawElementsInstanced';
/** The extensions whose methods draw, and those methods. */
export const EXTENSION_DRAWS =
  'drawArraysInstancedANGLE drawElementsInstancedANGLE multiDrawArraysWEBGL multiDrawElementsWEBGL multiDrawArraysInstancedWEBGL multiDrawElementsInstancedWEBGL';

/** Calls a method past our own hooks. */
export function ask(gl: object, name: string, ...args: unknown[]): unknown {
  return beneathHooks((gl as Record<string, Method>)[name])?.apply(gl, args);
}

export const isWebGL2 = (gl: WebGL): boolean => 'beginQuery' in gl;

const CUBE_MAP_BINDING = 0x8514;
/** From each target to the name of what is bound to it. */
const bindings: Record<number, number> = {
  0x8892: 0x8894,
  0x8893: 0x8895,
  0x0de1: 0x8069,
  0x8513: CUBE_MAP_BINDING,
  0x8d41: 0x8ca7,
  ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((face) => [0x8515 + face, CUBE_MAP_BINDING])),
};
const webgl2Bindings: Record<number, number> = {
  0x8a11: 0x8a28,
  0x88eb: 0x88ed,
  0x88ec: 0x88ef,
  0x8c8e: 0x8c8f,
  0x8f36: 0x8f36,
  0x8f37: 0x8f37,
  0x806f: 0x806a,
  0x8c1a: 0x8c1d,
};

/** Asks nothing about a target that the context lacks, since that would leave an error for the page to find. */
export function boundTo(gl: WebGL, target: number): object | undefined {
  const name = bindings[target] ?? (isWebGL2(gl) ? webgl2Bindings[target] : undefined);
  return name ? ((ask(gl, 'getParameter', name) as object | null) ?? undefined) : undefined;
}
