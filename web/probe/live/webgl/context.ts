// One WebGL context. A pass is a stretch of work on one framebuffer, within one run of script.
import { Counts, Primitive } from '../counts';
import type { PassRecord } from '../frame-record';
import { webglAdapters, type WebGL } from '../renderers';
import type { Capabilities, GraphicsApi } from '../results';
import type { Session } from '../session';
import type { Shaders } from './shaders';
import type { Timer } from './timer';

const LIMITS = `MAX_TEXTURE_SIZE MAX_CUBE_MAP_TEXTURE_SIZE MAX_RENDERBUFFER_SIZE MAX_VERTEX_ATTRIBS
  MAX_TEXTURE_IMAGE_UNITS MAX_3D_TEXTURE_SIZE MAX_DRAW_BUFFERS MAX_SAMPLES MAX_UNIFORM_BLOCK_SIZE`.split(/\s+/);

const rareModes: Record<number, string> = { [Primitive.lineLoop]: 'LINE_LOOP', [Primitive.fan]: 'TRIANGLE_FAN' };

export class Context {
  readonly api: GraphicsApi;
  /** Since the last pass ended. */
  counts = new Counts();
  /** Whether a draw now would belong to the open pass. */
  inPass = false;
  lineWidth = 1;
  private program: WebGLProgram | null = null;
  private framebuffer: WebGLFramebuffer | null = null;
  private pass?: PassRecord;
  private passFramebuffer: WebGLFramebuffer | null = null;
  private readonly framebufferNames = new WeakMap<WebGLFramebuffer, string>();
  private framebuffersSeen = 0;

  constructor(
    readonly gl: WebGL,
    readonly timer: Timer,
    private readonly session: Pick<Session, 'frames' | 'guard' | 'logCommand' | 'options' | 'regions'>,
    private readonly used: Set<string>,
    private readonly shaders: Pick<Shaders, 'drewPoints' | 'use'>,
    private readonly releaseMemory: () => void,
  ) {
    this.api = 'beginQuery' in gl ? 'webgl2' : 'webgl';
    gl.canvas.addEventListener('webglcontextlost', this.onLost);
  }

  /** Reads the state that the page set before the probe came. */
  catchUp(): void {
    const { gl } = this;
    this.framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.lineWidth = (gl.getParameter(gl.LINE_WIDTH) as number | null) ?? 1;
    this.useProgram(gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null);
    this.timer.catchUp();
  }

  useProgram(program: WebGLProgram | null): void {
    this.program = program;
    if (program) this.shaders.use(this.gl, program);
  }

  bindFramebuffer(framebuffer: WebGLFramebuffer | null): void {
    this.framebuffer = framebuffer;
    this.inPass = this.pass !== undefined && framebuffer === this.passFramebuffer;
  }

  framebufferDeleted(framebuffer: WebGLFramebuffer | null): void {
    if (framebuffer === this.framebuffer) this.bindFramebuffer(null);
  }

  drew(mode: number, vertices: number, instances: number): void {
    this.counts.addPrimitives(mode, vertices, instances);
    if (mode === Primitive.triangles) return;
    const { used, shaders } = this;
    if (mode in rareModes) used.add(`primitive:${rareModes[mode]}`);
    if (mode === Primitive.points) shaders.drewPoints(this.program);
    else if (mode < Primitive.triangles && this.lineWidth > 1) used.add('state:lineWidth');
  }

  beginPass(): void {
    this.endPass();
    if (this.gl.isContextLost()) return;
    const { session, framebuffer } = this;
    const frame = session.frames.record(this.api);
    const pass: PassRecord = {
      label: this.nameOf(framebuffer),
      type: 'render',
      counts: this.counts,
      regions: session.regions.open,
    };
    if (!framebuffer) session.frames.present(this.gl, this.gl);
    [this.pass, this.passFramebuffer, this.inPass] = [pass, framebuffer, true];
    session.logCommand('bindFramebuffer', pass.label);
    if (webglAdapters.get(this.gl)?.gpuTiming ?? session.options.webgl?.gpuTiming ?? true)
      this.timer.begin(pass, frame);
    else frame.untimed = 'GPU timing is turned off';
    frame.supported = this.timer.supported;
  }

  endPass(): void {
    const { session, pass } = this;
    if (!pass) return;
    [this.pass, this.passFramebuffer, this.inPass, this.counts] = [undefined, null, false, new Counts()];
    this.timer.end();
    session.frames.record(this.api).addPass(pass);
    const { drawCalls: calls, triangles } = pass.counts;
    if (calls > 0) session.logCommand('draw', pass.label, { calls, triangles });
  }

  capabilities(): Capabilities {
    const { gl } = this;
    const limits: Record<string, number> = {};
    for (const name of LIMITS) {
      if (name in gl) limits[name] = gl.getParameter(gl[name as 'MAX_TEXTURE_SIZE']) as number;
    }
    const features = gl.getSupportedExtensions()?.sort() ?? [];
    const gpuTiming = features.some((name) => name.startsWith('EXT_disjoint_timer_query'));
    return { api: this.api, gpuTiming, features, limits, maxTextureSize: limits.MAX_TEXTURE_SIZE };
  }

  dispose(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.onLost);
    this.timer.dispose();
  }

  private readonly onLost = (): void =>
    this.session.guard.run(() => {
      [this.framebuffer, this.program, this.lineWidth, this.counts] = [null, null, 1, new Counts()];
      this.timer.contextLost();
      this.releaseMemory();
    });

  private nameOf(framebuffer: WebGLFramebuffer | null): string {
    if (!framebuffer) return 'canvas';
    const name = this.framebufferNames.get(framebuffer) ?? `framebuffer ${++this.framebuffersSeen}`;
    this.framebufferNames.set(framebuffer, name);
    return name;
  }
}
