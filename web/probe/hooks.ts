// Replaces methods and getters on prototypes, in a way that a page does not notice and that can be undone.

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- hooks stand in for methods of every signature
export type Method = (this: any, ...args: any[]) => any;
export type Unhook = () => void;

let hookedRealm: object = globalThis;

/** Makes the hooks that `install` sets apply to another global, such as a frame's of the same origin. */
export function inRealm(global: object, install: () => void): void {
  hookedRealm = global;
  try {
    install();
  } finally {
    hookedRealm = globalThis;
  }
}

/** The prototype of a global interface, or undefined where this browser or realm lacks it. */
export function prototypeOf(interfaceName: string): object | undefined {
  return (hookedRealm as Record<string, { prototype: object } | undefined>)[interfaceName]?.prototype;
}

function replace(interfaceName: string, name: string, slot: 'value' | 'get', wrap: (inner: Method) => Method): Unhook {
  const prototype = prototypeOf(interfaceName);
  const descriptor = prototype && Object.getOwnPropertyDescriptor(prototype, name);
  const inner = (descriptor as Record<string, unknown> | undefined)?.[slot] as Method | undefined;
  if (!prototype || typeof inner !== 'function') return () => undefined;
  const outer = wrap(inner);
  Object.defineProperties(outer, { name: { value: inner.name }, length: { value: inner.length } });
  Object.defineProperty(prototype, name, { ...descriptor, [slot]: outer });
  return () => {
    // Where someone has wrapped ours since, taking it out would take theirs too.
    const current = Object.getOwnPropertyDescriptor(prototype, name) as Record<string, unknown> | undefined;
    if (current?.[slot] === outer) Object.defineProperty(prototype, name, { ...current, [slot]: inner });
  };
}

/** Wraps a method. Does nothing where the browser lacks it. */
export function hookMethod(interfaceName: string, name: string, wrap: (inner: Method) => Method): Unhook {
  return replace(interfaceName, name, 'value', wrap);
}

export function hookGetter(interfaceName: string, name: string, wrap: (inner: Method) => Method): Unhook {
  return replace(interfaceName, name, 'get', wrap);
}

/** Watches a method's calls that return without throwing. */
export function hookAfter<Self, Result>(
  interfaceName: string,
  name: string,
  watch: (self: Self, args: unknown[], result: Result) => void,
): Unhook {
  return hookMethod(interfaceName, name, (inner) => {
    return function (this: Self, ...args: unknown[]): Result {
      const result = inner.apply(this, args) as Result;
      watch(this, args, result);
      return result;
    };
  });
}
