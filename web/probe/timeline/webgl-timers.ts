// WebGL's timer queries. Only one can run at once, so ours give way to the page's, whose results we then read with it.
import { type Hooks, WEBGL_CONTEXTS } from '../core/hooks';
import { GPU_DISJOINT, TIME_ELAPSED } from '../live/webgl/timer';
import { ask, isWebGL2, type WebGL } from './webgl-state';

const [RESULT, RESULT_AVAILABLE] = [0x8866, 0x8867];

/** Gets nothing if the time is not valid. */
type OnResult = (ms?: number) => void;

export class WebGLTimers {
  /** Whether a timer of the page's is running. */
  pageRuns = false;
  private readonly extensions = new WeakMap<WebGL, object | null>();
  private endRunning?: () => void;
  private polls: (() => boolean)[] = [];

  /** `onPageTimer` is called as the page begins a timer, and `onPageEnd` as it ends one. */
  constructor(hooks: Hooks, onPageTimer: () => OnResult | undefined, onPageEnd: () => void) {
    const borrowed = new WeakMap<object, OnResult | undefined>();
    const hookQueries = (owners: string | object, begin: string, end: string, read: string): void => {
      hooks.around(owners, begin, (_, [target, query]: [number, object]) => {
        if (target !== TIME_ELAPSED) return;
        this.end();
        this.pageRuns = true;
        borrowed.set(query, onPageTimer());
      });
      hooks.after(owners, end, (_, [target]: [number]) => {
        if (target !== TIME_ELAPSED) return;
        this.pageRuns = false;
        onPageEnd();
      });
      hooks.after(owners, read, (_, [query, name]: [object, number], result: number) => {
        if (name !== RESULT) return;
        borrowed.get(query)?.(result / 1e6);
        borrowed.delete(query);
      });
    };
    hookQueries(WEBGL_CONTEXTS, 'beginQuery', 'endQuery', 'getQueryParameter');
    let hooked = false;
    hooks.after(WEBGL_CONTEXTS, 'getExtension', (_, [name]: [string], extension: object | null) => {
      if (!extension || name !== 'EXT_disjoint_timer_query' || hooked) return;
      hooked = true;
      hookQueries(Object.getPrototypeOf(extension) as object, 'beginQueryEXT', 'endQueryEXT', 'getQueryObjectEXT');
    });
  }

  get running(): boolean {
    return this.endRunning !== undefined;
  }

  get pending(): boolean {
    return this.polls.length > 0;
  }

  /** Ends the one before. Gives false if none can run. */
  begin(gl: WebGL, onResult: OnResult): boolean {
    this.end();
    const extension = this.extensionOf(gl);
    if (!extension || this.pageRuns) return false;
    const call = (name: string, ...args: unknown[]): unknown =>
      isWebGL2(gl) ? ask(gl, name, ...args) : ask(extension, `${name.replace('Parameter', 'Object')}EXT`, ...args);
    const query = call('createQuery');
    call('beginQuery', TIME_ELAPSED, query);
    this.endRunning = () => call('endQuery', TIME_ELAPSED);
    this.polls.push(() => {
      const lost = gl.isContextLost();
      if (!lost && !call('getQueryParameter', query, RESULT_AVAILABLE)) return false;
      onResult(
        lost || ask(gl, 'getParameter', GPU_DISJOINT)
          ? undefined
          : Number(call('getQueryParameter', query, RESULT)) / 1e6,
      );
      call('deleteQuery', query);
      return true;
    });
    return true;
  }

  end(): void {
    this.endRunning?.();
    this.endRunning = undefined;
  }

  poll(): void {
    this.polls = this.polls.filter((poll) => !poll());
  }

  private extensionOf(gl: WebGL): object | null | undefined {
    if (gl.isContextLost()) return void this.extensions.delete(gl);
    const name = `EXT_disjoint_timer_query${isWebGL2(gl) ? '_webgl2' : ''}`;
    if (!this.extensions.has(gl)) this.extensions.set(gl, ask(gl, 'getExtension', name) as object | null);
    return this.extensions.get(gl);
  }
}
