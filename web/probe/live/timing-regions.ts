// Stretches of the page's own code, timed by name.
import type { PassRecord } from './frame-record';
import type { TimingRegion } from './results';

export interface RegionRun {
  region: TimingRegion;
  begunAt: number;
  gpuMs: number;
}

/** A page that makes up a new name on every frame must not fill the memory. */
const MOST_NAMES = 1000;
const MOST_OPEN = 100;

export class TimingRegions {
  /** Replaced, never changed, so that passes can share it. */
  open: readonly RegionRun[] = [];
  private readonly regions = new Map<string, TimingRegion>();

  begin(name: string): void {
    const region = this.get(name);
    this.regions.delete(name);
    this.regions.set(name, region);
    if (this.regions.size > MOST_NAMES) this.regions.delete(this.regions.keys().next().value as string);
    this.open = [...this.open.slice(1 - MOST_OPEN), { region, begunAt: performance.now(), gpuMs: 0 }];
  }

  end(name: string): void {
    const run = this.open.findLast(({ region }) => region.name === name);
    if (!run) return;
    this.open = this.open.filter((other) => other !== run);
    run.region.duration = performance.now() - run.begunAt;
    run.region.count++;
  }

  get(name: string): TimingRegion {
    return this.regions.get(name) ?? { name, count: 0 };
  }

  addGpuTimes(passes: PassRecord[]): void {
    for (const { regions, duration = 0 } of passes) {
      for (const run of regions) run.region.gpuDuration = run.gpuMs += duration;
    }
  }
}
