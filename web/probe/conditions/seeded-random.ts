// The random numbers of --deterministic.
import { newHooks } from '../core/visit';

/** Gives the function that moves on to a fixed later place in their series. */
export function seedRandom(): () => void {
  const hooks = newHooks();
  let count = 0;
  /** A counter, through MurmurHash3's last step. */
  const word = (): number => {
    let bits = Math.imul(++count, 0x9e3779b9);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  hooks.wrap(Math, 'random', () => () => word() / 2 ** 32);
  hooks.after('Crypto', 'getRandomValues', (_, [{ buffer, byteOffset, byteLength }]: [ArrayBufferView]) => {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    for (let index = 0; index < byteLength; index++) bytes[index] = word();
  });
  const digit = (place: string): string => (place === 'x' ? word() & 15 : 8 | (word() & 3)).toString(16);
  hooks.wrap('Crypto', 'randomUUID', () => () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit));
  // To start again would give a new object of three.js the id of an old one.
  return () => (count = 1 << 30);
}
