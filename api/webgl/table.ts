// What WebGL's IDL cannot say. The build fails on a method that has no role here.

/** Extensions that Chromium has and the published IDL lacks. */
export const extraIdl = `
  interface EXT_clip_control {
    const GLenum LOWER_LEFT_EXT = 0x8CA1;
    const GLenum NEGATIVE_ONE_TO_ONE_EXT = 0x935E;
    undefined clipControlEXT(GLenum origin, GLenum depth);
  };
  interface EXT_depth_clamp { const GLenum DEPTH_CLAMP_EXT = 0x864F; };
  interface EXT_polygon_offset_clamp { undefined polygonOffsetClampEXT(GLfloat factor, GLfloat units, GLfloat clamp); };
  interface WEBGL_polygon_mode {
    const GLenum FILL_WEBGL = 0x1B02;
    undefined polygonModeWEBGL(GLenum face, GLenum mode);
  };
`;

/**
 * - `state`, `draw` and `clear` calls are stored as the page made them, and `create` and `delete` with their objects.
 * - `data` calls need more than their arguments: bytes, pixels or a linked program.
 * - `shader` calls only prepare a link, which is stored whole.
 * - `inert` calls change nothing that a replay draws, and `step`s are ours. docs/file-format.md defines those.
 */
export type Role = 'state' | 'draw' | 'clear' | 'create' | 'delete' | 'data' | 'shader' | 'inert' | 'unsupported';

/** The first that matches counts. */
const roles: [Role, RegExp][] = [
  [
    'inert',
    /^(get|is)[A-Z]|Query|Sync$|^query|^(flush|finish|validateProgram|checkFramebufferStatus|(lose|restore)Context)$/,
  ],
  ['shader', /[sS]hader|^(createProgram|deleteProgram|bindAttribLocation|transformFeedbackVaryings)$/],
  ['unsupported', /^drawingBufferStorage$/],
  ['create', /^create/],
  ['delete', /^delete/],
  ['draw', /^(multiD|d)raw(Arrays|Elements|RangeElements)/],
  ['clear', /^(clear|clearBuffer\w+|blitFramebuffer)$/],
  ['data', /^(buffer(Sub)?Data|(compressedT|copyT|t)ex(Sub)?Image|texStorage|renderbufferStorage|framebuffer[RT])/],
  ['data', /^(generateMipmap|copyBufferSubData|readPixels|linkProgram|uniformBlockBinding)$/],
  [
    'state',
    /^(bind|blend|clear|colorMask|depth|disable|enable|invalidate|polygon|sample|stencil|uniform|vertexAttrib)/,
  ],
  ['state', /^(activeTexture|clipControl|cullFace|drawBuffers|frontFace|hint|lineWidth|pixelStorei|provokingVertex)/],
  ['state', /^(readBuffer|scissor|texParameter[fi]|useProgram|viewport|(begin|end|pause|resume)TransformFeedback)$/],
];

export const roleOf = (name: string): Role | undefined => roles.find(([, names]) => names.test(name))?.[0];

export const steps = {
  create: 'createContext createCanvasImage createProgram',
  step: 'made clearCanvas resizeCanvas beginPass endPass paint beginTimer endTimer readTimers',
};
