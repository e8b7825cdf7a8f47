// What is open and selected lives in the address's hash, so that a link or a reload keeps it.
import { useEffect, useState } from 'preact/hooks';
import { addressOf } from './sources';

const textFields = ['panel', 'use', 'stage', 'experiment', 'overlay'] as const;
const numberFields = ['event', 'texture', 'mip', 'layer', 'x', 'y', 'z', 'buffer', 'resource'] as const;

export type Route = Partial<
  Record<(typeof textFields)[number], string> & Record<(typeof numberFields)[number], number>
>;

function readRoute(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const route: Route = {};
  for (const name of textFields) route[name] = fields.get(name) ?? undefined;
  for (const name of numberFields)
    route[name] = /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : undefined;
  return route;
}

export function useRoute(): [Route, (change: Route) => void] {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const follow = (): void => setRoute(readRoute());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  const navigate = (change: Route): void => {
    const next = { ...route, ...change };
    setRoute(next);
    // Back returns to the last panel, not through every event that an arrow key passed.
    history[next.panel === route.panel ? 'replaceState' : 'pushState'](null, '', `#${addressOf('', next).slice(1)}`);
  };
  return [route, navigate];
}
