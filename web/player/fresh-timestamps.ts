// A query keeps its value until it is written again, and replays share their query sets. Where a GPU leaves a timestamp
// out, as Metal may, an earlier replay's time would pass for this one's.
import type { PendingBytes } from '../gpu/readback';

const lastRead = new WeakMap<GPUQuerySet, BigUint64Array>();

/** Gives zero, which means no time, for each timestamp that has not changed since it was last read. */
export function freshTimestamps(querySet: GPUQuerySet, offset: number, read: PendingBytes): PendingBytes {
  const last = lastRead.get(querySet) ?? new BigUint64Array(querySet.count);
  lastRead.set(querySet, last);
  return (use) =>
    read((bytes) => {
      const times = new BigUint64Array(bytes.slice().buffer);
      const fresh = times.map((time, index) => (time === last[offset / 8 + index] ? 0n : time));
      last.set(times, offset / 8);
      return use(new Uint8Array(fresh.buffer));
    });
}
