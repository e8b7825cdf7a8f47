// What the WebGL test pages share.
import { option } from '../kit.js';

export const version = option('version', 2);

export function contextOf(canvas, attributes = {}) {
  const gl = canvas.getContext(version === 1 ? 'webgl' : 'webgl2', { antialias: false, ...attributes });
  // WebGL 1's extensions, under WebGL 2's names. A page that keeps a method must be followed too.
  for (const name of version === 1 && !option('bare') ? ['OES_vertex_array_object', 'ANGLE_instanced_arrays'] : []) {
    const extension = gl.getExtension(name);
    for (const key in extension)
      if (typeof extension[key] === 'function') gl[key.replace(/(OES|ANGLE)$/, '')] = extension[key].bind(extension);
  }
  return gl;
}

export function compile(gl, type, source) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}

const COVER = `attribute vec2 corner; varying vec2 uv; uniform float depth;
  void main() { uv = corner; gl_Position = vec4(corner * 2.0 - 1.0, depth, 1.0); }`;

/** `fragment` is GLSL ES 3.00 if it has `out`. With no `vertex`, the program covers the viewport and gives it `uv`. */
export function program(gl, fragment, { vertex, name, beforeLink } = {}) {
  const isNew = /\bout\b/.test(fragment);
  const head = `${isNew ? '#version 300 es\n' : ''}${name ? `#define SHADER_NAME ${name}\n` : ''}`;
  const cover = isNew ? COVER.replace('attribute', 'in').replace('varying', 'out') : COVER;
  const made = gl.createProgram();
  const [directives, body] = /^((?:#extension.*\n)*)([^]*)/.exec(fragment).slice(1);
  const shaders = [
    compile(gl, gl.VERTEX_SHADER, head + (vertex ?? cover)),
    compile(
      gl,
      gl.FRAGMENT_SHADER,
      `${head}${directives}precision highp float; ${isNew ? 'in' : 'varying'} vec2 uv;\n${body}`,
    ),
  ];
  for (const shader of shaders) gl.attachShader(made, shader);
  gl.bindAttribLocation(made, 0, 'corner');
  beforeLink?.(made);
  gl.linkProgram(made);
  if (!gl.getProgramParameter(made, gl.LINK_STATUS))
    throw new Error([...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(made)].join(''));
  return Object.assign(made, { shaders, at: (uniform) => gl.getUniformLocation(made, uniform) });
}

export function bufferOf(gl, data, target = gl.ARRAY_BUFFER) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/** Points attribute 0 at one triangle that covers the viewport. */
export function bindCorners(gl) {
  const buffer = bufferOf(gl, new Float32Array([0, 0, 2, 0, 0, 2]));
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  return buffer;
}

export const cover = (gl) => gl.drawArrays(gl.TRIANGLES, 0, 3);

/** It is left bound. */
export function texture(gl, target = gl.TEXTURE_2D, filter = gl.NEAREST) {
  const made = gl.createTexture();
  gl.bindTexture(target, made);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter === gl.LINEAR ? gl.LINEAR : gl.NEAREST);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(target, name, gl.CLAMP_TO_EDGE);
  return made;
}

export function renderbuffer(gl, format, width, height = width, samples = 0) {
  const made = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, made);
  if (samples) gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
  else gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
  return made;
}

/** `attachments` are [point, texture or renderbuffer]. It is left bound. */
export function framebuffer(gl, ...attachments) {
  const made = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, made);
  for (const [point, object] of attachments) {
    if (object instanceof WebGLTexture) gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, object, 0);
    else gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, object);
  }
  return made;
}

/** Bytes that differ from their neighbours, and from those of another seed. */
export const noise = (length, seed = 1) =>
  Uint8Array.from({ length }, (_, index) => ((index + seed) * 2654435761 + index * index * 40503) >>> 13);
