// Follows contexts: their making, loss, errors and extensions, and the canvases beneath them.
import { addExtension, bareContext, GL, type Methods, methodsOf } from '../../webgl/context';
import { INDEXED_BLENDING } from '../../webgl/state-calls';
import { CANVASES, type Hooks, prototypeOf, WEBGL_CONTEXTS } from '../core/hooks';
import type { Controller } from './controller';
import { hookCalls } from './hook-calls';
import { hookData } from './hook-data';
import { hookObjects, hookPrograms } from './hook-objects';
import { Context, contexts } from './objects';
import { unshownCanvases } from './snapshot';

/** By prototype: the browser's own, from before any hook of ours or of the page's. */
const natives = new WeakMap<object, Methods>();
const canvasContexts = new WeakMap<object, Context>();

function hookPrototype(hooks: Hooks, controller: Controller, prototype: object): Methods {
  let methods = natives.get(prototype);
  if (methods) return methods;
  natives.set(prototype, (methods = methodsOf(prototype)));
  hookCalls(hooks, controller, prototype, Object.keys(methods));
  hookObjects(hooks, controller, prototype);
  return methods;
}

/** No query tells whether a target other than the first blends. */
function followBlending(hooks: Hooks, extension: object): void {
  hooks.after(extension, 'enableiOES disableiOES', (self, [, index]: [number, number], _, name) => {
    contexts.get(self)?.blendsByTarget.set(Number(index), name === 'enableiOES');
  });
  hooks.after(WEBGL_CONTEXTS, 'enable disable', (self, [capability]: [number]) => {
    if (capability === GL.BLEND) contexts.get(self)?.blendsByTarget.clear();
  });
}

function hookExtensions(hooks: Hooks, controller: Controller): void {
  hooks.after(WEBGL_CONTEXTS, 'getExtension', (self, [asked]: [string], extension: object | null) => {
    const context = contexts.get(self);
    if (!context || !extension || (contexts.get(extension) && context.gl.extensions.has(asked))) return;
    const name = context.gl
      .getSupportedExtensions()
      ?.find((each) => each.toLowerCase() === String(asked).toLowerCase());
    const prototype = Object.getPrototypeOf(extension) as object;
    const isNew = !natives.has(prototype);
    contexts.set(extension, context);
    addExtension(context.gl, name ?? String(asked), extension, hookPrototype(hooks, controller, prototype));
    if (isNew && name === INDEXED_BLENDING) followBlending(hooks, prototype);
    if (isNew && name === 'OVR_multiview2') hookData(hooks, controller, prototype);
  });
}

function hookErrors(hooks: Hooks): void {
  hooks.around(WEBGL_CONTEXTS, 'getError', (self) => (error: number) => {
    const context = contexts.get(self);
    if (!context) return error;
    context.hasErred ||= error !== GL.NO_ERROR;
    if (error) context.errors.add(error);
    const [oldest = GL.NO_ERROR] = context.errors;
    context.errors.delete(oldest);
    return oldest;
  });
}

function hookCanvases(hooks: Hooks, controller: Controller): void {
  hooks.after(CANVASES, 'getContext', (canvas: EventTarget, _, real: WebGL2RenderingContext | null) => {
    const methods = real && natives.get(Object.getPrototypeOf(real) as object);
    if (!methods || canvasContexts.has(canvas)) return;
    const context = new Context(bareContext(real, methods));
    contexts.set(real, context);
    canvasContexts.set(canvas, context);
    canvas.addEventListener(
      'webglcontextlost',
      hooks.guard.wrap(() => controller.contextLost(context)),
    );
    controller.contextMade(context);
  });
  const resized = hooks.guard.wrap((canvas: object) => controller.canvasEmptied(canvasContexts.get(canvas)));
  hooks.wrapSetter(CANVASES, 'width height', (inner) => {
    return function (this: object, value: unknown): void {
      inner.call(this, value);
      resized(this);
    };
  });
  hooks.after('Element', 'setAttribute', (element: object, [name]: [string]) => {
    if (name === 'width' || name === 'height') resized(element);
  });
  hooks.around('OffscreenCanvas', 'transferToImageBitmap', (canvas: object) => {
    const context = canvasContexts.get(canvas);
    if (context) controller.canvasTaken(context);
  });
}

function followOffscreenCanvases(global: { OffscreenCanvas?: typeof OffscreenCanvas }): void {
  const real = global.OffscreenCanvas;
  if (!real) return;
  global.OffscreenCanvas = real.prototype.constructor = new Proxy(real, {
    construct(_, args, target) {
      const canvas = Reflect.construct(real, args, target) as object;
      unshownCanvases.add(canvas);
      return canvas;
    },
  });
}

export function hookContexts(hooks: Hooks, controller: Controller, global: object): void {
  for (const name of WEBGL_CONTEXTS.split(' ')) {
    const prototype = prototypeOf(name, global);
    if (prototype) hookPrototype(hooks, controller, prototype);
  }
  hookData(hooks, controller, WEBGL_CONTEXTS);
  hookPrograms(hooks, controller);
  hookExtensions(hooks, controller);
  hookErrors(hooks);
  hookCanvases(hooks, controller);
  followOffscreenCanvases(global);
  hooks.wrap(WEBGL_CONTEXTS, 'bindFramebuffer', (inner) => {
    return function (this: unknown): void {
      // eslint-disable-next-line prefer-rest-params -- as in hook-calls.ts
      inner.apply(this, arguments as never);
      controller.drawer = null;
    };
  });
}
