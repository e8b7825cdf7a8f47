// Follows GLSL: how long the page waits for it, and the features of the programs that are used.
import { WEBGL_CONTEXTS } from '../../core/hooks';
import type { WebGL } from '../renderers';
import type { Calls } from './calls';
import { glslFeatures, POINT_SIZE } from './glsl';

/** The calls that compile, or that wait for the compiler. */
const COMPILING = 'compileShader linkProgram getShaderParameter getProgramParameter getShaderInfoLog getProgramInfoLog';

interface Program {
  features: string[];
  used: boolean;
}

export class Shaders {
  waitedMs = 0;
  private readonly programs = new WeakMap<WebGLProgram, Program>();

  constructor(private readonly used: Set<string>) {}

  hook(calls: Calls): void {
    calls.hooks.around(WEBGL_CONTEXTS, COMPILING, () => {
      const start = performance.now();
      return calls.own ? undefined : () => void (this.waitedMs += performance.now() - start);
    });
    calls.after(WEBGL_CONTEXTS, 'linkProgram', ({ gl }, [program]: [WebGLProgram]) => void this.analyse(gl, program));
  }

  use(gl: WebGL, program: WebGLProgram): void {
    const record = this.programs.get(program) ?? this.analyse(gl, program);
    if (record.used) return;
    record.used = true;
    for (const feature of record.features) if (feature !== POINT_SIZE) this.used.add(feature);
  }

  drewPoints(program: WebGLProgram | null): void {
    if (program && this.programs.get(program)?.features.includes(POINT_SIZE)) this.used.add(POINT_SIZE);
  }

  private analyse(gl: WebGL, program: WebGLProgram): Program {
    const sources = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderSource(shader) ?? '') ?? [];
    const record = { features: sources.flatMap(glslFeatures), used: false };
    this.programs.set(program, record);
    return record;
  }
}
