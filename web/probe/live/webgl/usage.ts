// Notes the rarer calls that the migration rules ask about.
import type { WebGLWatcher } from './watcher';

const NOTED_CALLS = 'beginTransformFeedback getBufferSubData finish clientWaitSync blitFramebuffer sampleCoverage';
const PIXEL_PACK_BUFFER_BINDING = 0x88ed;
const FIRST_VERTEX_CONVENTION = 0x8e4d;

export function hookUsage(watcher: WebGLWatcher, owner: string): void {
  const { used } = watcher;
  watcher.after(owner, NOTED_CALLS, (_context, _args, _result, name) => used.add(`call:${name}`));
  watcher.after(owner, 'readPixels', ({ gl, api }) => {
    const intoBuffer = api === 'webgl2' && gl.getParameter(PIXEL_PACK_BUFFER_BINDING) !== null;
    used.add(intoBuffer ? 'call:readPixels-to-buffer' : 'call:readPixels');
  });
  watcher.after(owner, 'pixelStorei', ({ gl }, [name, value]: [number, unknown]) => {
    if (name === gl.UNPACK_FLIP_Y_WEBGL && value) used.add('state:flipY');
  });
}

export function hookUsageExtension(watcher: WebGLWatcher, prototype: object): void {
  watcher.after(prototype, 'provokingVertexWEBGL', (_, [convention]: [number]) => {
    watcher.used.add(convention === FIRST_VERTEX_CONVENTION ? 'state:firstVertex' : 'state:lastVertex');
  });
}
