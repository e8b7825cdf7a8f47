// The open panel and the selected event live in the address's hash, so that a link or a reload keeps them.
import { useEffect, useState } from 'preact/hooks';

export interface Route {
  panel?: string;
  event?: number;
}

function readRoute(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const event = fields.get('event');
  return { panel: fields.get('panel') ?? undefined, event: event ? Number(event) : undefined };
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
    const fields = new URLSearchParams();
    if (next.panel !== undefined) fields.set('panel', next.panel);
    if (next.event !== undefined) fields.set('event', String(next.event));
    setRoute(next);
    // Back returns to the last panel, not through every event that an arrow key passed.
    history[next.panel === route.panel ? 'replaceState' : 'pushState'](null, '', `#${fields.toString()}`);
  };
  return [route, navigate];
}
