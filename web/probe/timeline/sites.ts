// The places in the page's code from which calls come. A stack takes as long as a hundred calls, so few are taken.
import { Allowance } from '../core/allowance';
import type { Method } from '../core/hooks';
import { stackAbove } from '../core/stacks';

/** Mirrors timeline::Site. */
export interface Site {
  id: number;
  call: string;
  label: string;
  stack: string;
  /** These are since the watch began. */
  calls: number;
  ms: number;
  bytes: number;
}

const MOST_SITES = 2000;
const MOST_LABEL_LENGTH = 200;
const STACKS_PER_MS = 0.3;
const MOST_STACKS_AT_ONCE = 300;
const SAMPLING_INTERVAL = 61;

export class Sites {
  readonly all: Site[] = [];
  /** Rare calls that may explain a hitch, as timeline::Mark. */
  readonly marks: { atMs: number; site: number; bytes: number; ms: number }[] = [];
  private readonly byStack = new Map<string, Site>();
  /** By call and likeness: where the last such call came from. */
  private readonly latest = new Map<string, Map<unknown, Site>>();
  private readonly allowance = new Allowance(STACKS_PER_MS, MOST_STACKS_AT_ONCE);

  /** A call that is not `notable`, or comes when there is no time for a stack, goes to the last one of its `likeness`. */
  count(call: string, hook: Method, notable: boolean, label: unknown = '', likeness = label): Site {
    let known = this.latest.get(call);
    if (!known) this.latest.set(call, (known = new Map<unknown, Site>()));
    let site = known.get(likeness);
    const wanted = !site || notable || site.calls % SAMPLING_INTERVAL === 0;
    if (wanted && this.allowance.any) {
      this.allowance.spend();
      site = this.at(call, label, stackAbove(hook));
      if (known.size === MOST_SITES) known.clear();
      known.set(likeness, site);
    }
    site ??= this.at(call, label, '[]');
    site.calls++;
    return site;
  }

  /** For when time does not matter. */
  here(call: string, hook: Method, label?: unknown): number {
    return this.at(call, label, stackAbove(hook)).id;
  }

  /** For a stack that was taken earlier. */
  from(stack: string): number {
    return this.at('add', '', stack).id;
  }

  mark(site: Site, bytes = 0, ms = 0): void {
    if (this.marks.length === 20 * MOST_SITES) this.marks.splice(0, MOST_SITES);
    this.marks.push({ atMs: performance.now(), site: site.id, bytes, ms });
  }

  restart(): void {
    for (const site of this.all) site.calls = site.ms = site.bytes = 0;
  }

  private at(call: string, given: unknown, stack: string): Site {
    const full = this.all.length >= MOST_SITES;
    const label = typeof given === 'string' && !full ? given.slice(0, MOST_LABEL_LENGTH) : '';
    if (full) stack = '[]';
    // Labels often hold a serial number.
    const key = `${call} ${label.replace(/\d+/g, '')} ${stack}`;
    let site = this.byStack.get(key);
    if (site) return site;
    this.byStack.set(key, (site = { id: this.all.length, call, label, stack, calls: 0, ms: 0, bytes: 0 }));
    this.all.push(site);
    return site;
  }
}
