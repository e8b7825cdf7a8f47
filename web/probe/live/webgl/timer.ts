// Times passes with the timer extensions. Only one such query can run at once, so ours give way to the page's.
import type { FrameRecord, PassRecord } from '../frame-record';
import type { WebGL } from '../renderers';
import type { Session } from '../session';
import type { Calls } from './calls';

export const TIME_ELAPSED = 0x88bf;
export const GPU_DISJOINT = 0x8fbb;
const CURRENT_QUERY = 0x8865;
const RESULT = 0x8866;
const RESULT_AVAILABLE = 0x8867;
/** For the last frames of a page that has stopped drawing. */
const POLL_MS = 50;
const GIVE_UP_MS = 10_000;
const MOST_PENDING = 8192;

/** WebGL 2's names. */
type Queries = Pick<
  WebGL2RenderingContext,
  'createQuery' | 'deleteQuery' | 'beginQuery' | 'endQuery' | 'getQuery' | 'getQueryParameter'
>;

interface Measurement {
  query: WebGLQuery;
  /** The page's own query, whose result we read too. */
  borrowed: boolean;
  /** A borrowed query may span several passes. Its time goes to the first. */
  passes: PassRecord[];
  frames: FrameRecord[];
  begunAt: number;
}

function queriesOf(gl: WebGL): Queries | undefined {
  // Firefox has used the WebGL 1 name under WebGL 2.
  const names = ['EXT_disjoint_timer_query_webgl2', 'EXT_disjoint_timer_query'];
  const extension = names.map((name): unknown => gl.getExtension(name)).find(Boolean);
  if (!extension) return undefined;
  if ('beginQuery' in gl) return gl;
  const methods = extension as Record<string, (...args: unknown[]) => never>;
  const method =
    (name: string) =>
    (...args: unknown[]): never =>
      methods[`${name}EXT`]?.(...args) as never;
  return {
    createQuery: method('createQuery'),
    deleteQuery: method('deleteQuery'),
    beginQuery: method('beginQuery'),
    endQuery: method('endQuery'),
    getQuery: method('getQuery'),
    getQueryParameter: method('getQueryObject'),
  };
}

