// AssemblyScript. The rolling window of shared/text/phrases.ts.

import { ENDING_SLOT_BITS } from "../limits";
import { HASH_FACTOR } from "./hash";

/** Writes each window whose bit is set in `taken`, with the offset after it, and returns how many there are. */
export function findEndings(codes: usize, length: usize, shift: u32, taken: usize, found: usize): usize {
  let window: u32 = 0;
  let next = found;
  for (let at = codes; at < codes + (length << 2); at += 4) {
    const code = load<u32>(at);
    window = select<u32>(window, (window << shift) ^ code, code === 32);
    const slot = (window * HASH_FACTOR) >> (32 - ENDING_SLOT_BITS);
    if ((load<u32>(taken + ((slot >> 5) << 2)) & (1 << slot)) === 0) continue;
    store<u32>(next, window);
    store<u32>(next, (at + 4 - codes) >> 2, 4);
    next += 8;
  }
  return (next - found) >> 3;
}
