// Counts draws and state changes. This is the hot path.
import type { Context } from './context';
import type { WebGLWatcher } from './watcher';

const STATE_CHANGES = `bindBuffer bindBufferBase bindBufferRange bindSampler bindTexture bindVertexArray
  blendColor blendEquation blendEquationSeparate blendFunc blendFuncSeparate colorMask cullFace depthFunc depthMask
  depthRange disable disableVertexAttribArray drawBuffers enable enableVertexAttribArray frontFace polygonOffset scissor
  stencilFunc stencilFuncSeparate stencilMask stencilMaskSeparate stencilOp stencilOpSeparate vertexAttribDivisor
  vertexAttribIPointer vertexAttribPointer viewport`.split(/\s+/);
const EXTENSION_STATE_CHANGES = ['bindVertexArrayOES', 'vertexAttribDivisorANGLE', 'drawBuffersWEBGL'];
const OTHER_WORK = 'clear clearBufferfv clearBufferiv clearBufferuiv clearBufferfi blitFramebuffer'.split(' ');
const READ_FRAMEBUFFER = 0x8ca8;
const UNSIGNED_BYTE = 0x1401;

/** Which arguments hold the vertex count, the instance count and the index type. The first is always the mode. */
interface DrawShape {
  count: number;
  instances?: number;
  indexType?: number;
}

const draws: Record<string, DrawShape> = {
  drawArrays: { count: 2 },
  drawElements: { count: 1, indexType: 2 },
  drawRangeElements: { count: 3, indexType: 4 },
  drawArraysInstanced: { count: 2, instances: 3 },
  drawElementsInstanced: { count: 1, indexType: 2, instances: 4 },
};

const extensionDraws: Record<string, DrawShape> = {
  drawArraysInstancedANGLE: { count: 2, instances: 3 },
  drawElementsInstancedANGLE: { count: 1, indexType: 2, instances: 4 },
  drawArraysInstancedBaseInstanceWEBGL: { count: 2, instances: 3 },
  drawElementsInstancedBaseVertexBaseInstanceWEBGL: { count: 1, indexType: 2, instances: 4 },
};

/** Here the counts are lists, each followed by its offset, and the last argument says how many draws there are. */
const multiDraws: Record<string, DrawShape> = {
  multiDrawArraysWEBGL: { count: 3 },
  multiDrawElementsWEBGL: { count: 1 },
  multiDrawArraysInstancedWEBGL: { count: 3, instances: 5 },
  multiDrawElementsInstancedWEBGL: { count: 1, instances: 6 },
  multiDrawArraysInstancedBaseInstanceWEBGL: { count: 3, instances: 5 },
  multiDrawElementsInstancedBaseVertexBaseInstanceWEBGL: { count: 1, instances: 6 },
};

/** The caller's state, with a pass open for the work that it is about to do. */
function working(watcher: WebGLWatcher, self: object): Context | undefined {
  const context = watcher.caller(self);
  if (context && !context.inPass) watcher.session.guard(context.beginPass.bind(context));
  return context?.inPass ? context : undefined;
}

function hookDraw(watcher: WebGLWatcher, owner: string | object, name: string, shape: DrawShape): void {
  const { count, instances = 0, indexType = 0 } = shape;
  watcher.session.wrap(owner, name, (inner) => {
    return function (this: object, ...args: number[]): void {
      const context = working(watcher, this);
      inner.apply(this, args);
      if (!context) return;
      context.counts.drawCalls++;
      const copies = instances ? (args[instances] as number) | 0 : 1;
      context.drew((args[0] as number) | 0, Math.max(0, (args[count] as number) | 0), Math.max(0, copies));
      if (indexType && args[indexType] === UNSIGNED_BYTE) watcher.used.add('index:UNSIGNED_BYTE');
    };
  });
}

function hookMultiDraw(watcher: WebGLWatcher, owner: object, name: string, { count, instances }: DrawShape): void {
  watcher.session.around(owner, name, (self: object, args: unknown[]) => {
    const context = working(watcher, self);
    const item = (list: number, index: number): number =>
      (args[list] as number[])[(args[list + 1] as number) + index] ?? 0;
    return () => {
      if (!context) return;
      watcher.used.add('draw:multiDraw');
      context.counts.drawCalls++;
      const total = Math.min(args.at(-1) as number, (args[count] as number[]).length);
      for (let index = 0; index < total; index++) {
        context.drew(args[0] as number, item(count, index), instances ? item(instances, index) : 1);
      }
    };
  });
}

function hookStateChanges(watcher: WebGLWatcher, owner: string | object, names: string[]): void {
  for (const name of names) {
    watcher.session.wrap(owner, name, (inner) => {
      return function (this: object, ...args: unknown[]): void {
        inner.apply(this, args);
        const context = watcher.caller(this);
        if (context) context.counts.stateChanges++;
      };
    });
  }
}

export function hookDraws(watcher: WebGLWatcher, owner: string): void {
  for (const [name, shape] of Object.entries(draws)) hookDraw(watcher, owner, name, shape);
  hookStateChanges(watcher, owner, STATE_CHANGES);
  for (const name of OTHER_WORK) watcher.session.around(owner, name, (self: object) => void working(watcher, self));
  watcher.after(owner, 'useProgram', (context, [program]: [WebGLProgram | null]) => {
    context.counts.stateChanges++;
    watcher.shaders.use(context, program);
  });
  watcher.after(owner, 'lineWidth', (context, [width]: [number]) => {
    context.counts.stateChanges++;
    context.lineWidth = width;
  });
  watcher.after(owner, 'bindFramebuffer', (context, [target, framebuffer]: [number, WebGLFramebuffer?]) => {
    context.counts.stateChanges++;
    if (target !== READ_FRAMEBUFFER) context.bindFramebuffer(framebuffer ?? null);
  });
  watcher.after(owner, 'deleteFramebuffer', (context, [gone]: [WebGLFramebuffer]) => context.framebufferDeleted(gone));
}

export function hookDrawExtension(watcher: WebGLWatcher, prototype: object): void {
  for (const [name, shape] of Object.entries(extensionDraws)) hookDraw(watcher, prototype, name, shape);
  for (const [name, shape] of Object.entries(multiDraws)) hookMultiDraw(watcher, prototype, name, shape);
  hookStateChanges(watcher, prototype, EXTENSION_STATE_CHANGES);
}
