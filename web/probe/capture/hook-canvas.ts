// Follows canvases: their textures are made readable, and taking one begins a frame.
import { CANVASES, type Hooks } from '../core/hooks';
import { copyArguments, methodNamed } from './arguments';
import type { Controller } from './controller';
import { remember } from './hook-creation';
import { resources } from './objects';

/** As the page gave them. */
const configurations = new WeakMap<GPUCanvasContext, GPUCanvasConfiguration & { usage: number }>();

function textureTaken(controller: Controller, context: GPUCanvasContext, texture: GPUTexture): void {
  const configuration = configurations.get(context);
  if (configuration && resources.destroyedDevices.has(configuration.device)) return;
  controller.textureTaken(context, texture);
  if (!configuration || resources.get(texture)) return;
  const { device, usage, format, viewFormats, alphaMode = 'opaque', colorSpace = 'srgb', toneMapping } = configuration;
  resources.setUnlisted(texture, { device, usage, canvas: true });
  const size = [texture.width, texture.height, 1];
  const descriptor = { size, format, usage, viewFormats, canvas: { alphaMode, colorSpace, toneMapping } };
  remember(controller, { name: 'getCurrentTexture', self: device, args: [descriptor], result: texture });
}

export function hookCanvas(hooks: Hooks, controller: Controller): void {
  const owner = 'GPUCanvasContext';
  hooks.after(CANVASES, 'getContext', (canvas: object, [kind], context: unknown) => {
    if (kind === 'webgpu' && context) controller.canvasFound(canvas);
  });
  hooks.around(owner, 'configure', (context: GPUCanvasContext, args: unknown[]) => {
    const [asked] = copyArguments(methodNamed('configure'), args) as [GPUCanvasConfiguration?];
    if (!asked) return undefined;
    const usage = asked.usage ?? GPUTextureUsage.RENDER_ATTACHMENT;
    args[0] = { ...asked, usage: usage && usage | GPUTextureUsage.COPY_SRC };
    return () => void configurations.set(context, { ...asked, usage });
  });
  hooks.after(owner, 'getConfiguration', (context: GPUCanvasContext, _, shown: { usage?: number } | null) => {
    if (shown) shown.usage = configurations.get(context)?.usage ?? shown.usage;
  });
  hooks.after(owner, 'getCurrentTexture', (context: GPUCanvasContext, _, texture: GPUTexture) => {
    textureTaken(controller, context, texture);
  });
}
