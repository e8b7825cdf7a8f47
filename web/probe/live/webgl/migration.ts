// The one table of what WebGL features become in WebGPU, for the probe and for `framescope migrate`.
import type { MigrationIssue, MigrationReport } from '../results';

/** A pattern for the feature's name, its severity, the message and the suggestion. $1 is the pattern's group. */
type Rule = [string, MigrationIssue['severity'], string, string];

const CORE_EXTENSIONS = `ANGLE_instanced_arrays EXT_blend_minmax EXT_clip_control
  EXT_color_buffer_half_float EXT_frag_depth EXT_polygon_offset_clamp EXT_shader_texture_lod EXT_sRGB
  EXT_texture_filter_anisotropic OES_draw_buffers_indexed OES_element_index_uint OES_fbo_render_mipmap
  OES_sample_variables OES_shader_multisample_interpolation OES_standard_derivatives OES_texture_float
  OES_texture_half_float OES_texture_half_float_linear OES_vertex_array_object WEBGL_color_buffer_float
  WEBGL_depth_texture WEBGL_draw_buffers WEBGL_stencil_texturing`;

const optional = (feature: string): string => `Check adapter.features for "${feature}" and list it in requiredFeatures`;

const enables = (names: string, suggestion: string): Rule => [
  `extension:(${names})`,
  'info',
  'The page enables $1.',
  suggestion,
];

