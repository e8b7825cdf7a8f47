// Follows GLSL: how long the page waits for it, its errors, and the features of the programs that are used.
import type { WebGL } from '../renderers';
import type { Context } from './context';
import { glslFeatures, POINT_SIZE } from './glsl';
import type { WebGLWatcher } from './watcher';

/** The calls that compile, or that wait for the compiler. */
const COMPILING = 'compileShader linkProgram getShaderParameter getProgramParameter getShaderInfoLog getProgramInfoLog';
/** Asking for a shader's status waits for its compiler, so we ask only once that has had time. */
const CHECK_AFTER_MS = 300;

interface Program {
  features: string[];
  used: boolean;
}

export class Shaders {
  waitedMs = 0;
  private readonly programs = new WeakMap<WebGLProgram, Program>();
  private readonly unchecked = new Map<WebGLShader, WebGL>();
  private checkTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly watcher: WebGLWatcher) {}

  hook(owner: string): void {
    const { watcher } = this;
    for (const name of COMPILING.split(' ')) {
      watcher.session.around(owner, name, () => {
        const start = performance.now();
        return watcher.own ? undefined : () => void (this.waitedMs += performance.now() - start);
      });
    }
    watcher.after(owner, 'compileShader', ({ gl }, [shader]: [WebGLShader]) => {
      if (!watcher.session.events.shaderError.wanted) return;
      this.unchecked.set(shader, gl);
      this.checkTimer ??= setTimeout(() => watcher.session.guard(() => this.checkAll()), CHECK_AFTER_MS);
    });
    watcher.after(owner, 'getShaderInfoLog', (_, [shader]: [WebGLShader]) => this.check(shader));
    watcher.after(owner, 'getShaderParameter', ({ gl }, [shader, name]: [WebGLShader, number]) => {
      if (name === gl.COMPILE_STATUS) this.check(shader);
    });
    watcher.after(owner, 'linkProgram', ({ gl }, [program]: [WebGLProgram]) => void this.analyse(gl, program));
  }

  use(context: Context, program: WebGLProgram | null): void {
    context.program = program;
    const record = program && (this.programs.get(program) ?? this.analyse(context.gl, program));
    if (!record || record.used) return;
    record.used = true;
    for (const feature of record.features) if (feature !== POINT_SIZE) this.watcher.used.add(feature);
  }

  drewPoints(program: WebGLProgram | null): void {
    if (program && this.programs.get(program)?.features.includes(POINT_SIZE)) this.watcher.used.add(POINT_SIZE);
  }

  dispose(): void {
    clearTimeout(this.checkTimer);
    this.unchecked.clear();
  }

  private analyse(gl: WebGL, program: WebGLProgram): Program {
    const sources = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderSource(shader) ?? '') ?? [];
    const record = { features: sources.flatMap(glslFeatures), used: false };
    this.programs.set(program, record);
    return record;
  }

  private checkAll(): void {
    this.checkTimer = undefined;
    for (const [shader, gl] of this.unchecked) {
      // Asking about one that has been deleted would leave an error for the page to find.
      if (gl.isShader(shader)) this.check(shader);
    }
    this.unchecked.clear();
  }

  private check(shader: WebGLShader): void {
    const gl = this.unchecked.get(shader);
    this.unchecked.delete(shader);
    const failed = gl && this.watcher.quietly(() => gl.getShaderParameter(shader, gl.COMPILE_STATUS) === false);
    if (!failed) return;
    const log = this.watcher.quietly(() => gl.getShaderInfoLog(shader) ?? '');
    const [, line, message = log.trim()] = /^ERROR: \d+:(\d+): (.*)/m.exec(log) ?? [];
    this.watcher.session.shaderFailed({
      shader: gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? 'vertex shader' : 'fragment shader',
      language: 'glsl',
      message,
      line: line ? Number(line) : undefined,
      source: gl.getShaderSource(shader) ?? '',
    });
  }
}
