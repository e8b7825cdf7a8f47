// Follows GLSL: how long the page waits for it, and the features of the programs that are used.
import type { WebGL } from '../renderers';
import type { Context } from './context';
import { glslFeatures, POINT_SIZE } from './glsl';
import type { WebGLWatcher } from './watcher';

/** The calls that compile, or that wait for the compiler. */
const COMPILING = 'compileShader linkProgram getShaderParameter getProgramParameter getShaderInfoLog getProgramInfoLog';

interface Program {
  features: string[];
  used: boolean;
}

export class Shaders {
  waitedMs = 0;
  private readonly programs = new WeakMap<WebGLProgram, Program>();

  constructor(private readonly watcher: WebGLWatcher) {}

  hook(owner: string): void {
    const { watcher } = this;
    for (const name of COMPILING.split(' ')) {
      watcher.session.around(owner, name, () => {
        const start = performance.now();
        return watcher.own ? undefined : () => void (this.waitedMs += performance.now() - start);
      });
    }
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

  private analyse(gl: WebGL, program: WebGLProgram): Program {
    const sources = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderSource(shader) ?? '') ?? [];
    const record = { features: sources.flatMap(glslFeatures), used: false };
    this.programs.set(program, record);
    return record;
  }
}
