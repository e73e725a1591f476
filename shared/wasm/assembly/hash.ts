// AssemblyScript. The same functions as in shared/base/hash.ts.

import { toUtf16 } from "./utf8";

export const HASH_SEED: u32 = 0x811c9dc5;
export const HASH_FACTOR: u32 = 0x9e3779b1;

export function hashStep(hash: u32, code: u32): u32 {
  return (hash ^ code) * HASH_FACTOR;
}

export function avalanche(hash: u32): u32 {
  const once = (hash ^ (hash >> 16)) * 0x85ebca6b;
  const twice = (once ^ (once >> 13)) * 0xc2b2ae35;
  return twice ^ (twice >> 16);
}

/** `units` has room for the text as UTF-16, and is left with the high half and then the low, before their avalanche. */
export function fingerprint(text: usize, length: u32, units: usize): void {
  toUtf16(text, length, units);
  store<u16>(units + (length << 1), 32);
  let low = HASH_SEED;
  let high = length;
  for (let at = units; at < units + (length << 1); at += 4) {
    low = hashStep(low, load<u32>(at));
    low ^= low >> 15;
    high = high * 33 + low;
  }
  store<u32>(units, high);
  store<u32>(units, low, 4);
}
