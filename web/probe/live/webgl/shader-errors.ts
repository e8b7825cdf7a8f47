// Reports GLSL that fails to compile or to link.
import { WEBGL_CONTEXTS } from '../../core/hooks';
import type { WebGL } from '../renderers';
import type { Session } from '../session';
import type { Calls } from './calls';

/** Asking for a status waits for the compiler, so we ask when the page does, or once the compiler has had time. */
const CHECK_AFTER_MS = 300;
const PARAMETERS = 'getShaderParameter getProgramParameter';

export class ShaderErrors {
  /** For each shader and program whose status has not been asked for, what asks. In the order of the page's calls. */
  private readonly unchecked = new Map<object, () => void>();
  private readonly failedShaders = new WeakSet<WebGLShader>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly calls: Calls,
    private readonly session: Pick<Session, 'events' | 'guard' | 'shaderFailed'>,
  ) {}

  hook(): void {
    const { calls } = this;
    const { shaderError } = this.session.events;
    calls.after(WEBGL_CONTEXTS, 'compileShader', ({ gl }, [shader]: [WebGLShader]) => {
      if (shaderError.wanted) this.checkLater(shader, () => this.checkShader(gl, shader));
    });
    calls.after(WEBGL_CONTEXTS, 'linkProgram', ({ gl }, [program]: [WebGLProgram]) => {
      if (!shaderError.wanted) return;
      // The page may detach and delete them before the check.
      const shaders = gl.getAttachedShaders(program) ?? [];
      const source = shaders.map((shader) => gl.getShaderSource(shader)).join('\n');
      this.checkLater(program, () => this.checkProgram(gl, program, shaders, source));
    });
    calls.after(WEBGL_CONTEXTS, 'getShaderInfoLog getProgramInfoLog', (_, [object]: [object]) => this.check(object));
    calls.after(WEBGL_CONTEXTS, PARAMETERS, ({ gl }, [object, name]: [object, number]) => {
      if (name === gl.COMPILE_STATUS || name === gl.LINK_STATUS) this.check(object);
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.unchecked.clear();
  }

  private checkLater(object: object, check: () => void): void {
    this.unchecked.set(object, check);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const each of [...this.unchecked.keys()]) this.session.guard.run(() => this.check(each));
    }, CHECK_AFTER_MS);
  }

  private check(object: object): void {
    const check = this.unchecked.get(object);
    this.unchecked.delete(object);
    check?.();
  }

  private checkShader(gl: WebGL, shader: WebGLShader): void {
    const { calls } = this;
    // Asking about one that has been deleted would leave an error for the page to find.
    const failed = gl.isShader(shader) && calls.quietly(() => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    if (!failed) return void this.failedShaders.delete(shader);
    this.failedShaders.add(shader);
    const log = calls.quietly(() => gl.getShaderInfoLog(shader) ?? '');
    const [, line, message = log.trim()] = /^ERROR: \d+:(\d+): (.*)/m.exec(log) ?? [];
    this.session.shaderFailed({
      shader: gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? 'vertex shader' : 'fragment shader',
      language: 'glsl',
      message,
      line: line ? Number(line) : undefined,
      source: gl.getShaderSource(shader) ?? '',
    });
  }

  private checkProgram(gl: WebGL, program: WebGLProgram, shaders: WebGLShader[], source: string): void {
    const { calls } = this;
    if (!gl.isProgram(program) || calls.quietly(() => gl.getProgramParameter(program, gl.LINK_STATUS) !== false))
      return;
    for (const shader of shaders) this.check(shader);
    // Its own error says more.
    if (shaders.some((shader) => this.failedShaders.has(shader))) return;
    const message = calls.quietly(() => gl.getProgramInfoLog(program) ?? '').replaceAll('\0', '');
    this.session.shaderFailed({ shader: 'program', language: 'glsl', message: message.trim(), source });
  }
}
