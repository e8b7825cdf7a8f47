import { hiddenField } from './hidden';

interface Entry<Key extends object, Info> {
  reference?: WeakRef<Key>;
  info: Info;
  bytes: number;
}

/** Lists the page's objects, and sums their sizes, without keeping them alive. An Info must not refer to its Key. */
export class Tracked<Key extends object, Info> {
  bytes = 0;
  private byKey = hiddenField<Entry<Key, Info>>();
  private readonly entries = new Set<Entry<Key, Info>>();
  private readonly collected = new FinalizationRegistry<Entry<Key, Info>>((entry) => this.forget(entry));

  get(key: unknown): Info | undefined {
    return this.byKey.get(key)?.info;
  }

  set(key: Key, info: Info, bytes = 0): void {
    let entry = this.byKey.get(key);
    if (!entry) {
      entry = { reference: new WeakRef(key), info, bytes: 0 };
      this.byKey.set(key, entry);
      this.entries.add(entry);
      // With a token for unregistering, the collector would move the page's objects in hash order; see hidden.ts.
      this.collected.register(key, entry);
    }
    if (this.entries.has(entry)) this.bytes += bytes - entry.bytes;
    Object.assign(entry, { info, bytes });
  }

  /** For an object that only `get` needs to know. */
  setUnlisted(key: Key, info: Info): void {
    this.byKey.set(key, { info, bytes: 0 });
  }

  /** Takes a destroyed object off the list. `get` still knows it. */
  retire(key: Key): void {
    const entry = this.byKey.get(key);
    if (entry) this.forget(entry);
  }

  /** Oldest first. */
  list(): [Key, Info][] {
    return [...this.entries].flatMap(({ reference, info }): [Key, Info][] => {
      const key = reference?.deref();
      return key ? [[key, info]] : [];
    });
  }

  clear(): void {
    for (const entry of this.entries) this.forget(entry);
    this.byKey = hiddenField();
  }

  private forget(entry: Entry<Key, Info>): void {
    if (this.entries.delete(entry)) this.bytes -= entry.bytes;
  }
}
