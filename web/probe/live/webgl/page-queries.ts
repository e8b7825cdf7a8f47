// Shows the page's own timer queries to our timer, and hides ours from the page.
import { WEBGL_CONTEXTS, type Owners } from '../../core/hooks';
import type { Calls } from './calls';
import { GPU_DISJOINT, TIME_ELAPSED } from './timer';

export function hookQueries(calls: Calls, owners: Owners, suffix = ''): void {
  const { hooks } = calls;
  hooks.around(owners, `beginQuery${suffix}`, (self: object, [target, query]: [number, WebGLQuery]) => {
    const context = target === TIME_ELAPSED ? calls.pageCaller(self) : undefined;
    context?.endPass();
    context?.timer.pageDiscards(query);
    return () => context?.timer.pageBegan(query);
  });
  hooks.around(owners, `endQuery${suffix}`, (self: object, [target]: [number]) => {
    const context = target === TIME_ELAPSED ? calls.pageCaller(self) : undefined;
    context?.endPass();
    return () => context?.timer.pageEnded();
  });
  hooks.around(owners, `deleteQuery${suffix}`, (self: object, [query]: [WebGLQuery]) => {
    calls.pageCaller(self)?.timer.pageDiscards(query);
  });
  hooks.around(owners, `getQuery${suffix}`, (self: object) => (answer: unknown) => {
    return calls.pageCaller(self)?.timer.owns(answer) ? null : answer;
  });
}

export function hookDisjointFlag(calls: Calls): void {
  calls.hooks.around(WEBGL_CONTEXTS, 'getParameter', (self: object, [name]: [number]) => {
    if (name !== GPU_DISJOINT) return undefined;
    return (flag: boolean | null) => (flag === null ? flag : calls.pageCaller(self)?.timer.pageReadDisjoint(flag));
  });
}
