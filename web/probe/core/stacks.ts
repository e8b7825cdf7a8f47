// Notes where in the page's JavaScript a call was made. record/stacks.cpp adds the source text.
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

/** The stack above `hook`, as JSON, so that equal stacks are equal strings. */
export function stackAbove(hook: Method): string {
  const { stackTraceLimit, prepareStackTrace } = v8;
  const holder: { stack?: unknown } = {};
  try {
    Object.assign(v8, { stackTraceLimit: DEPTH, prepareStackTrace: levelsOf });
    v8.captureStackTrace(holder, hook);
    return JSON.stringify(holder.stack);
  } catch {
    // The page has frozen Error.
    return '[]';
  } finally {
    Reflect.set(v8, 'stackTraceLimit', stackTraceLimit);
    if (prepareStackTrace) Reflect.set(v8, 'prepareStackTrace', prepareStackTrace);
    else Reflect.deleteProperty(v8, 'prepareStackTrace');
  }
}
