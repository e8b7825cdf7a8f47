import { hiddenField } from './hidden';

interface Listing<Key extends object> {
  reference: WeakRef<Key>;
  bytes: number;
}

/** Lists the page's objects, and sums their sizes. Each holds its own Info, so the list keeps nothing alive. */
export class Tracked<Key extends object, Info> {
  bytes = 0;
  private byKey = hiddenField<{ info: Info; listing?: Listing<Key> } | undefined>();
  private readonly listings = new Set<Listing<Key>>();
  private readonly collected = new FinalizationRegistry<Listing<Key>>((listing) => this.forget(listing));

  get(key: unknown): Info | undefined {
    return this.byKey.get(key)?.info;
  }

  set(key: Key, info: Info, bytes = 0): void {
    let listing = this.byKey.get(key)?.listing;
    if (!listing) {
      this.listings.add((listing = { reference: new WeakRef(key), bytes: 0 }));
      // With a token for unregistering, the collector would move the page's objects in hash order; see hidden.ts.
      this.collected.register(key, listing);
    }
    if (this.listings.has(listing)) this.bytes += bytes - listing.bytes;
    listing.bytes = bytes;
    this.byKey.set(key, { info, listing });
  }

  /** For an object that only `get` needs to know. */
  setUnlisted(key: Key, info: Info): void {
    this.byKey.set(key, { info });
  }

  /** Takes a destroyed object off the list. `get` still knows it. */
  retire(key: Key): void {
    const listing = this.byKey.get(key)?.listing;
    if (listing) this.forget(listing);
  }

  /** Oldest first. */
  list(): [Key, Info][] {
    return [...this.listings].flatMap(({ reference }): [Key, Info][] => {
      const key = reference.deref();
      return key ? [[key, this.get(key) as Info]] : [];
    });
  }

  clear(): void {
    for (const [key] of this.list()) this.byKey.set(key, undefined);
    for (const listing of this.listings) this.forget(listing);
    this.byKey = hiddenField();
  }

  private forget(listing: Listing<Key>): void {
    if (this.listings.delete(listing)) this.bytes -= listing.bytes;
  }
}
