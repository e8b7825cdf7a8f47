import type { Unsubscribe } from './api';

/** Calls listeners so that one that throws disturbs neither the others nor the page's frame. */
export class Emitter<Value> {
  private readonly listeners = new Set<(value: Value) => void>();
  /** A listener that throws on every frame is logged once. */
  private readonly failed = new WeakSet<object>();

  get wanted(): boolean {
    return this.listeners.size > 0;
  }

  on(listener: (value: Value) => void): Unsubscribe {
    if (typeof listener !== 'function') throw new TypeError('framescope: a listener must be a function');
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.listeners]) {
      try {
        if (this.listeners.has(listener)) listener(value);
      } catch (exception) {
        if (!this.failed.has(listener)) console.error('framescope: a listener threw', exception);
        this.failed.add(listener);
      }
    }
  }

  clear(): void {
    this.listeners.clear();
  }
}
