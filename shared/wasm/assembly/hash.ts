// AssemblyScript. The same functions as in shared/base/hash.ts.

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
