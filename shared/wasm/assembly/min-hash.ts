// AssemblyScript. The MinHash of shared/text/near-duplicates.ts.

import { SIGNATURE_LENGTH } from "../limits";
import { avalanche, hashStep } from "./hash";

/** Writes the signature of a list of token hashes, which it overwrites. */
export function minHash(tokens: usize, count: usize, signature: usize): void {
  const end = tokens + (count << 2);
  for (let at = tokens, before: u32 = 0; at < end; at += 4) {
    const token = load<u32>(at);
    store<u32>(at, avalanche(hashStep(31 * before, token)));
    before = token;
  }
  for (let k: u32 = 0; k < u32(SIGNATURE_LENGTH); k++) store<u32>(signature + (k << 2), avalanche(k + 1) | 1);
  for (let four = signature; four < signature + 4 * SIGNATURE_LENGTH; four += 16) {
    const multipliers = v128.load(four);
    let least = i32x4.splat(0x7fffffff);
    for (let at = tokens; at < end; at += 4) least = i32x4.min_s(least, i32x4.mul(v128.load32_splat(at), multipliers));
    v128.store(four, least);
  }
}
