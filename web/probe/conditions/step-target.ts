// Finds the element of --click or --wait-for. record/page_steps.cpp asks until it is there.
import type { Steps } from './steps';

/** Where to click; or, in words that follow the selector, why not yet. */
type Target = { x: number; y: number } | { waiting: string } | { invalid: true };

function matchesIn(root: Document | ShadowRoot, selector: string): Element[] {
  const hosts = [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  return [...root.querySelectorAll(selector), ...hosts.flatMap((shadow) => matchesIn(shadow, selector))];
}

function clickTarget(matches: Element[]): Target {
  const element = matches.find((each) => each.checkVisibility({ visibilityProperty: true }));
  if (!element) return { waiting: 'matches only elements that are hidden' };
  if (element.matches(':disabled')) return { waiting: 'matches an element that is disabled' };
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const middle = (from: number, to: number, most: number): number => (Math.max(from, 0) + Math.min(to, most)) / 2;
  const [x, y] = [middle(left, right, innerWidth), middle(top, bottom, innerHeight)];
  const hit = (element.getRootNode() as Document).elementFromPoint(x, y);
  if (element.contains(hit)) return { x, y };
  return {
    waiting: `matches an element that is covered by ${hit?.localName ?? 'something'}${hit?.id ? `#${hit.id}` : ''}`,
  };
}

export function findTarget(steps: Steps | undefined, selector: string, clicks: boolean, isLast: boolean): Target {
  let matches: Element[];
  try {
    matches = matchesIn(document, selector);
  } catch {
    return { invalid: true };
  }
  if (matches.length === 0) return { waiting: 'matches nothing' };
  const target = clicks ? clickTarget(matches) : { x: 0, y: 0 };
  // In the same task, so that the first frame after it counts.
  if (isLast && clicks && 'x' in target) addEventListener('click', () => steps?.done(), { capture: true, once: true });
  if (isLast && !clicks) steps?.done();
  return target;
}