export class Timer {
  /** Null where the browser has no timer. Undefined until asked, and again after the context is lost. */
  private queries?: Queries | null;
  private running?: Measurement;
  private pending: Measurement[] = [];
  private pool: WebGLQuery[] = [];
  /** Reading the disjoint flag clears it, so what we read is kept for the page. */
  private disjointForPage = false;
  private polledBurst = -1;
  private pollTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly gl: WebGL,
    private readonly calls: Pick<Calls, 'quietly'>,
    private readonly session: Pick<Session, 'explain' | 'frames' | 'guard'>,
  ) {}

  get supported(): boolean {
    return Boolean(this.queries);
  }

  catchUp(): void {
    const query = this.prepare()?.getQuery(TIME_ELAPSED, CURRENT_QUERY);
    if (query) this.pageBegan(query);
  }

  begin(pass: PassRecord, frame: FrameRecord): void {
    const { session } = this;
    const queries = this.prepare();
    if (!queries) {
      frame.untimed = 'the browser offers no WebGL timer extension';
      const suggestion = 'Firefox and Safari hide it behind a setting. Everything but GPU time still works.';
      return session.explain(
        'no-timestamps',
        'WebGL has no EXT_disjoint_timer_query here, so there is no GPU time.',
        suggestion,
      );
    }
    // Results change only between tasks.
    if (this.polledBurst !== session.frames.burst) this.poll();
    this.polledBurst = session.frames.burst;
    if (this.pending.length >= MOST_PENDING) return void (frame.untimed = 'the GPU is too far behind');
    this.running ??= this.calls.quietly(() => {
      const query = this.pool.pop() ?? queries.createQuery();
      queries.beginQuery(TIME_ELAPSED, query);
      return { query, borrowed: false, passes: [], frames: [], begunAt: performance.now() };
    });
    this.include(this.running, pass, frame);
  }

  end(): void {
    if (!this.running || this.running.borrowed) return;
    this.calls.quietly(() => this.queries?.endQuery(TIME_ELAPSED));
    this.finishRunning();
  }

  pageBegan(query: WebGLQuery): void {
    this.running ??= { query, borrowed: true, passes: [], frames: [], begunAt: performance.now() };
  }

  pageEnded(): void {
    if (this.running?.borrowed) this.finishRunning();
  }

  /** The page is about to delete or reuse a query, which may be one that we wait for. */
  pageDiscards(query: WebGLQuery): void {
    if (this.running?.query === query) this.finishRunning();
    if (!this.pending.some((each) => each.query === query)) return;
    this.poll();
    const [lost] = this.pending.filter((each) => each.query === query);
    if (!lost) return;
    this.pending = this.pending.filter((each) => each !== lost);
    for (const frame of lost.frames) frame.untimed = 'the page discarded its own timer query before the result came';
    this.settle(lost);
  }

  owns(query: unknown): boolean {
    return this.running?.borrowed === false && this.running.query === query;
  }

  /** Takes the browser's answer to the page's question, and gives the one that the page would have had without us. */
  pageReadDisjoint(disjoint: boolean): boolean {
    if (disjoint) this.discardAll();
    const answer = disjoint || this.disjointForPage;
    this.disjointForPage = false;
    return answer;
  }

  contextLost(): void {
    if (this.running) this.pending.push(this.running);
    this.running = undefined;
    for (const measurement of this.pending.splice(0)) {
      for (const frame of measurement.frames) frame.discardTimes('the context was lost');
      this.settle(measurement);
    }
    this.pool = [];
    this.queries = undefined;
  }

  dispose(): void {
    this.end();
    clearTimeout(this.pollTimer);
    const queries = [...this.pool, ...this.pending.flatMap(({ query, borrowed }) => (borrowed ? [] : [query]))];
    this.calls.quietly(() => queries.forEach((query) => this.queries?.deleteQuery(query)));
    this.pending = [];
  }

  private prepare(): Queries | null {
    if (this.gl.isContextLost()) return null;
    if (this.queries === undefined) this.queries = this.calls.quietly(() => queriesOf(this.gl)) ?? null;
    return this.queries;
  }

  private include(measurement: Measurement, pass: PassRecord, frame: FrameRecord): void {
    const { passes, frames } = measurement;
    if (passes.length > 0 && frames[0] !== frame) {
      // Waiting for it could hold up every later frame.
      for (const spanned of [...frames, frame]) spanned.untimed = "the page's own timer query spans several frames";
      return this.settle(measurement);
    }
    if (passes.push(pass) > 1) return;
    frames.push(frame);
    frame.waiting++;
  }

  private finishRunning(): void {
    if (this.running?.passes.length) this.pending.push(this.running);
    this.running = undefined;
    this.pollLater();
  }

  private pollLater(): void {
    if (this.pending.length === 0) return;
    this.pollTimer ??= setTimeout(() => {
      this.pollTimer = undefined;
      this.session.guard.run(() => this.poll());
      this.pollLater();
    }, POLL_MS);
  }

  private poll(): void {
    const { queries, gl } = this;
    if (!queries || this.pending.length === 0) return;
    if (gl.isContextLost()) return this.contextLost();
    this.calls.quietly(() => {
      const waiting = this.pending.findIndex(({ query }) => !queries.getQueryParameter(query, RESULT_AVAILABLE));
      if (gl.getParameter(GPU_DISJOINT)) {
        this.disjointForPage = true;
        this.discardAll();
      }
      for (const measurement of this.pending.splice(0, waiting < 0 ? Infinity : waiting)) {
        this.store(measurement, Number(queries.getQueryParameter(measurement.query, RESULT)) / 1e6);
      }
      while (performance.now() - (this.pending[0]?.begunAt ?? Infinity) > GIVE_UP_MS) {
        const late = this.pending.shift() as Measurement;
        for (const frame of late.frames) frame.untimed = 'the timer gave no result';
        if (!late.borrowed) queries.deleteQuery(late.query);
        this.settle(late);
      }
    });
  }

  private store(measurement: Measurement, duration: number): void {
    const [first, ...others] = measurement.passes;
    if (first) first.duration = duration;
    if (first && others.length > 0)
      first.label =
        [first, ...others.slice(0, 3)].map(({ label }) => label).join(' + ') + (others.length > 3 ? ' + …' : '');
    // Some drivers give a negative time as a huge unsigned one.
    const possible = duration >= 0 && duration <= performance.now() - measurement.begunAt + GIVE_UP_MS;
    if (!possible) for (const frame of measurement.frames) frame.discardTimes('the timer gave an impossible result');
    if (!measurement.borrowed) this.pool.push(measurement.query);
    this.settle(measurement);
  }

  private discardAll(): void {
    for (const { frames } of this.running ? [...this.pending, this.running] : this.pending) {
      for (const frame of frames)
        frame.discardTimes('the timer was disjoint: the GPU changed speed or was interrupted');
    }
  }

  private settle({ frames }: Measurement): void {
    for (const frame of frames.splice(0)) frame.waiting--;
    this.session.frames.reportSoon();
  }
}
