// An object as the calls that would make it again, and what it holds as `contents` steps. The context's bindings must
// be on loan, and its errors kept from the page.
import { errorName, GL, type Gl, type GlCall, isLayered, takeErrors, textureBindings } from '../../webgl/context';
import type { Image } from '../../webgl/loan';
import { type Aspect, readBuffer, readImage, type Rectangle } from '../../webgl/read-image';
import { attributeCalls, indexedCalls, range } from '../../webgl/state-calls';
import { isFace, type Known, known, type Level } from './objects';

const SAMPLING = 'MIN_FILTER MAG_FILTER WRAP_S WRAP_T';
const SAMPLING_2 = `${SAMPLING} WRAP_R MIN_LOD MAX_LOD COMPARE_MODE COMPARE_FUNC`;

function parameterNames(gl: Gl, ofTexture: boolean): number[] {
  const names = gl.version === 1 ? SAMPLING : `${SAMPLING_2}${ofTexture ? ' BASE_LEVEL MAX_LEVEL' : ''}`;
  const all: number[] = names.split(' ').map((name) => GL[`TEXTURE_${name}` as 'TEXTURE_WRAP_S']);
  if (gl.extensions.has('EXT_texture_filter_anisotropic')) all.push(0x84fe);
  if (ofTexture && gl.extensions.has('WEBGL_stencil_texturing')) all.push(0x90ea);
  return all;
}

/** One that was only bound has told us no target, but takes no other. */
function targetOf(gl: Gl, texture: object, state: Known): number | undefined {
  if (state.target || !gl.isTexture(texture)) return state.target;
  takeErrors(gl);
  return textureBindings(gl).find(([target]) => (gl.bindTexture(target, texture), takeErrors(gl).length === 0))?.[0];
}

function textureCalls(gl: Gl, texture: object, state: Known): GlCall[] {
  const target = targetOf(gl, texture, state);
  if (!target) return [];
  if (!state.deleted) gl.bindTexture(target, texture);
  const names = state.deleted ? [] : parameterNames(gl, true);
  const parameters = new Map(names.map((name) => [name, gl.getTexParameter(target, name) as number]));
  for (const [key, { level, generated }] of state.levels ?? [])
    if (generated && level > (parameters.get(GL.TEXTURE_MAX_LEVEL) ?? level)) state.levels?.delete(key);
  const levels = [...(state.levels?.values() ?? [])].filter(({ format }) => format.blockWidth === 1);
  const allocate = ({ target: face, level, format, width, height, depth }: Level): GlCall => {
    const [name, size] = isLayered(face) ? ['texImage3D', [width, height, depth]] : ['texImage2D', [width, height]];
    return [name, face, level, format.code, ...size, 0, format.format, format.type, null];
  };
  return [
    ['bindTexture', target, texture],
    ...(state.storage ? [state.storage] : levels.map(allocate)),
    ...(state.uploads?.values() ?? []),
    ...[...parameters].map(([name, value]): GlCall => ['texParameterf', target, name, value]),
  ];
}

function attachmentCall(gl: Gl, point: number): GlCall[] {
  const ask = (name: number): number => gl.getFramebufferAttachmentParameter(GL.FRAMEBUFFER, point, name) as number;
  const type = ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
  if (!type) return [];
  const [start, object] = [[GL.FRAMEBUFFER, point], ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) as unknown];
  if (type === GL.RENDERBUFFER) return [['framebufferRenderbuffer', ...start, GL.RENDERBUFFER, object]];
  const level = ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
  const views = gl.extensions.has('OVR_multiview2') && ask(0x9630);
  if (views && isLayered(known.get(object)?.target ?? 0))
    return [['framebufferTextureMultiviewOVR', ...start, object, level, ask(0x9632), views]];
  if (isLayered(known.get(object)?.target ?? 0))
    return [['framebufferTextureLayer', ...start, object, level, ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER)]];
  return [
    [
      'framebufferTexture2D',
      ...start,
      ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE) || GL.TEXTURE_2D,
      object,
      level,
    ],
  ];
}

/** Null is the canvas's. */
export function framebufferCalls(gl: Gl, framebuffer: object | null): GlCall[] {
  if (framebuffer && !gl.isFramebuffer(framebuffer)) return [];
  gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
  const hasMany = gl.version === 2 || gl.extensions.has('WEBGL_draw_buffers');
  const slots = range(hasMany && framebuffer ? (gl.getParameter(GL.MAX_DRAW_BUFFERS) as number) : 1);
  const points = [...slots.map((slot) => GL.COLOR_ATTACHMENT0 + slot), GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT];
  if (gl.version === 1) points.push(GL.DEPTH_STENCIL_ATTACHMENT);
  const calls: GlCall[] = [['bindFramebuffer', GL.FRAMEBUFFER, framebuffer]];
  if (framebuffer) calls.push(...points.flatMap((point) => attachmentCall(gl, point)));
  if (hasMany) calls.push(['drawBuffers', slots.map((slot) => gl.getParameter(GL.DRAW_BUFFER0 + slot) as number)]);
  if (gl.version === 2) calls.push(['readBuffer', gl.getParameter(GL.READ_BUFFER)]);
  return calls;
}

