// State, programs and vertices that were set once; and the less usual ways to draw.
import { bindCorners, bufferOf, compile, cover, noise, program, texture, version } from './kit.js';

const PLAIN = 'uniform vec4 colour; void main() { gl_FragColor = colour; }';
const TINTED = {
  vertex: `attribute vec2 corner; attribute vec4 tint; varying vec4 given; varying vec2 uv;
    void main() { given = tint; uv = corner; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }`,
  fragment: 'varying vec4 given; void main() { gl_FragColor = given; }',
};

export async function stateHabits({ gl, add, corners }) {
  const drawing = (used) => () => (gl.useProgram(used), cover(gl));
  const plain = (...colour) => {
    const made = program(gl, PLAIN);
    gl.useProgram(made);
    gl.uniform4f(made.at('colour'), ...colour, 1);
    return made;
  };
  const tinted = (location) =>
    program(gl, TINTED.fragment, { ...TINTED, beforeLink: (made) => gl.bindAttribLocation(made, location, 'tint') });

  await add('uniforms of every kind', () => {
    const made = program(
      gl,
      `struct Light { vec3 colour; bool on; }; uniform Light lights[2]; uniform mat3 turn; uniform float list[3];
      uniform ivec2 whole; uniform float far;
      void main() {
        vec3 light = lights[1].on && far > 1e30 ? turn * lights[1].colour : lights[0].colour;
        gl_FragColor = vec4(light + list[2] + float(whole.y) / 100.0, 1.0);
      }`,
    );
    gl.useProgram(made);
    gl.uniform3f(made.at('lights[1].colour'), 0.1, 0.3, 0.5);
    gl.uniform1i(made.at('lights[1].on'), 7);
    gl.uniformMatrix3fv(made.at('turn'), false, [0, 1, 0, 0, 0, 1, 1, 0, 0]);
    gl.uniform1f(made.at('list[2]'), 0.125);
    gl.uniform2iv(made.at('whole'), new Int32Array([3, 20]));
    gl.uniform1f(made.at('far'), Infinity);
    return drawing(made);
  });
  await add('a uniform from the frame before', () => {
    const made = plain(1, 1, 0);
    const colour = made.at('colour');
    return (_, frame) => {
      drawing(made)();
      gl.uniform4fv(colour, [frame / 16, '0.5', 0.25, 1]);
    };
  });
  await add(
    'a uniform from part of a heap, transposed',
    () => {
      const made = program(gl, 'uniform mat3x2 m; out vec4 c; void main() { c = vec4(m[2], m[0].y, 1.0); }');
      const [heap, at] = [Float32Array.from({ length: 100_000 }, (_, index) => (index % 7) / 7), made.at('m')];
      return () => (gl.useProgram(made), gl.uniformMatrix3x2fv(at, true, heap, 5003, 6), cover(gl));
    },
    [2],
  );
  await add('a constant attribute', () => {
    gl.vertexAttrib4f(5, 0.9, 0.2, 0.6, 1);
    return drawing(tinted(5));
  });
  await add(
    'a constant attribute of integers',
    () => {
      const vertex = `in vec2 corner; layout(location = 6) in ivec4 n; flat out vec4 given; out vec2 uv;
      void main() { given = vec4(n) / -8.0; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }`;
      gl.vertexAttribI4i(6, -1, -5, -3, -8);
      return drawing(program(gl, 'flat in vec4 given; out vec4 c; void main() { c = given; }', { vertex }));
    },
    [2],
  );
  await add('shaders changed, detached and deleted after the link', () => {
    const made = plain(0.2, 0.9, 0.4);
    const [vertex, fragment] = made.shaders;
    gl.shaderSource(fragment, 'void main() { gl_FragColor = vec4(1.0); }');
    gl.compileShader(fragment);
    gl.detachShader(made, vertex);
    gl.deleteShader(vertex);
    gl.bindAttribLocation(made, 3, 'corner');
    return drawing(made);
  });
  await add('a source that was set, but not compiled, before the link', () => {
    const beforeLink = (made) => gl.shaderSource(gl.getAttachedShaders(made)[1], 'nonsense');
    return drawing(program(gl, 'void main() { gl_FragColor = vec4(0.7, 0.1, 0.9, 1.0); }', { beforeLink }));
  });
  await add('a program that is linked again in each frame', () => {
    const made = plain(1, 1, 1);
    return (_, frame) => {
      gl.useProgram(made);
      gl.detachShader(made, made.shaders[1]);
      made.shaders[1] = compile(
        gl,
        gl.FRAGMENT_SHADER,
        `precision highp float; ${PLAIN.replace('= colour', `= colour * ${frame}.0`)}`,
      );
      gl.attachShader(made, made.shaders[1]);
      gl.linkProgram(made);
      gl.uniform4f(made.at('colour'), 0.1, 0.05, 0.02, 1);
      cover(gl);
    };
  });
  await add(
    'a uniform block',
    () => {
      const made = program(gl, 'layout(std140) uniform Paint { vec4 a; vec4 b; }; out vec4 c; void main() { c = b; }');
      const buffer = bufferOf(
        gl,
        Float32Array.from({ length: 128 }, (_, index) => (index % 5) / 5 + 0.1),
        gl.UNIFORM_BUFFER,
      );
      gl.uniformBlockBinding(made, 0, 9);
      gl.bindBufferRange(gl.UNIFORM_BUFFER, 9, buffer, 256, 32);
      return drawing(made);
    },
    [2],
  );
  const indexed =
    (...indices) =>
    () => {
      const [made, array] = [tinted(2), gl.createVertexArray()];
      gl.bindVertexArray(array);
      bindCorners(gl);
      bufferOf(gl, noise(32));
      gl.bufferSubData(gl.ARRAY_BUFFER, 8, noise(12, 9));
      gl.vertexAttribPointer(2, 3, gl.UNSIGNED_BYTE, true, 8, 4);
      gl.enableVertexAttribArray(2);
      bufferOf(gl, new Uint16Array(indices), gl.ELEMENT_ARRAY_BUFFER);
      gl.bindVertexArray(null);
      return () => {
        gl.useProgram(made);
        gl.bindVertexArray(array);
        gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 2 * (indices.length - 3));
        gl.bindVertexArray(null);
      };
    };
  await add('a vertex array with indices, whose buffer was written in part', indexed(9, 2, 0, 1));
  await add('another vertex array', indexed(0, 1, 2));
  await add('instances', () => {
    const made = tinted(4);
    bufferOf(gl, noise(12, 4));
    gl.vertexAttribPointer(4, 4, gl.UNSIGNED_BYTE, true, 0, 0);
    gl.vertexAttribDivisor(4, 2);
    gl.enableVertexAttribArray(4);
    return () => (gl.useProgram(made), gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 5));
  });
  await add('a multi-draw', () => {
    const extension = gl.getExtension('WEBGL_multi_draw');
    const vertex = `#extension GL_ANGLE_multi_draw : require
      attribute vec2 corner; varying vec4 given; varying vec2 uv;
      void main() { given = vec4(float(gl_DrawID) * 0.4, 0.5, 0.1, 1.0); gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }`;
    const made = program(gl, TINTED.fragment, { vertex });
    const [firsts, counts] = [new Int32Array([7, 7, 0, 0, 0]), [9, 3, 3, 3, 9]];
    return () => (gl.useProgram(made), extension.multiDrawArraysWEBGL(gl.TRIANGLES, firsts, 2, counts, 1, 3));
  });
  await add('blending, a mask and a scissor that are only switched on', () => {
    const made = plain(0.8, 0.6, 0.9);
    gl.blendFuncSeparate(gl.CONSTANT_COLOR, gl.ONE, gl.ONE, gl.ZERO);
    gl.blendColor(0.5, 0.25, 1, 1);
    gl.scissor(0, 0, 500, 61);
    return () => {
      for (const capability of [gl.BLEND, gl.SCISSOR_TEST]) gl.enable(capability);
      drawing(made)();
      for (const capability of [gl.BLEND, gl.SCISSOR_TEST]) gl.disable(capability);
    };
  });
  await add('a texture on a high unit', () => {
    const made = program(gl, 'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, uv * 2.0); }');
    gl.useProgram(made);
    gl.uniform1i(made.at('map'), 7);
    gl.activeTexture(gl.TEXTURE7);
    texture(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise(16));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
    gl.activeTexture(gl.TEXTURE0);
    if (version === 2) {
      const sampler = gl.createSampler();
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.bindSampler(7, sampler);
    }
    return drawing(made);
  });
  await add(
    'queries and syncs',
    () => {
      const made = plain(0.3, 0.3, 0.9);
      const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2');
      const targets = [gl.ANY_SAMPLES_PASSED, timer.TIME_ELAPSED_EXT];
      const queries = targets.map(() => gl.createQuery());
      return () => {
        targets.forEach((target, index) => gl.beginQuery(target, queries[index]));
        drawing(made)();
        targets.forEach((target) => gl.endQuery(target));
        const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        gl.clientWaitSync(sync, 0, 0);
        gl.deleteSync(sync);
      };
    },
    [2],
  );
  await add('calls that fail', () => {
    const [made, other] = [plain(0.9, 0.5, 0.1), plain(0, 0, 0)];
    const [colour, foreign] = [made.at('colour'), other.at('colour')];
    return () => {
      gl.useProgram(made);
      gl.uniform4f(foreign, 1, 1, 1, 1);
      gl.uniform1i(colour, 1);
      gl.viewport(0, 0, -1, -1);
      gl.drawArrays(gl.TRIANGLES, -1, 3);
      const errors = [...new Set(Array.from({ length: 6 }, () => gl.getError()))].sort();
      gl.getParameter(0x1234);
      if (String(errors) === String([0, gl.INVALID_VALUE, gl.INVALID_OPERATION])) cover(gl);
      gl.getError();
    };
  });
  await add('objects that last one frame', () => {
    const made = tinted(3);
    return (_, frame) => {
      const buffer = bufferOf(gl, noise(12, frame));
      gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, 0, 0);
      gl.enableVertexAttribArray(3);
      drawing(made)();
      gl.disableVertexAttribArray(3);
      gl.deleteBuffer(buffer);
      gl.bindBuffer(gl.ARRAY_BUFFER, corners);
    };
  });
}
