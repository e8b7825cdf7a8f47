// A context's state, as the calls that would set it. They start a capture, and put back what our own drawing changed.
// Nothing is asked that the context lacks, since that would leave an error for the page to find.
import { GL, type Gl, type GlCall, textureBindings } from './context';

type Constant = keyof typeof GL;

const constants = (names: string): number[] => names.split(' ').map((name) => GL[name as Constant] as number);

const isList = (value: unknown): value is Iterable<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

const valuesOf = (gl: Gl, names: number[]): unknown[] =>
  names.flatMap((name) => {
    const value: unknown = gl.getParameter(name);
    return isList(value) ? [...value] : [value];
  });

const ask = (gl: Gl, names: string): unknown[] => valuesOf(gl, constants(names));

const SETTERS = {
  blendColor: 'BLEND_COLOR',
  clearColor: 'COLOR_CLEAR_VALUE',
  clearDepth: 'DEPTH_CLEAR_VALUE',
  clearStencil: 'STENCIL_CLEAR_VALUE',
  cullFace: 'CULL_FACE_MODE',
  depthFunc: 'DEPTH_FUNC',
  depthMask: 'DEPTH_WRITEMASK',
  depthRange: 'DEPTH_RANGE',
  frontFace: 'FRONT_FACE',
  lineWidth: 'LINE_WIDTH',
  polygonOffset: 'POLYGON_OFFSET_FACTOR POLYGON_OFFSET_UNITS',
  sampleCoverage: 'SAMPLE_COVERAGE_VALUE SAMPLE_COVERAGE_INVERT',
  scissor: 'SCISSOR_BOX',
  viewport: 'VIEWPORT',
  useProgram: 'CURRENT_PROGRAM',
};

const BLEND_SETTERS = {
  blendEquationSeparate: 'BLEND_EQUATION_RGB BLEND_EQUATION_ALPHA',
  blendFuncSeparate: 'BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA',
  colorMask: 'COLOR_WRITEMASK',
};

const STENCIL_SETTERS = {
  stencilFuncSeparate: 'FUNC REF VALUE_MASK',
  stencilMaskSeparate: 'WRITEMASK',
  stencilOpSeparate: 'FAIL PASS_DEPTH_FAIL PASS_DEPTH_PASS',
};

export const INDEXED_BLENDING = 'OES_draw_buffers_indexed';
const [FIRST_CLIP_DISTANCE, MAX_CLIP_DISTANCES] = [0x3000, 0x0d32];

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** All but blending, which may be set for each target. */
export function capabilities(gl: Gl): number[] {
  const all = constants(
    'CULL_FACE DEPTH_TEST DITHER POLYGON_OFFSET_FILL SAMPLE_ALPHA_TO_COVERAGE SAMPLE_COVERAGE SCISSOR_TEST STENCIL_TEST',
  );
  if (gl.version === 2) all.push(GL.RASTERIZER_DISCARD);
  if (gl.extensions.has('EXT_depth_clamp')) all.push(0x864f);
  if (gl.extensions.has('WEBGL_polygon_mode')) all.push(0x2a02);
  if (gl.extensions.has('WEBGL_clip_cull_distance'))
    all.push(...range(gl.getParameter(MAX_CLIP_DISTANCES) as number).map((index) => FIRST_CLIP_DISTANCE + index));
  return all;
}

/** Where targets can blend apart, only the first is touched: nothing tells whether the others blend. */
export function blending(gl: Gl, on: boolean): GlCall {
  const name = on ? 'enable' : 'disable';
  return gl.extensions.has(INDEXED_BLENDING) ? [`${name}iOES`, GL.BLEND, 0] : [name, GL.BLEND];
}

function blendCalls(gl: Gl): GlCall[] {
  const setters = Object.entries(BLEND_SETTERS);
  const calls = setters.map(([name, names]): GlCall => [name, ...ask(gl, names)]);
  const targets = gl.extensions.has(INDEXED_BLENDING) ? (gl.getParameter(GL.MAX_DRAW_BUFFERS) as number) : 0;
  for (const index of range(targets).slice(1)) {
    for (const [name, names] of setters)
      calls.push([
        `${name}iOES`,
        index,
        ...constants(names).flatMap((each) => gl.getIndexedParameter(each, index) as []),
      ]);
  }
  return [...calls, blending(gl, gl.isEnabled(GL.BLEND))];
}

function stencilCalls(gl: Gl): GlCall[] {
  return Object.entries(STENCIL_SETTERS).flatMap(([name, names]): GlCall[] => [
    [name, GL.FRONT, ...ask(gl, names.replace(/\w+/g, 'STENCIL_$&'))],
    [name, GL.BACK, ...ask(gl, names.replace(/\w+/g, 'STENCIL_BACK_$&'))],
  ]);
}

function extensionCalls(gl: Gl): GlCall[] {
  const settings: [string, string, number[], number[]][] = [
    ['EXT_clip_control', 'clipControlEXT', [], [0x935c, 0x935d]],
    [
      'EXT_polygon_offset_clamp',
      'polygonOffsetClampEXT',
      [],
      [GL.POLYGON_OFFSET_FACTOR, GL.POLYGON_OFFSET_UNITS, 0x8e1b],
    ],
    ['WEBGL_polygon_mode', 'polygonModeWEBGL', [GL.FRONT_AND_BACK], [0x0b40]],
    ['WEBGL_provoking_vertex', 'provokingVertexWEBGL', [], [0x8e4f]],
  ];
  return settings
    .filter(([extension]) => gl.extensions.has(extension))
    .map(([, name, first, names]) => [name, ...first, ...valuesOf(gl, names)]);
}

