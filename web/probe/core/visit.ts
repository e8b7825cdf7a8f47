// What every injected probe tells record::Visit: where it is, when GPU work begins, and when the page wants to leave.
import { Guard } from './guard';
import { Hooks, outOfLine, prototypeOf, WEBGL_CONTEXTS } from './hooks';

/** Mirrors record::Visit::Plan. */
export interface VisitSettings {
  /** Whose work is wanted. */
  webgpu: boolean;
  webgl: boolean;
  /** Keep a page that has begun that work from leaving, so that nothing of the next page is taken for it. */
  holds: boolean;
  hiddenWgslFeatures: string[];
  /** Whether there are steps to take before frames count. */
  hasSteps: boolean;
}

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

export const WEBGL_DRAWS = 'clear drawArrays drawElements drawArraysInstanced drawElementsInstanced';
/** Any other, such as mailto:, opens a program and leaves the page where it is. */
const PAGE_SCHEMES = /^(https?|about|blob|file):/;

/** Frames do not count until the steps of --click, --eval and --wait-for have been taken. */
export const steps = { pending: false, onDone: new Set<() => void>() };

function awaitSteps(guard: Guard): void {
  steps.pending = true;
  const done = (): void => {
    if (!steps.pending) return;
    steps.pending = false;
    for (const listener of steps.onDone) listener();
  };
  Object.defineProperty(globalThis, '__framescopeSteps', { value: Object.assign(steps, { done: guard.wrap(done) }) });
}

/** The program's end of the line, if it injected this script. */
export const { __framescopeSend: sendText } = globalThis as { __framescopeSend?: (text: string) => void };

/** Sends the program a message, with the address that it comes from. */
export const post = (message: object): void => sendText?.(JSON.stringify({ ...message, url: location.href }));
const tell = (what: string, fields?: object): void => post({ visit: what, ...fields });

/** The program then ends with an error, since whatever it went on to record could lack something. */
export function tellFault(fault: unknown, during?: string): void {
  tell('fault', { message: `${String(fault)}${during ? `, during ${during}` : ''}` });
}

/** Hooks that can be taken out apart from all others. */
export const newHooks = (): Hooks => new Hooks(new Guard(tellFault));

/** These methods are hot, and return nothing. A hook that another has since wrapped cannot go, so it must cost little. */
function onFirstCall(owners: string, names: string, action: () => void): void {
  const hooks = newHooks();
  const { guard } = hooks;
  const first = outOfLine(guard, () => {
    hooks.dispose();
    action();
  });
  hooks.wrap(owners, names, (inner) => {
    return function (this: unknown): void {
      // eslint-disable-next-line prefer-rest-params -- rest parameters would be an array for each call
      inner.apply(this, arguments as never);
      if (guard.active) first();
    };
  });
}

/** Gives the function that starts to listen. It is called late, so that the page's own router has spoken first. */
function leavingWatcher(hooks: Hooks, onLeaving: (to: string, event: Event) => void): () => void {
  const { navigation } = globalThis as unknown as { navigation?: EventTarget };
  const routed = new WeakSet<Event>();
  hooks.after('NavigateEvent', 'intercept', (event: Event) => routed.add(event));
  const listener = hooks.guard.wrap((event: Event): void => {
    const { destination, downloadRequest } = event as NavigateEvent;
    const stays = destination.sameDocument || downloadRequest !== null || routed.has(event) || event.defaultPrevented;
    if (!stays && PAGE_SCHEMES.test(destination.url)) onLeaving(destination.url, event);
  });
  return () => navigation?.addEventListener('navigate', listener);
}

function watchDestroyedDevices(hooks: Hooks): void {
  let deadQueues: WeakSet<GPUQueue> | undefined;
  hooks.after('GPUDevice', 'destroy', (device: GPUDevice) => {
    if (!deadQueues)
      hooks.after('GPUQueue', 'submit', (queue: GPUQueue) => deadQueues?.delete(queue) && tell('destroyed-device'));
    (deadQueues ??= new WeakSet()).add(device.queue);
  });
}

function hideWgslFeatures(hidden: string[]): void {
  const prototype = prototypeOf('WGSLLanguageFeatures');
  if (!prototype || hidden.length === 0) return;
  const shown = new Set([...navigator.gpu.wgslLanguageFeatures].filter((name) => !hidden.includes(name)));
  for (const name of ['has', 'keys', 'values', 'entries', 'forEach', Symbol.iterator] as const) {
    Object.defineProperty(prototype, name, { value: shown[name].bind(shown) });
  }
  Object.defineProperty(prototype, 'size', { get: () => shown.size });
}

/** Call it before any other hook is set. `beforeLeaving` runs just before the program hears that the page was kept from leaving. */
export function watchVisit(settings: VisitSettings, beforeLeaving: () => void): void {
  if (!sendText || '__framescopeWatchLeaving' in globalThis) return;
  const hooks = newHooks();
  const top = 'document' in globalThis && window.top === window;
  if (settings.hasSteps) awaitSteps(hooks.guard);
  tell('hello', { top, origin: location.origin, secure: isSecureContext });
  hideWgslFeatures(settings.hiddenWgslFeatures);

  const watchLeaving = leavingWatcher(hooks, (to, event) => {
    // One that is not held may yet turn out to be a download. If it does happen, the browser tells.
    if (!settings.holds || steps.pending || !event.cancelable) return;
    event.preventDefault();
    beforeLeaving();
    tell('leaving', { to });
  });
  Object.defineProperty(globalThis, '__framescopeWatchLeaving', { value: watchLeaving });

  const began = (api: 'webgpu' | 'webgl') => (): void => {
    tell(api);
    if (settings[api]) watchLeaving();
  };
  onFirstCall('GPUQueue', 'submit', began('webgpu'));
  onFirstCall(WEBGL_CONTEXTS, WEBGL_DRAWS, began('webgl'));
  watchDestroyedDevices(hooks);
  hooks.afterResolving('GPU', 'requestAdapter', (adapter: GPUAdapter | null) => {
    tell(adapter ? 'adapter' : 'no-adapter', { fallback: adapter?.info.isFallbackAdapter === true });
  });
}
