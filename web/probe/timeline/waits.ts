// Times the calls that hold up the page's thread, and its waits for the GPU's results.
import { type Hooks, type Method, WEBGL_CONTEXTS } from '../core/hooks';
import type { Rows } from './rows';
import type { Sites } from './sites';

/** These wait until the GPU has drawn. */
const AFTER_DRAWING = 'readPixels finish getBufferSubData clientWaitSync';
/** These wait for the GPU process. timeline/samples.cpp has the same names. */
const QUESTIONS = `getError getParameter checkFramebufferStatus getProgramParameter getShaderParameter getProgramInfoLog
  getShaderInfoLog getUniformLocation getAttribLocation getActiveUniform getActiveAttrib getUniformBlockIndex getUniform`;
const NOTABLE_MS = 2;

export function hookWaits(
  hooks: Hooks,
  rows: Rows,
  sites: Sites,
  beforeWaiting: () => void,
  onLongWait: (ms: number) => void,
): void {
  const { guard } = hooks;
  const timed =
    (before?: () => void) =>
    (inner: Method, name: string): Method =>
      function hook(this: unknown, ...args: unknown[]): unknown {
        if (before) guard.run(before, name);
        const start = performance.now();
        const result: unknown = inner.apply(this, args);
        const ms = performance.now() - start;
        try {
          if (!guard.active) return result;
          const site = sites.count(name, hook, ms > NOTABLE_MS);
          site.ms += ms;
          rows.row.blockedMs += ms;
          if (ms <= NOTABLE_MS) return result;
          sites.mark(site, 0, ms);
          onLongWait(ms);
        } catch (fault) {
          guard.report(fault, name);
        }
        return result;
      };
  hooks.wrap(WEBGL_CONTEXTS, QUESTIONS, timed());
  hooks.wrap(WEBGL_CONTEXTS, AFTER_DRAWING, timed(beforeWaiting));
  hooks.wrap('HTMLCanvasElement', 'toDataURL', timed(beforeWaiting));
  hooks.wrap('CanvasRenderingContext2D OffscreenCanvasRenderingContext2D', 'getImageData', timed(beforeWaiting));

  for (const [owner, name] of [
    ['GPUBuffer', 'mapAsync'],
    ['GPUQueue', 'onSubmittedWorkDone'],
  ] as const) {
    hooks.around(owner, name, (self: { label: string }, [mode]: [number?], hook) => (wait: Promise<unknown>) => {
      if (mode === GPUMapMode.WRITE) return;
      const site = sites.count(name, hook, false, self.label);
      const [start, { submits }] = [performance.now(), rows];
      rows.awaited++;
      // The page gets this promise, so that a rejection which it does not handle is still reported.
      return wait.finally(
        guard.wrap(() => {
          const ms = performance.now() - start;
          rows.awaited--;
          // A page that went on submitting was not waiting.
          if (rows.submits !== submits) return;
          site.ms += ms;
          rows.waitedMs = Math.max(rows.waitedMs ?? 0, ms);
        }),
      );
    });
  }
}
