// The census's draws, by the engine's object, material and role.
import { describe, keyOf, type Subject } from '../engines/engines';
import type { Sites } from './sites';

/** Mirrors timeline::SubjectTally. */
interface SubjectTally {
  subject: object;
  site: number;
  draws: number;
  gpuMs: number;
}

const MOST_SUBJECTS = 20_000;

export class SubjectTallies {
  readonly all: SubjectTally[] = [];
  /** That of the draw that was counted last. */
  latest?: SubjectTally;
  private readonly numbers = new Map<string, number>();

  constructor(private readonly sites: Sites) {}

  /** Gives the tally's index, or -1. */
  count(drawn: Subject | undefined): number {
    const number = drawn ? (this.numbers.get(keyOf(drawn)) ?? this.add(drawn)) : -1;
    this.latest = this.all[number];
    if (this.latest) this.latest.draws++;
    return number;
  }

  private add(drawn: Subject): number {
    if (this.all.length === MOST_SUBJECTS) return -1;
    const { stack, ...subject } = describe(drawn);
    this.numbers.set(keyOf(drawn), this.all.length);
    return this.all.push({ subject, site: this.sites.from(stack), draws: 0, gpuMs: 0 }) - 1;
  }
}
