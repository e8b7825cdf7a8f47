// Shows the page's own timer queries to our timer, and hides ours from the page.
import { GPU_DISJOINT, TIME_ELAPSED } from './timer';
import type { WebGLWatcher } from './watcher';

function hookQueryMethods(watcher: WebGLWatcher, owner: string | object, suffix: string): void {
  const { session } = watcher;
  session.around(owner, `beginQuery${suffix}`, (self: object, [target, query]: [number, WebGLQuery]) => {
    const context = target === TIME_ELAPSED ? watcher.pageCaller(self) : undefined;
    context?.endPass();
    context?.timer.pageDiscards(query);
    return () => context?.timer.pageBegan(query);
  });
  session.around(owner, `endQuery${suffix}`, (self: object, [target]: [number]) => {
    const context = target === TIME_ELAPSED ? watcher.pageCaller(self) : undefined;
    context?.endPass();
    return () => context?.timer.pageEnded();
  });
  session.around(owner, `deleteQuery${suffix}`, (self: object, [query]: [WebGLQuery]) => {
    watcher.pageCaller(self)?.timer.pageDiscards(query);
  });
  session.wrap(owner, `getQuery${suffix}`, (inner) => {
    return function (this: object, ...args: unknown[]): unknown {
      const answer: unknown = inner.apply(this, args);
      return watcher.pageCaller(this)?.timer.owns(answer) ? null : answer;
    };
  });
}

export function hookQueries(watcher: WebGLWatcher, owner: string): void {
  hookQueryMethods(watcher, owner, '');
  watcher.session.wrap(owner, 'getParameter', (inner) => {
    return function (this: object, ...args: unknown[]): unknown {
      const answer: unknown = inner.apply(this, args);
      if (args[0] !== GPU_DISJOINT || answer === null) return answer;
      return watcher.pageCaller(this)?.timer.pageReadDisjoint(Boolean(answer)) ?? answer;
    };
  });
}

export function hookQueryExtension(watcher: WebGLWatcher, prototype: object): void {
  hookQueryMethods(watcher, prototype, 'EXT');
}