export function callsOf(gl: Gl, object: object, state: Known): GlCall[] {
  if (state.kind === 'Texture') return textureCalls(gl, object, state);
  if (state.kind === 'Renderbuffer')
    return state.storage ? [['bindRenderbuffer', GL.RENDERBUFFER, object], state.storage] : [];
  if (state.kind === 'Buffer') {
    const { target, size, usage } = state;
    return target
      ? [
          ['bindBuffer', target, object],
          ['bufferData', target, size, usage],
        ]
      : [];
  }
  if (state.deleted) return [];
  if (state.kind === 'Framebuffer') return framebufferCalls(gl, object);
  if (state.kind === 'Sampler')
    return parameterNames(gl, false).map((name) => [
      'samplerParameterf',
      object,
      name,
      gl.getSamplerParameter(object, name),
    ]);
  if (state.kind === 'VertexArray') {
    gl.bindVertexArray(object);
    // Left bound, it would take the next buffer of indices that is defined.
    return [['bindVertexArray', object], ...attributeCalls(gl), ['bindVertexArray', null]];
  }
  gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, object);
  return [['bindTransformFeedback', GL.TRANSFORM_FEEDBACK, object], ...indexedCalls(gl, 'TRANSFORM_FEEDBACK_BUFFER')];
}

export function aspectsOf({ format }: Pick<Image, 'format'>): Aspect[] {
  if (!format.depth) return [format.stencil ? 'stencil-only' : 'all'];
  return format.stencil ? ['depth-only', 'stencil-only'] : ['depth-only'];
}

/** Throws if the context refused some part of it. The object is the step's first argument. */
export function contentsOfImage(gl: Gl, owner: object, image: Image, aspect: Aspect, part?: Rectangle): GlCall {
  const [x, top, width, height] = part ?? [0, 0, image.width, image.height];
  const bytes = readImage(gl, image, aspect, part);
  const [error] = takeErrors(gl);
  if (error) throw new Error(errorName(error));
  return [
    'contents',
    owner,
    { mipLevel: image.level, aspect, origin: [x, top, image.layer], size: [width, height, 1] },
    bytes,
  ];
}

function imagesOf(object: object, { target, samples }: Known, { depth, ...level }: Level): Image[] {
  const layers = isFace(level.target) ? [level.target - GL.TEXTURE_CUBE_MAP_POSITIVE_X] : range(depth);
  return level.width * level.height === 0 ? [] : layers.map((layer) => ({ ...level, object, target, samples, layer }));
}

export function contentsOf(object: object, state: Known, wanted: (aspect: Aspect) => boolean): GlCall[] {
  const { gl } = state.context;
  if (state.kind === 'Buffer') {
    const bytes = state.copy?.slice() ?? (state.size > 0 ? readBuffer(gl, object, state.size) : undefined);
    const [error] = takeErrors(gl);
    if (error)
      throw new Error(state.deleted ? 'it was deleted, though a vertex array still uses it' : errorName(error));
    return bytes ? [['contents', object, { offset: 0, size: state.size }, bytes]] : [];
  }
  const levels = [...(state.levels?.values() ?? [])].filter(({ format }) => format.blockWidth === 1);
  return (state.deleted ? [] : levels)
    .flatMap((level) => imagesOf(object, state, level))
    .flatMap((image) =>
      aspectsOf(image)
        .filter(wanted)
        .map((aspect) => contentsOfImage(gl, object, image, aspect)),
    );
}

/** What an upload has just put into a texture. `origin` is WebGL's, from the bottom. */
export function contentsOfPart(object: object, key: string, origin: number[], size: number[]): GlCall[] {
  const [[x = 0, y = 0, z = 0], [width = 0, height = 0, depth = 1]] = [origin, size];
  const state = known.get(object);
  const level = state?.levels?.get(key);
  if (!state || !level || width * height === 0 || x + width > level.width || y + height > level.height) return [];
  const part: Rectangle = [x, level.height - y - height, width, height];
  const images = imagesOf(object, state, level).slice(z, z + depth);
  return state.context.quietly(() =>
    images.map((image) => contentsOfImage(state.context.gl, object, image, 'all', part)),
  );
}
