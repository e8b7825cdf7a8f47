// Notes where in the page's JavaScript a call was made. record/page_scripts.cpp adds the source text.
import type { Method } from './hooks';

/** Function, script address, line and column. */
type Level = [string, string, number, number];

/** V8's description of one level of a stack. */
interface CallSite {
  getFunctionName(): string | null;
  getScriptNameOrSourceURL(): string | null | undefined;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
}

interface V8Error {
  stackTraceLimit?: number;
  prepareStackTrace?: (error: object, sites: CallSite[]) => unknown;
  captureStackTrace(holder: object, above: Method): void;
}

/** Engines nest deeply, and the page's own code is at the bottom. */
const DEPTH = 32;
const v8 = Error as unknown as V8Error;

function levelsOf(_: object, sites: CallSite[]): Level[] {
  return sites.flatMap((site): Level[] => {
    const line = site.getLineNumber();
    // Built-in functions, such as forEach, have no line.
    if (!line) return [];
    return [[site.getFunctionName() ?? '', site.getScriptNameOrSourceURL() ?? '', line, site.getColumnNumber() ?? 1]];
  });
}

/** Sets one of V8's members of Error for the length of the work, so that the page never sees it. */
function withSetting<Value>(name: keyof V8Error, value: unknown, work: () => Value): Value {
  const before = Object.getOwnPropertyDescriptor(Error, name);
  Reflect.set(Error, name, value);
  try {
    return work();
  } finally {
    if (before) Reflect.defineProperty(Error, name, before);
    else Reflect.deleteProperty(Error, name);
  }
}

/** A stack that has been taken but not read, which is the larger part of the cost. It keeps its callers alive. */
export interface HeldStack {
  stack?: unknown;
}

export function holdStackAbove(hook: Method, depth = DEPTH): HeldStack {
  const held = {};
  withSetting('stackTraceLimit', depth, () => v8.captureStackTrace(held, hook));
  return held;
}

/** Empty where the page has frozen Error. */
export function levelsIn(held: HeldStack): Level[] {
  const levels = withSetting('prepareStackTrace', levelsOf, () => held.stack);
  return Array.isArray(levels) ? (levels as Level[]) : [];
}

export const isProbes = ([, url]: Level): boolean => url === 'framescope-probe.js';

/** As JSON, so that equal stacks are equal strings. */
export const textOfStack = (held: HeldStack): string =>
  JSON.stringify(levelsIn(held).filter((level) => !isProbes(level)));

export const stackAbove = (hook: Method, depth = DEPTH): string => textOfStack(holdStackAbove(hook, depth));
