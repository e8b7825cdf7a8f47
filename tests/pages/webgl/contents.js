// What the GPU made earlier, and what cannot be read back.
import { bindCorners, bufferOf, cover, framebuffer, noise, program, renderbuffer, texture, version } from './kit.js';

const SIDE = 8;

export async function contentHabits({ gl, add, show }) {
  const { COLOR_ATTACHMENT0: COLOUR, TEXTURE_2D } = gl;
  const extensions = `EXT_color_buffer_float OES_texture_float OES_texture_half_float WEBGL_depth_texture EXT_sRGB
    WEBGL_compressed_texture_s3tc WEBGL_color_buffer_float`;
  for (const name of extensions.split(/\s+/)) gl.getExtension(name);
  const ramp = program(gl, 'void main() { gl_FragColor = vec4(uv * 0.9 + 0.013, uv.x * uv.y + 0.2, 0.7); }');
  const paintRamp = () => (gl.useProgram(ramp), cover(gl));
  // Low bits show too.
  const exact = program(
    gl,
    'uniform sampler2D map; void main() { gl_FragColor = fract(texture2D(map, uv) * 37.0 + 0.3); }',
  );
  const image = (internal, format, type, data = null) => {
    const made = texture(gl);
    gl.texImage2D(TEXTURE_2D, 0, internal, SIDE, SIDE, 0, format, type, data);
    return made;
  };
  const colourTarget = () => image(gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE);
  const stored = (format, target = TEXTURE_2D, levels = 1) => {
    const made = texture(gl, target, levels > 1 ? gl.NEAREST_MIPMAP_NEAREST : gl.NEAREST);
    if (target === TEXTURE_2D || target === gl.TEXTURE_CUBE_MAP) gl.texStorage2D(target, levels, format, SIDE, SIDE);
    else gl.texStorage3D(target, levels, format, SIDE, SIDE, 3);
    return made;
  };

  const HALF = 0x8d61;
  const unsized = {
    RGBA8: [gl.RGBA, gl.UNSIGNED_BYTE],
    RGB565: [gl.RGB, gl.UNSIGNED_SHORT_5_6_5],
    RGBA4: [gl.RGBA, gl.UNSIGNED_SHORT_4_4_4_4],
    RGB5_A1: [gl.RGBA, gl.UNSIGNED_SHORT_5_5_5_1],
    RGBA32F: [gl.RGBA, gl.FLOAT],
    RGBA16F: [gl.RGBA, HALF],
    SRGB8_ALPHA8: [0x8c42, gl.UNSIGNED_BYTE],
  };
  for (const name of [...Object.keys(unsized), 'R8', 'RG8', 'RGB8', 'RGB10_A2', 'R16F', 'RG32F', 'R11F_G11F_B10F']) {
    await add(
      `a target of ${name}`,
      () => {
        const made = version === 1 ? image(unsized[name][0], ...unsized[name]) : stored(gl[name]);
        framebuffer(gl, [COLOUR, made]);
        paintRamp();
        return () => show(made, exact);
      },
      unsized[name] ? [1, 2] : [2],
    );
  }
  for (const [name, kind] of [
    ['RGBA32UI', 'u'],
    ['RG16I', 'i'],
    ['R8UI', 'u'],
    ['RGB10_A2UI', 'u'],
  ]) {
    await add(
      `a target of ${name}`,
      () => {
        const made = stored(gl[name]);
        framebuffer(gl, [COLOUR, made]);
        const value = `${kind}vec4(uv.xyxy * ${kind === 'i' ? -200 : 200}.0) + ${kind}vec4(${name === 'RGBA32UI' ? '4000000000u' : 1})`;
        gl.useProgram(program(gl, `out highp ${kind}vec4 c; void main() { c = ${value}; }`));
        cover(gl);
        const by = program(
          gl,
          `uniform highp ${kind}sampler2D map; out vec4 c;
        void main() { c = vec4(texture(map, uv) & ${kind}vec4(255)) / 255.0; }`,
        );
        return () => show(made, by);
      },
      [2],
    );
  }
  for (const name of ['LUMINANCE', 'ALPHA', 'LUMINANCE_ALPHA']) {
    await add(name, () => {
      const made = image(gl[name], gl[name], gl.UNSIGNED_BYTE, noise(2 * SIDE * SIDE));
      const by = program(gl, 'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, uv).raga; }');
      return () => show(made, by);
    });
  }
  await add(
    'LUMINANCE of floats',
    () => {
      const made = image(
        gl.LUMINANCE,
        gl.LUMINANCE,
        gl.FLOAT,
        Float32Array.from(noise(64), (byte) => byte * 1.37 - 99),
      );
      return () => show(made, exact);
    },
    [1],
  );
  for (const [name, format, type, data] of [
    ['SRGB8', 'RGB', 'UNSIGNED_BYTE', noise(192)],
    ['RGBA8_SNORM', 'RGBA', 'BYTE', new Int8Array(noise(256).buffer)],
    ['RGB9_E5', 'RGB', 'FLOAT', Float32Array.from(noise(192), (byte) => byte / 99)],
    ['RGB16F', 'RGB', 'FLOAT', Float32Array.from(noise(192), (byte) => byte / 99)],
  ]) {
    await add(
      `${name}, which cannot be attached`,
      () => {
        const made = image(gl[name], gl[format], gl[type], data);
        return () => show(made, exact);
      },
      [2],
    );
  }
  await add('floats that may not be filtered', () => {
    const made = image(version === 1 ? gl.RGBA : gl.RGBA32F, gl.RGBA, gl.FLOAT, new Float32Array(256).fill(0.41));
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    return () => show(made, exact);
  });
  await add('compressed, and then changed in part', () => {
    const [made, DXT1] = [texture(gl), 0x83f0];
    gl.compressedTexImage2D(TEXTURE_2D, 0, DXT1, SIDE, SIDE, 0, noise(32));
    gl.compressedTexSubImage2D(TEXTURE_2D, 0, 4, 0, 4, 4, DXT1, noise(8, 77));
    return () => show(made);
  });
  await add('mips that no longer match the first level', () => {
    const made = image(gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, noise(256));
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
    gl.generateMipmap(TEXTURE_2D);
    gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(256));
    const by = program(
      gl,
      'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, uv, 1.0 + floor(uv.x * 3.0)); }',
    );
    return () => show(made, by);
  });
  await add('a cube with mips', () => {
    const made = texture(gl, gl.TEXTURE_CUBE_MAP, gl.NEAREST_MIPMAP_NEAREST);
    const faces = [0, 1, 2, 3, 4, 5].map((face) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + face);
    for (const face of faces)
      gl.texImage2D(face, 0, gl.RGBA, SIDE, SIDE, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise(256, face));
    framebuffer(gl);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, COLOUR, faces[3], made, 0);
    paintRamp();
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    const by = program(
      gl,
      `uniform samplerCube map;
      void main() { gl_FragColor = textureCube(map, sin(uv.xyx * vec3(9.0, 7.0, 5.0)), uv.y * 4.0 - 4.0); }`,
    );
    return () => show(made, by, gl.TEXTURE_CUBE_MAP);
  });
  for (const [target, sampler, third] of [
    [gl.TEXTURE_3D, '3D', 'uv.x'],
    [gl.TEXTURE_2D_ARRAY, '2DArray', 'uv.x * 3.0'],
  ]) {
    await add(
      `a layer of a ${sampler} target`,
      () => {
        const made = stored(gl.RGBA16F, target);
        gl.texSubImage3D(
          target,
          0,
          0,
          0,
          0,
          SIDE,
          SIDE,
          3,
          gl.RGBA,
          gl.FLOAT,
          Float32Array.from(noise(768), (byte) => byte / 255),
        );
        framebuffer(gl);
        gl.framebufferTextureLayer(gl.FRAMEBUFFER, COLOUR, made, 0, 1);
        paintRamp();
        const by = program(
          gl,
          `uniform highp sampler${sampler} map; out vec4 c; void main() { c = texture(map, vec3(uv, ${third})); }`,
        );
        return () => show(made, by, target);
      },
      [2],
    );
  }

  const slope = (expression) => `attribute vec2 corner; varying vec2 uv;
    void main() { uv = corner; gl_Position = vec4(corner * 2.0 - 1.0, ${expression}, 1.0); }`;
  const [rising, level] = ['corner.x * 0.45 - corner.y * 0.2', '0.1'].map((depth) =>
    program(gl, 'void main() { gl_FragColor = vec4(uv, 0.8, 1.0); }', { vertex: slope(depth) }),
  );
  const withTest = (test, used) => (gl.enable(test), gl.useProgram(used), cover(gl), gl.disable(test));
  await add('a depth texture', () => {
    const depth =
      version === 1 ? image(gl.DEPTH_COMPONENT, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT) : stored(gl.DEPTH_COMPONENT32F);
    framebuffer(gl, [COLOUR, colourTarget()], [gl.DEPTH_ATTACHMENT, depth]);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    withTest(gl.DEPTH_TEST, rising);
    return () => show(depth, exact);
  });
  /** Each frame clears the colour alone, and draws where the old depth or stencil lets it. */
  const tested =
    (point, format, prepare, test, samples = 0) =>
    () => {
      const colour = colourTarget();
      const resolved = framebuffer(gl, [COLOUR, colour]);
      const drawn = framebuffer(
        gl,
        [COLOUR, samples ? renderbuffer(gl, gl.RGBA8, SIDE, SIDE, samples) : colour],
        [point, renderbuffer(gl, format, SIDE, SIDE, samples)],
      );
      prepare();
      return (toCanvas) => {
        gl.bindFramebuffer(gl.FRAMEBUFFER, drawn);
        gl.viewport(0, 0, SIDE, SIDE);
        gl.clearColor(0.3, 0, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.clearColor(0, 0, 0, 0);
        gl.depthMask(false);
        withTest(test, level);
        gl.depthMask(true);
        if (samples) {
          gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
          gl.blitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        }
        toCanvas();
        show(colour);
      };
    };
  const slopeOfDepth = () => withTest(gl.DEPTH_TEST, rising);
  const stripeOfStencil = () => {
    gl.enable(gl.SCISSOR_TEST);
    const box = gl.getParameter(gl.SCISSOR_BOX);
    gl.scissor(2, 0, 3, 5);
    gl.clearStencil(0xa5);
    gl.clear(gl.STENCIL_BUFFER_BIT);
    gl.scissor(...box);
    gl.disable(gl.SCISSOR_TEST);
    gl.stencilFunc(gl.EQUAL, 0xa5, 0xff);
  };
  await add('depth in a renderbuffer', tested(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, slopeOfDepth, gl.DEPTH_TEST));
  await add('depth beside stencil', tested(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH_STENCIL, slopeOfDepth, gl.DEPTH_TEST));
  await add(
    'stencil beside depth',
    tested(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH_STENCIL, stripeOfStencil, gl.STENCIL_TEST),
  );
  await add('stencil alone', tested(gl.STENCIL_ATTACHMENT, gl.STENCIL_INDEX8, stripeOfStencil, gl.STENCIL_TEST));
  await add(
    'multisampled stencil',
    tested(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8, stripeOfStencil, gl.STENCIL_TEST, 4),
    [2],
  );
  for (const samples of [0, 4]) {
    await add(
      `a colour renderbuffer with ${samples} samples`,
      () => {
        const colour = colourTarget();
        const resolved = framebuffer(gl, [COLOUR, colour]);
        const drawn = framebuffer(gl, [
          COLOUR,
          renderbuffer(gl, version === 1 ? gl.RGBA4 : gl.RGBA8, SIDE, SIDE, samples),
        ]);
        gl.viewport(0, 0, 5, 3);
        paintRamp();
        return (toCanvas) => {
          gl.bindFramebuffer(gl.FRAMEBUFFER, drawn);
          gl.bindTexture(TEXTURE_2D, colour);
          if (samples) gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
          if (samples) gl.blitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, gl.COLOR_BUFFER_BIT, gl.NEAREST);
          else gl.copyTexSubImage2D(TEXTURE_2D, 0, 0, 0, 0, 0, SIDE, SIDE);
          toCanvas();
          show(colour, exact);
        };
      },
      samples ? [2] : [1, 2],
    );
  }
  await add('two targets that feed each other', () => {
    const sides = [0, 1]
      .map(() => colourTarget())
      .map((colour) => ({ colour, target: framebuffer(gl, [COLOUR, colour]) }));
    return (toCanvas, frame) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, sides[frame % 2].target);
      gl.viewport(0, 0, 3 + (frame % 5), SIDE);
      show(sides[1 - (frame % 2)].colour, exact);
      toCanvas();
      show(sides[frame % 2].colour);
    };
  });
  await add(
    'transform feedback',
    () => {
      const vertex = `in vec2 corner; layout(location = 1) in vec4 before; out vec4 after; out vec2 uv;
      void main() { after = fract(before * 1.7 + corner.xyxy * 0.1 + 0.13); gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }`;
      const beforeLink = (made) => gl.transformFeedbackVaryings(made, ['after'], gl.SEPARATE_ATTRIBS);
      const made = program(gl, 'in vec4 after; out vec4 c; void main() { c = after; }', { vertex, beforeLink });
      const buffers = [0, 1].map(() => bufferOf(gl, 48));
      const sides = buffers.map((buffer, index) => {
        const [array, feedback] = [gl.createVertexArray(), gl.createTransformFeedback()];
        gl.bindVertexArray(array);
        bindCorners(gl);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 0, 0);
        gl.enableVertexAttribArray(1);
        gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, feedback);
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1 - index]);
        return { array, feedback };
      });
      gl.bindVertexArray(null);
      gl.bindBuffer(gl.ARRAY_BUFFER, null);
      return (_, frame) => {
        gl.useProgram(made);
        gl.bindVertexArray(sides[frame % 2].array);
        gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, sides[frame % 2].feedback);
        gl.beginTransformFeedback(gl.TRIANGLES);
        cover(gl);
        gl.endTransformFeedback();
        gl.bindVertexArray(null);
      };
    },
    [2],
  );
}
