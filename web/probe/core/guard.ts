// Keeps a bug of ours from being thrown at the page. What becomes of the fault is for each probe to say.

export class Guard {
  /** False once the probe has gone. A hook that someone else has wrapped stays in place, and must then do nothing. */
  active = true;

  /** `during` is the method that the page was calling, if that is known. */
  constructor(private readonly onFault: (fault: unknown, during?: string) => void) {}

  /** Gives undefined if the work throws. */
  run<Value>(work: () => Value, during?: string): Value | undefined {
    return this.wrap(work, during)();
  }

  /** For a callback of ours that the browser will call. */
  wrap<Args extends unknown[], Value>(work: (...args: Args) => Value, during?: string) {
    return (...args: Args): Value | undefined => {
      try {
        return this.active ? work(...args) : undefined;
      } catch (fault) {
        return void this.report(fault, during);
      }
    };
  }

  /** Watches what a promise resolves to. The page must get the one returned, or a rejection would go unreported. */
  resolved<Value>(promise: Promise<Value>, watch: (value: Value) => void, during?: string): Promise<Value> {
    return promise.then((value) => {
      this.run(() => watch(value), during);
      return value;
    });
  }

  /** For a hot path, which catches for itself. */
  report(fault: unknown, during?: string): void {
    try {
      this.onFault(fault, during);
    } catch {
      // Not even this may reach the page.
    }
  }
}
