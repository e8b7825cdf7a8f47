/** Allows so many of something in a millisecond, and some more after a pause. */
export class Allowance {
  private left: number;
  private filledAt = performance.now();

  constructor(
    private readonly perMs: number,
    private readonly most: number,
  ) {
    this.left = most;
  }

  get any(): boolean {
    const now = performance.now();
    this.left = Math.min(this.most, this.left + (now - this.filledAt) * this.perMs);
    this.filledAt = now;
    return this.left >= 1;
  }

  spend(): void {
    this.left--;
  }
}
