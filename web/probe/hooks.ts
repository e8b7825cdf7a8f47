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

/** An interface's name, or the very object that has the method: a global, or a prototype with no name. */
export type Owner = string | object;

/** Registered, so that the probes of separate bundles know each other's hooks. */
const LINK = Symbol.for('framescope.hook');
type Hook = Method & { [LINK]?: { inner: Hook; retired: boolean } };

/** The method beneath the hooks of every framescope probe. */
export function beneathHooks(method: Hook | undefined): Method | undefined {
  return method?.[LINK] ? beneathHooks(method[LINK].inner) : method;
}

function beneathRetired(method: Hook): Method {
  return method[LINK]?.retired ? beneathRetired(method[LINK].inner) : method;
}

function replace(owner: Owner, name: string, slot: 'value' | 'get', wrap: (inner: Method) => Method): Unhook {
  const holder = typeof owner === 'string' ? prototypeOf(owner) : owner;
  const installed = (): unknown =>
    (holder && (Object.getOwnPropertyDescriptor(holder, name) as Record<string, unknown> | undefined))?.[slot];
  const inner = installed() as Method | undefined;
  if (!holder || typeof inner !== 'function') return () => undefined;
  const outer = wrap(inner);
  const link = { inner, retired: false };
  Object.defineProperties(outer, {
    name: { value: inner.name },
    length: { value: inner.length },
    [LINK]: { value: link },
  });
  Object.defineProperty(holder, name, { [slot]: outer });
  return () => {
    link.retired = true;
    // Where someone has wrapped ours since, taking it out would take theirs too.
    if (installed() === outer) Object.defineProperty(holder, name, { [slot]: beneathRetired(outer) });
  };
}

/** Wraps a method. Does nothing where the browser lacks it. */
export function hookMethod(owner: Owner, name: string, wrap: (inner: Method) => Method): Unhook {
  return replace(owner, name, 'value', wrap);
}

export function hookGetter(owner: Owner, name: string, wrap: (inner: Method) => Method): Unhook {
  return replace(owner, name, 'get', wrap);
}

/** Watches a method's calls that return without throwing. */
export function hookAfter<Self, Result>(
  owner: Owner,
  name: string,
  watch: (self: Self, args: unknown[], result: Result) => void,
): Unhook {
  return hookMethod(owner, name, (inner) => {
    return function (this: Self, ...args: unknown[]): Result {
      const result = inner.apply(this, args) as Result;
      watch(this, args, result);
      return result;
    };
  });
}

/**
 * The same function, which V8 cannot inline. It inlines only so much into a page's loop, and a hook that is left out
 * reaches the browser by a way that takes twice as long. So all that a hot hook does seldom goes through this.
 */
export const outOfLine = <Work extends Method>(work: Work): Work => new Proxy(work, {});
