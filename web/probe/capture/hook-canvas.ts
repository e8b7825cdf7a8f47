// Follows canvases: their textures are made readable, and taking one begins a frame.
import { hookAfter, hookMethod } from '../hooks';
import { copyValue } from '../copy-value';
import type { Controller } from './controller';
import { remember } from './hook-creation';
import { resources } from './objects';

/** As the page gave them. */
const configurations = new WeakMap<GPUCanvasContext, GPUCanvasConfiguration & { usage: number }>();

function textureTaken(controller: Controller, context: GPUCanvasContext, texture: GPUTexture): void {
  const configuration = configurations.get(context);
  if (configuration && controller.isDestroyed(configuration.device)) return;
  controller.textureTaken(context, texture);
  if (!configuration || resources.get(texture)) return;
  const { device, usage, format, viewFormats, alphaMode = 'opaque', colorSpace = 'srgb', toneMapping } = configuration;
  resources.setUnlisted(texture, { device, usage, destroyed: false, canvas: true });
  const size = [texture.width, texture.height, 1];
  const descriptor = { size, format, usage, viewFormats, canvas: { alphaMode, colorSpace, toneMapping } };
  remember(controller, { name: 'getCurrentTexture', self: device, args: [descriptor], result: texture });
}

export function hookCanvas(controller: Controller): void {
  for (const owner of ['HTMLCanvasElement', 'OffscreenCanvas']) {
    hookAfter(owner, 'getContext', (_canvas, [kind], context) => {
      if (kind === 'webgpu' && context) controller.canvasFound();
    });
  }
  hookMethod('GPUCanvasContext', 'configure', (inner) => {
    return function (this: GPUCanvasContext, ...args: unknown[]): void {
      const asked = copyValue({ dictionary: 'GPUCanvasConfiguration' }, args[0]) as GPUCanvasConfiguration | undefined;
      if (!asked) return void inner.apply(this, args);
      const usage = asked.usage ?? GPUTextureUsage.RENDER_ATTACHMENT;
      inner.call(this, { ...asked, usage: usage && usage | GPUTextureUsage.COPY_SRC });
      configurations.set(this, { ...asked, usage });
    };
  });
  hookAfter(
    'GPUCanvasContext',
    'getConfiguration',
    (context: GPUCanvasContext, _, shown: { usage?: number } | null) => {
      if (shown) shown.usage = configurations.get(context)?.usage ?? shown.usage;
    },
  );
  hookAfter('GPUCanvasContext', 'getCurrentTexture', (context: GPUCanvasContext, _, texture: GPUTexture) => {
    textureTaken(controller, context, texture);
  });
}
