/** The page's descriptor as the browser would read it, getters and inherited members too, but for `changes`. */
export function changed<Descriptor extends object>(descriptor: Descriptor, changes: Partial<Descriptor>): Descriptor {
  const copy = { ...descriptor, ...changes };
  if (Object.getPrototypeOf(descriptor) === Object.prototype) return copy;
  const inherited = new Proxy({}, { get: (_, key): unknown => Reflect.get(descriptor, key) });
  return Object.setPrototypeOf(copy, inherited) as Descriptor;
}

/** A descriptor's sequence. An iterator that can run only once is the browser's to use up, and reads as empty. */
export function listed<Item>(sequence: Iterable<Item> | undefined): Item[] {
  if (Array.isArray(sequence)) return sequence as Item[];
  return sequence && !('next' in sequence) ? [...sequence] : [];
}

/** 53 bits: two multiplicative hashes side by side. */
export function hashText(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 5) | (high >>> 27)) ^ unit, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export const nameOf = (kind: string, label: string): string =>
  label ? `${kind} "${label}"` : `An unlabelled ${kind.toLowerCase()}`;