/** The first rule that matches a feature applies. Features with no rule carry over as they are. */
// prettier-ignore
const rules: Rule[] = [
  ['primitive:TRIANGLE_FAN', 'error', 'Draws use TRIANGLE_FAN, which WebGPU lacks.',
    'Index the same vertices as a "triangle-list".'],
  ['primitive:LINE_LOOP', 'error', 'Draws use LINE_LOOP, which WebGPU lacks.',
    'Draw a "line-strip" that ends with its first vertex again.'],
  ['state:lineWidth', 'error', 'Lines are drawn with a lineWidth over 1; in WebGPU a line is one pixel wide.',
    'Draw each segment as an instanced quad.'],
  ['glsl:gl_PointSize', 'error', 'Points are drawn with gl_PointSize; in WebGPU the point size is always one pixel.',
    'Draw each point as an instanced quad.'],
  ['glsl:gl_PointCoord', 'error', 'A shader reads gl_PointCoord, which WGSL lacks.',
    'Draw points as quads, and pass their corner coordinates to the fragment shader.'],
  ['call:beginTransformFeedback', 'error', 'The page uses transform feedback, which WebGPU lacks.',
    'Write the same values to a storage buffer from a compute shader.'],
  ['call:readPixels', 'error', 'The page blocks on readPixels; WebGPU has no blocking read.',
    'Use copyTextureToBuffer, then await mapAsync, and let the result arrive a frame or two later.'],
  ['call:readPixels-to-buffer', 'info', 'The page reads pixels into a buffer.',
    'Use copyTextureToBuffer, with rows padded to 256 bytes.'],
  ['call:getBufferSubData', 'warning', 'The page reads a buffer with getBufferSubData; WebGPU has no blocking read.',
    'Copy to a MAP_READ buffer and await mapAsync.'],
  ['call:(finish|clientWaitSync)', 'warning', 'The page waits for the GPU with $1; WebGPU cannot block or poll.',
    'Await queue.onSubmittedWorkDone().'],
  ['call:generateMipmap', 'warning', 'The page calls generateMipmap, which WebGPU lacks.',
    'Render each level from the one above it, or ship the levels with the texture.'],
  ['call:blitFramebuffer', 'warning', 'The page calls blitFramebuffer, which WebGPU lacks.',
    'Use resolveTarget for multisampling, copyTextureToTexture for equal sizes, and a draw to scale.'],
  ['call:sampleCoverage', 'warning', 'The page calls sampleCoverage, which WebGPU lacks.',
    "Use the pipeline's multisample.mask or alphaToCoverageEnabled."],
  ['draw:multiDraw', 'warning', 'The page draws with WEBGL_multi_draw, which standard WebGPU lacks.',
    'Record the draws once in a render bundle, or use instancing.'],
  ['index:UNSIGNED_BYTE', 'error', 'Draws use 8-bit indices (UNSIGNED_BYTE), which WebGPU lacks.',
    'Widen them to "uint16".'],
  ['samples:(\\d+)', 'warning', 'A renderbuffer has $1 samples; WebGPU has 1 or 4.', 'Use a sampleCount of 4.'],
  ['state:flipY', 'info', 'Uploads use UNPACK_FLIP_Y_WEBGL.',
    'Pass flipY to copyExternalImageToTexture. Rows given to writeTexture must be flipped beforehand.'],

  ['format:(RGB565|RGBA4|RGB5_A1)', 'error', 'The packed format $1 does not exist in WebGPU.',
    'Unpack the texels to "rgba8unorm", or use a compressed format.'],
  ['format:(ALPHA|LUMINANCE|LUMINANCE_ALPHA)', 'warning', 'The format $1 does not exist in WebGPU.',
    'Use "r8unorm" or "rg8unorm", and spread the channels in the shader.'],
  ['format:(S?RGB(?:(?:8|16|32)\\w*)?)(?<!ALPHA8)', 'warning', 'The three-channel format $1 does not exist in WebGPU.',
    'Add a fourth channel, and use the matching "rgba" format.'],
  ['format:PVRTC', 'error', 'PVRTC textures do not exist in WebGPU.', 'Encode them as ASTC or ETC2.'],
  ['format:(S3TC|RGTC|BPTC)', 'warning', '$1 textures are optional in WebGPU, and most phones lack them.',
    `${optional('texture-compression-bc')}; keep a fallback.`],
  ['format:(ETC1|ETC2)', 'warning', '$1 textures are optional in WebGPU, and most desktops lack them.',
    `${optional('texture-compression-etc2')}; keep a fallback.`],
  ['format:ASTC', 'warning', 'ASTC textures are optional in WebGPU, and most desktops lack them.',
    `${optional('texture-compression-astc')}; keep a fallback.`],
  ['format:((?:R|RG|RGBA)32F)', 'info', 'Filtering and blending the format $1 are optional in WebGPU.',
    `${optional('float32-filterable')}, or use 16-bit floats.`],
  ['format:DEPTH32F_STENCIL8', 'warning', 'The format DEPTH32F_STENCIL8 is optional in WebGPU.',
    `${optional('depth32float-stencil8')}, or use "depth24plus-stencil8".`],
  ['format:((?:R|RG|RGBA)16(?:_SNORM)?)', 'warning', 'The normalised 16-bit format $1 is optional in WebGPU.',
    `${optional('texture-formats-tier1')}, or use 16-bit floats.`],

  ['target:R11F_G11F_B10F', 'warning', 'The page draws to R11F_G11F_B10F, which is optional in WebGPU.',
    `${optional('rg11b10ufloat-renderable')}, or draw to "rgba16float".`],
  ['target:((?:R|RG|RGBA)8_SNORM)', 'warning', 'The page draws to $1, which is optional in WebGPU.',
    `${optional('texture-formats-tier1')}, or draw to 16-bit floats.`],
  ['target:RGB9_E5', 'error', 'The page draws to RGB9_E5, which WebGPU can only sample.',
    'Draw to "rgba16float", or to "rg11b10ufloat" where the adapter can.'],
  ['target:((?:R|RG|RGBA)32F)', 'info', 'The page draws to $1; blending into it is optional in WebGPU.',
    `${optional('float32-blendable')} if the draws blend, or use 16-bit floats.`],
  ['multisampled:((?:RG|RGBA)32F)', 'error', 'A renderbuffer of $1 is multisampled, which WebGPU does not allow.',
    'Use 16-bit floats, or one sample.'],
  ['multisampled:R32F', 'warning', 'A renderbuffer of R32F is multisampled, and WebGPU cannot resolve that format.',
    'Use "r16float", or average the samples in a shader.'],

  ['glsl:language', 'warning', 'Shaders are written in GLSL; WebGPU takes only WGSL.',
    'Rewrite them, or let your engine generate them. Clip-space depth runs from 0 to 1, not from -1.'],
  ['glsl:uniform', 'info', 'Shaders have uniforms outside blocks, which WGSL lacks.',
    'Gather them in a struct in a uniform buffer.'],
  ['glsl:sampler', 'info', 'Shaders use combined samplers.', 'Bind the texture and the sampler separately.'],
  ['glsl:swizzle-assignment', 'info', 'A shader assigns to a swizzle, which not every browser allows in WGSL.',
    'Build the whole vector, or assign one component at a time.'],
  ['glsl:flat', 'warning', "A shader has a flat varying. WebGL takes it from a primitive's last vertex, WebGPU from its first.",
    'Use @interpolate(flat), and if the vertices differ in that value, rotate the indices so that the last comes first.'],
  ['glsl:(gl_FragCoord|dFdy)', 'warning', 'A shader uses $1; in WebGPU y runs down the framebuffer, not up.',
    'Use @builtin(position) and dpdy, and flip y where its direction matters.'],
  ['glsl:(gl_FragColor|gl_FragData)', 'info', 'A shader writes $1.', 'Return @location values from the entry point.'],
  ['glsl:(gl_FragDepth|gl_FrontFacing|gl_VertexID|gl_InstanceID)', 'info', 'A shader uses $1.',
    'Use the @builtin frag_depth, front_facing, vertex_index or instance_index; the last counts from firstInstance.'],
  ['glsl:(gl_DrawID|gl_DepthRange)', 'warning', 'A shader reads $1, which WGSL lacks.', 'Pass it in a uniform.'],
  ['glsl:gl_ClipDistance', 'warning', 'A shader writes gl_ClipDistance, which is optional in WebGPU.',
    `${optional('clip-distances')}, or discard in the fragment shader.`],
  ['glsl:gl_CullDistance', 'error', 'A shader writes gl_CullDistance, which WGSL lacks.', 'Cull in a compute shader.'],
  ['glsl:gl_ViewID', 'error', 'A shader uses multiview, which WebGPU lacks.', 'Draw a pass for each view.'],
  ['glsl:mod', 'info', "A shader calls mod, and WGSL's % differs for negative values.", 'Write x - y * floor(x / y).'],
  ['glsl:inverse', 'warning', 'A shader calls inverse, which WGSL lacks.', 'Invert the matrix on the CPU.'],
  ['glsl:(isnan|isinf)', 'warning', 'A shader calls $1, which WGSL lacks.', 'Test the bits, with bitcast<u32>.'],
  ['glsl:textureProj', 'info', 'A shader calls textureProj, which WGSL lacks.', 'Divide the coordinates by w first.'],

  enables('EXT_disjoint_timer_query\\w*',
    `${optional('timestamp-query')}, and give passes timestampWrites.`),
  enables('\\w*(?:compressed_texture|texture_compression)\\w*',
    'WebGPU has the optional features "texture-compression-bc", "-etc2" and "-astc", and no PVRTC.'),
  enables('EXT_color_buffer_float',
    'Core WebGPU draws to 16- and 32-bit floats; "rg11b10ufloat" needs the feature "rg11b10ufloat-renderable".'),
  enables('WEBGL_provoking_vertex',
    'WebGPU always takes flat varyings from the first vertex.'),
  enables('OES_texture_float_linear', `${optional('float32-filterable')}.`),
  enables('EXT_float_blend', `${optional('float32-blendable')}.`),
  enables('EXT_texture_norm16|EXT_render_snorm',
    `${optional('texture-formats-tier1')}.`),
  enables('EXT_depth_clamp', `${optional('depth-clip-control')}.`),
  enables('WEBGL_blend_func_extended', `${optional('dual-source-blending')}.`),
  enables('WEBGL_clip_cull_distance', `${optional('clip-distances')}.`),
  enables('KHR_parallel_shader_compile', 'Use createRenderPipelineAsync.'),
  enables('WEBGL_lose_context', 'Use device.destroy() and device.lost.'),
  enables('WEBGL_debug_\\w+', 'Use adapter.info and getCompilationInfo().'),
  enables('WEBGL_multi_draw\\w*', 'Use render bundles or instancing.'),
  enables('WEBGL_multisampled_render_to_texture',
    'Use a resolveTarget, with a storeOp of "discard".'),
  ['extension:(OVR_multiview2|OCULUS_multiview|WEBGL_polygon_mode|WEBGL_render_shared_exponent|EXT_conservative_depth)',
    'warning', 'The page enables $1, which has no counterpart in WebGPU.', 'Use the path for browsers that lack it.'],
  [`extension:(${CORE_EXTENSIONS.split(/\s+/).join('|')})`,
    'info', 'The page enables $1, whose features are part of core WebGPU.', 'Remove the check.'],
  ['extension:(.*)', 'warning', 'The page enables $1, for which no WebGPU counterpart is known.',
    'See whether the page depends on it.'],
];

const SEVERITIES = ['error', 'warning', 'info'];

function issueFor(feature: string): MigrationIssue[] {
  for (const [pattern, severity, message, suggestion] of rules) {
    const matcher = new RegExp(`^${pattern}$`, 'i');
    if (matcher.test(feature)) return [{ severity, feature, message: feature.replace(matcher, message), suggestion }];
  }
  return [];
}

export function migrationReport(used: Set<string>, notes: string[]): MigrationReport {
  const takesFirstVertex = used.has('state:firstVertex') && !used.has('state:lastVertex');
  const features = [...used].filter((feature) => feature !== 'glsl:flat' || !takesFirstVertex);
  const issues = features.sort().flatMap(issueFor);
  issues.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { compatible: issues.every(({ severity }) => severity !== 'error'), issues, notes };
}