/** All that bears on a draw, apart from what is bound. */
export function drawingCalls(gl: Gl): GlCall[] {
  return [
    ...capabilities(gl).map((each): GlCall => [gl.isEnabled(each) ? 'enable' : 'disable', each]),
    ...Object.entries(SETTERS).map(([name, names]): GlCall => [name, ...ask(gl, names)]),
    ...blendCalls(gl),
    ...stencilCalls(gl),
    ...extensionCalls(gl),
  ];
}

export function pixelStoreNames(gl: Gl, direction: 'PACK' | 'UNPACK'): number[] {
  const unpacks = direction === 'UNPACK';
  const ofVersion2 = ` ROW_LENGTH SKIP_PIXELS SKIP_ROWS${unpacks ? ' IMAGE_HEIGHT SKIP_IMAGES' : ''}`;
  const names = `ALIGNMENT${gl.version === 2 ? ofVersion2 : ''}${unpacks ? ' FLIP_Y_WEBGL PREMULTIPLY_ALPHA_WEBGL' : ''}`;
  return constants(names.replace(/\w+/g, `${direction}_$&`));
}

export const pixelStoreCalls = (gl: Gl, direction: 'PACK' | 'UNPACK'): GlCall[] =>
  pixelStoreNames(gl, direction).map((name) => ['pixelStorei', name, Number(gl.getParameter(name))]);

/** Buffers, but not those of a vertex array or an index; and framebuffers and the renderbuffer. */
export function bindingCalls(gl: Gl): GlCall[] {
  const calls = (name: string, targets: string): GlCall[] =>
    targets.split(' ').map((target) => [name, ...constants(target), ...ask(gl, `${target}_BINDING`)]);
  const isFirst = gl.version === 1;
  return [
    ...calls(
      'bindBuffer',
      isFirst ? 'ARRAY_BUFFER' : 'ARRAY_BUFFER COPY_READ_BUFFER PIXEL_PACK_BUFFER PIXEL_UNPACK_BUFFER',
    ),
    ...calls('bindFramebuffer', isFirst ? 'FRAMEBUFFER' : 'DRAW_FRAMEBUFFER READ_FRAMEBUFFER'),
    ...calls('bindRenderbuffer', 'RENDERBUFFER'),
  ];
}

/** Of the first `count` units. Beyond the first, what is empty is left out. */
export function unitCalls(gl: Gl, count: number): GlCall[] {
  const active = gl.getParameter(GL.ACTIVE_TEXTURE) as number;
  const calls = range(count).flatMap((unit): GlCall[] => {
    gl.activeTexture(GL.TEXTURE0 + unit);
    const bound = textureBindings(gl).map(([target, name]): GlCall => ['bindTexture', target, gl.getParameter(name)]);
    if (gl.version === 2) bound.push(['bindSampler', unit, gl.getParameter(GL.SAMPLER_BINDING)]);
    const kept = bound.filter((call) => unit === 0 || call[2]);
    return kept.length > 0 ? [['activeTexture', GL.TEXTURE0 + unit], ...kept] : [];
  });
  gl.activeTexture(active);
  return [...calls, ['activeTexture', active]];
}

/** Of the vertex array that is bound. They leave another buffer bound to ARRAY_BUFFER. */
export function attributeCalls(gl: Gl, evenUnused = false): GlCall[] {
  const calls: GlCall[] = [['bindBuffer', GL.ELEMENT_ARRAY_BUFFER, ...ask(gl, 'ELEMENT_ARRAY_BUFFER_BINDING')]];
  for (const index of range(gl.getParameter(GL.MAX_VERTEX_ATTRIBS) as number)) {
    const get = (name: string): unknown =>
      gl.getVertexAttrib(index, GL[`VERTEX_ATTRIB_ARRAY_${name}` as Constant] as number);
    const [buffer, enabled] = [get('BUFFER_BINDING'), get('ENABLED')];
    const divisor = 'vertexAttribDivisor' in gl && get('DIVISOR');
    if (divisor) calls.push(['vertexAttribDivisor', index, divisor]);
    if (!buffer && !enabled && !evenUnused) continue;
    const offset = buffer ? gl.getVertexAttribOffset(index, GL.VERTEX_ATTRIB_ARRAY_POINTER) : 0;
    calls.push(
      ['bindBuffer', GL.ARRAY_BUFFER, buffer],
      gl.version === 2 && get('INTEGER')
        ? ['vertexAttribIPointer', index, get('SIZE'), get('TYPE'), get('STRIDE'), offset]
        : ['vertexAttribPointer', index, get('SIZE'), get('TYPE'), get('NORMALIZED'), get('STRIDE'), offset],
      [`${enabled ? 'enable' : 'disable'}VertexAttribArray`, index],
    );
  }
  return calls;
}

/** What is bound at each index of UNIFORM_BUFFER or TRANSFORM_FEEDBACK_BUFFER. */
export function indexedCalls(gl: Gl, target: 'UNIFORM_BUFFER' | 'TRANSFORM_FEEDBACK_BUFFER'): GlCall[] {
  const most =
    target === 'UNIFORM_BUFFER' ? GL.MAX_UNIFORM_BUFFER_BINDINGS : GL.MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS;
  return range(gl.getParameter(most) as number).flatMap((index): GlCall[] => {
    const buffer: unknown = gl.getIndexedParameter(GL[`${target}_BINDING`], index);
    if (!buffer) return [];
    const size = gl.getIndexedParameter(GL[`${target}_SIZE`], index) as number;
    if (size === 0) return [['bindBufferBase', GL[target], index, buffer]];
    return [['bindBufferRange', GL[target], index, buffer, gl.getIndexedParameter(GL[`${target}_START`], index), size]];
  });
}
