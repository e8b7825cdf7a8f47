// What every injected probe tells record::Visit: where it is, when GPU work begins, and when the page wants to leave.
import { hookAfter, hookMethod, prototypeOf, type Owner } from './hooks';

/** Mirrors record::Visit::Plan. */
export interface VisitSettings {
  /** Whose work is wanted. */
  webgpu: boolean;
  webgl: boolean;
  /** Keep a page that has begun that work from leaving, so that nothing of the next page is taken for it. */
  holds: boolean;
  hiddenWgslFeatures: string[];
}

type Tell = (what: string, fields?: object) => void;

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

const WEBGL_DRAWS = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
/** Any other, such as mailto:, opens a program and leaves the page where it is. */
const PAGE_SCHEMES = /^(https?|about|blob|file):/;

/** These methods are hot, so the hooks go again after the first call. */
function onFirstCall(methods: [Owner, string][], action: () => void): void {
  let called = false;
  const unhooks = methods.map(([owner, name]) =>
    hookAfter(owner, name, () => {
      if (called) return;
      called = true;
      for (const unhook of unhooks) unhook();
      action();
    }),
  );
}

/** Gives the function that starts to listen. It is called late, so that the page's own router has spoken first. */
function leavingWatcher(onLeaving: (to: string, event: Event) => void): () => void {
  const { navigation } = globalThis as unknown as { navigation?: EventTarget };
  const routed = new WeakSet<Event>();
  hookAfter('NavigateEvent', 'intercept', (event: Event) => routed.add(event));
  const listener = (event: Event): void => {
    const { destination, downloadRequest } = event as NavigateEvent;
    const stays = destination.sameDocument || downloadRequest !== null || routed.has(event) || event.defaultPrevented;
    if (!stays && PAGE_SCHEMES.test(destination.url)) onLeaving(destination.url, event);
  };
  return () => navigation?.addEventListener('navigate', listener);
}

function watchDestroyedDevices(tell: Tell): void {
  let deadQueues: WeakSet<GPUQueue> | undefined;
  hookAfter('GPUDevice', 'destroy', (device: GPUDevice) => {
    if (!deadQueues)
      hookAfter('GPUQueue', 'submit', (queue: GPUQueue) => deadQueues?.delete(queue) && tell('destroyed-device'));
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
  const { __framescopeSend: send } = globalThis as { __framescopeSend?: (text: string) => void };
  if (!send || '__framescopeWatchLeaving' in globalThis) return;
  const tell: Tell = (what, fields) => send(JSON.stringify({ visit: what, url: location.href, ...fields }));
  const top = 'document' in globalThis && window.top === window;
  tell('hello', { top, origin: location.origin, secure: isSecureContext });
  hideWgslFeatures(settings.hiddenWgslFeatures);

  const watchLeaving = leavingWatcher((to, event) => {
    // One that is not held may yet turn out to be a download. If it does happen, the browser tells.
    if (!settings.holds || !event.cancelable) return;
    event.preventDefault();
    beforeLeaving();
    tell('leaving', { to });
  });
  Object.defineProperty(globalThis, '__framescopeWatchLeaving', { value: watchLeaving });

  const began = (api: 'webgpu' | 'webgl') => (): void => {
    tell(api);
    if (settings[api]) watchLeaving();
  };
  onFirstCall([['GPUQueue', 'submit']], began('webgpu'));
  const contexts = ['WebGLRenderingContext', 'WebGL2RenderingContext'];
  onFirstCall(
    contexts.flatMap((owner) => WEBGL_DRAWS.map((name): [Owner, string] => [owner, name])),
    began('webgl'),
  );
  watchDestroyedDevices(tell);
  hookMethod('GPU', 'requestAdapter', (inner) => {
    return async function (this: GPU, ...args: unknown[]): Promise<unknown> {
      const adapter = (await inner.apply(this, args)) as GPUAdapter | null;
      tell(adapter ? 'adapter' : 'no-adapter', { fallback: adapter?.info.isFallbackAdapter === true });
      return adapter;
    };
  });
}
