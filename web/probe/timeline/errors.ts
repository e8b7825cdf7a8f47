// Collects the errors of WebGPU, and of WebGL's compiler. The program hears of the rest from the browser.
import { type Hooks, WEBGL_CONTEXTS } from '../core/hooks';
import type { Sites } from './sites';
import { ask, type WebGL } from './webgl-state';

/** Mirrors timeline::PageError. */
interface PageError {
  kind: 'validation' | 'caught' | 'shader' | 'link' | 'lost';
  message: string;
  atMs: number;
  count: number;
  site: number;
  shader?: string;
  line?: number;
}

const MOST_MODULES = 200;
const MOST_ERRORS = 100;
const MOST_MESSAGE_LENGTH = 2000;
const MOST_UNCHECKED = 2000;

interface Linked {
  gl: WebGL;
  shaders: WebGLShader[];
  atMs: number;
  site: number;
}

export class PageErrors {
  private readonly errors = new Map<string, PageError>();
  /** Asking for a status waits for the compiler, so we ask when the page does, or at the end. */
  private readonly unchecked = new Map<WebGLProgram, Linked>();
  /** The text of the latest shader modules. */
  private readonly modules: string[] = [];

  constructor(hooks: Hooks, sites: Sites) {
    const { guard } = hooks;
    hooks.afterResolving('GPUAdapter', 'requestDevice', (device: GPUDevice) => {
      device.addEventListener(
        'uncapturederror',
        guard.wrap(({ error }: GPUUncapturedErrorEvent) => this.add('validation', error.message)),
      );
      void guard.resolved(device.lost, ({ reason, message }) => reason !== 'destroyed' && this.add('lost', message));
    });
    hooks.after('GPUDevice', 'createShaderModule', (_, [{ code }]: [GPUShaderModuleDescriptor]) => {
      if (this.modules.push(String(code)) > MOST_MODULES) this.modules.shift();
    });
    hooks.afterResolving(
      'GPUDevice',
      'popErrorScope',
      (error: GPUError | null) => error && this.add('caught', error.message),
    );
    hooks.around(
      'GPUDevice',
      'createRenderPipelineAsync createComputePipelineAsync',
      () => (made: Promise<unknown>) =>
        made.catch((failure: Error) => {
          guard.run(() => this.add('validation', failure.message));
          throw failure;
        }),
    );

    hooks.around(WEBGL_CONTEXTS, 'linkProgram', (gl: WebGL, [program]: [WebGLProgram], hook) => () => {
      if (this.unchecked.size === MOST_UNCHECKED || gl.isContextLost()) return;
      const shaders = gl.getAttachedShaders(program) ?? [];
      this.unchecked.set(program, { gl, shaders, atMs: performance.now(), site: sites.count('link', hook, true).id });
    });
    hooks.after(WEBGL_CONTEXTS, 'getProgramParameter', (gl: WebGL, [program, name]: [WebGLProgram, number], linked) => {
      if (name === gl.LINK_STATUS && linked) this.unchecked.delete(program);
      else if (name === gl.LINK_STATUS) this.check(program);
    });
    hooks.after(WEBGL_CONTEXTS, 'deleteProgram', (_, [program]: [WebGLProgram]) => this.unchecked.delete(program));
    hooks.around(
      WEBGL_CONTEXTS,
      'getShaderParameter',
      (gl: WebGL, [shader, name]: [WebGLShader, number], hook) =>
        (compiled: unknown) => {
          if (name === gl.COMPILE_STATUS && compiled === false)
            this.addShader(gl, shader, performance.now(), sites.here('compileShader', hook));
        },
    );
  }

  finish(): PageError[] {
    for (const program of this.unchecked.keys()) this.check(program);
    return [...this.errors.values()];
  }

  private check(program: WebGLProgram): void {
    const linked = this.unchecked.get(program);
    this.unchecked.delete(program);
    if (!linked) return;
    const { gl, shaders, atMs, site } = linked;
    if (ask(gl, 'getProgramParameter', program, gl.LINK_STATUS) !== false) return;
    // Asking about one that has been deleted would leave an error for the page to find.
    const failed = shaders.filter(
      (shader) => gl.isShader(shader) && !ask(gl, 'getShaderParameter', shader, gl.COMPILE_STATUS),
    );
    for (const shader of failed) this.addShader(gl, shader, atMs, site);
    if (failed.length === 0) this.add('link', String(ask(gl, 'getProgramInfoLog', program)), atMs, site);
  }

  private addShader(gl: WebGL, shader: WebGLShader, atMs: number, site: number): void {
    const log = String(ask(gl, 'getShaderInfoLog', shader));
    const [, line, message = log] = /^ERROR: \d+:(\d+): (.*)/m.exec(log) ?? [];
    const stage = ask(gl, 'getShaderParameter', shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? 'vertex' : 'fragment';
    const source = gl.getShaderSource(shader) ?? '';
    // A #line directive makes the number no guide to the text.
    const text = source.includes('#line') ? '' : (source.split('\n')[Number(line) - 1] ?? '');
    this.add(
      'shader',
      `${line ? `line ${line} of ` : ''}a ${stage} shader: ${message}\n${text}`,
      atMs,
      site,
      text ? { shader: source, line: Number(line) } : {},
    );
  }

  /** The browser quotes the line, and does not say whose it is. */
  private placeInWgsl(message: string): Pick<PageError, 'shader' | 'line'> {
    const [, line, quoted] = /WGSL: :(\d+):\d+ error: .*\n(.+)/.exec(message) ?? [];
    if (!quoted) return {};
    const shader = this.modules.findLast((code) => code.split('\n')[Number(line) - 1]?.trim() === quoted.trim());
    return shader ? { shader, line: Number(line) } : {};
  }

  private add(
    kind: PageError['kind'],
    text: string,
    atMs = performance.now(),
    site = -1,
    place = this.placeInWgsl(text),
  ): void {
    const message = text.replaceAll('\0', '').slice(0, MOST_MESSAGE_LENGTH);
    const known = this.errors.get(message);
    if (known) known.count++;
    else if (this.errors.size < MOST_ERRORS)
      this.errors.set(message, { kind, message, atMs, count: 1, site, ...place });
  }
}
