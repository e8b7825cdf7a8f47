// Counts draws and state changes. This is the hot path.
import { WEBGL_CONTEXTS, type Owners } from '../../core/hooks';
import type { Calls } from './calls';
import type { Context } from './context';

const STATE_CHANGES = `bindBuffer bindBufferBase bindBufferRange bindSampler bindTexture bindVertexArray
  blendColor blendEquation blendEquationSeparate blendFunc blendFuncSeparate colorMask cullFace depthFunc depthMask
  depthRange disable disableVertexAttribArray drawBuffers enable enableVertexAttribArray frontFace polygonOffset scissor
  stencilFunc stencilFuncSeparate stencilMask stencilMaskSeparate stencilOp stencilOpSeparate vertexAttribDivisor
  vertexAttribIPointer vertexAttribPointer viewport`;
const EXTENSION_STATE_CHANGES = 'bindVertexArrayOES vertexAttribDivisorANGLE drawBuffersWEBGL';
const OTHER_WORK = 'clear clearBufferfv clearBufferiv clearBufferuiv clearBufferfi blitFramebuffer';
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
function working(calls: Calls, self: object): Context | undefined {
  const context = calls.caller(self);
  if (context && !context.inPass) calls.hooks.guard.run(context.beginPass.bind(context));
  return context?.inPass ? context : undefined;
}

function hookSingleDraws(calls: Calls, used: Set<string>, owners: Owners): void {
  calls.hooks.wrap(owners, Object.keys(draws).join(' '), (inner, name) => {
    const { count, instances = 0, indexType = 0 } = draws[name] as DrawShape;
    return function (this: object, ...args: number[]): void {
      const context = working(calls, this);
      inner.apply(this, args);
      if (!context) return;
      try {
        context.counts.drawCalls++;
        const copies = instances ? (args[instances] as number) | 0 : 1;
        context.drew((args[0] as number) | 0, Math.max(0, (args[count] as number) | 0), Math.max(0, copies));
        if (indexType && args[indexType] === UNSIGNED_BYTE) used.add('index:UNSIGNED_BYTE');
      } catch (fault) {
        calls.hooks.guard.report(fault);
      }
    };
  });
}

function hookMultiDraw(calls: Calls, used: Set<string>, owner: object, name: string, shape: DrawShape): void {
  const { count, instances } = shape;
  calls.hooks.around(owner, name, (self: object, args: unknown[]) => {
    const context = working(calls, self);
    const item = (list: number, index: number): number =>
      (args[list] as number[])[(args[list + 1] as number) + index] ?? 0;
    return () => {
      if (!context) return;
      used.add('draw:multiDraw');
      context.counts.drawCalls++;
      const total = Math.min(args.at(-1) as number, (args[count] as number[]).length);
      for (let index = 0; index < total; index++) {
        context.drew(args[0] as number, item(count, index), instances ? item(instances, index) : 1);
      }
    };
  });
}

function hookStateChanges(calls: Calls, owners: Owners, names: string): void {
  calls.hooks.wrap(owners, names, (inner) => {
    return function (this: object, ...args: unknown[]): void {
      inner.apply(this, args);
      const context = calls.caller(this);
      if (context) context.counts.stateChanges++;
    };
  });
}

export function hookDraws(calls: Calls, used: Set<string>): void {
  const owner = WEBGL_CONTEXTS;
  hookSingleDraws(calls, used, owner);
  hookStateChanges(calls, owner, STATE_CHANGES);
  calls.hooks.around(owner, OTHER_WORK, (self: object) => void working(calls, self));
  calls.after(owner, 'useProgram', (context, [program]: [WebGLProgram | null]) => {
    context.counts.stateChanges++;
    context.useProgram(program);
  });
  calls.after(owner, 'lineWidth', (context, [width]: [number]) => {
    context.counts.stateChanges++;
    context.lineWidth = width;
  });
  calls.after(owner, 'bindFramebuffer', (context, [target, framebuffer]: [number, WebGLFramebuffer?]) => {
    context.counts.stateChanges++;
    if (target !== READ_FRAMEBUFFER) context.bindFramebuffer(framebuffer ?? null);
  });
  calls.after(owner, 'deleteFramebuffer', (context, [gone]: [WebGLFramebuffer]) => context.framebufferDeleted(gone));
}

export function hookDrawExtension(calls: Calls, used: Set<string>, prototype: object): void {
  hookSingleDraws(calls, used, prototype);
  for (const [name, shape] of Object.entries(multiDraws)) hookMultiDraw(calls, used, prototype, name, shape);
  hookStateChanges(calls, prototype, EXTENSION_STATE_CHANGES);
}
