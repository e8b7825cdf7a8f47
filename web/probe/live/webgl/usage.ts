// Notes the rarer calls that the migration rules ask about.
import { WEBGL_CONTEXTS } from '../../core/hooks';
import type { Calls } from './calls';

const NOTED_CALLS = 'beginTransformFeedback getBufferSubData finish clientWaitSync blitFramebuffer sampleCoverage';
const PIXEL_PACK_BUFFER_BINDING = 0x88ed;
const FIRST_VERTEX_CONVENTION = 0x8e4d;

export function hookUsage(calls: Calls, used: Set<string>): void {
  calls.after(WEBGL_CONTEXTS, NOTED_CALLS, (_context, _args, name) => used.add(`call:${name}`));
  calls.after(WEBGL_CONTEXTS, 'readPixels', ({ gl, api }) => {
    const intoBuffer = api === 'webgl2' && gl.getParameter(PIXEL_PACK_BUFFER_BINDING) !== null;
    used.add(intoBuffer ? 'call:readPixels-to-buffer' : 'call:readPixels');
  });
  calls.after(WEBGL_CONTEXTS, 'pixelStorei', ({ gl }, [name, value]: [number, unknown]) => {
    if (name === gl.UNPACK_FLIP_Y_WEBGL && value) used.add('state:flipY');
  });
}

export function hookUsageExtension(calls: Calls, used: Set<string>, prototype: object): void {
  calls.after(prototype, 'provokingVertexWEBGL', (_, [convention]: [number]) => {
    used.add(convention === FIRST_VERTEX_CONVENTION ? 'state:firstVertex' : 'state:lastVertex');
  });
}
