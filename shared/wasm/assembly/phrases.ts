// AssemblyScript. The rolling window of shared/text/phrases.ts.

import { KANA } from "../../base/character-classes";
import { ENDING_SLOT_BITS } from "../limits";
import { HASH_FACTOR } from "./hash";

/** Writes each window of letters and digits whose bit is set in `taken`, and returns how many there are. */
export function findEndings(
  codes: usize,
  classes: usize,
  length: usize,
  shift: u32,
  taken: usize,
  found: usize,
): usize {
  let window: u32 = 0;
  let next = found;
  for (let at: usize = 0; at < length; at++) {
    window = select<u32>(window, (window << shift) ^ load<u32>(codes + (at << 2)), i32(load<u8>(classes + at)) < KANA);
    const slot = (window * HASH_FACTOR) >> (32 - ENDING_SLOT_BITS);
    if ((load<u32>(taken + ((slot >> 5) << 2)) & (1 << slot)) === 0) continue;
    store<u32>(next, window);
    next += 4;
  }
  return (next - found) >> 2;
}
