// AssemblyScript. What Unicode says comes from shared/base/characters.ts, once for each character.

import { TABLED_CODES } from "../../base/character-classes";

declare function describe(code: u32): u32;
export declare function compose(letter: u32, mark: u32): u32;
/** 0 past the last. */
export declare function expansionAt(code: u32, place: u32): u32;

const DESCRIPTIONS = memory.data(4 * TABLED_CODES, 16);

export function descriptionOf(code: u32): u32 {
  const known = code < u32(TABLED_CODES) ? load<u32>(code << 2, DESCRIPTIONS) : 0;
  return known ? known : learn(code);
}

function learn(code: u32): u32 {
  const description = describe(code);
  if (code < u32(TABLED_CODES)) store<u32>(code << 2, description, DESCRIPTIONS);
  return description;
}

/** All ones in each byte from `first` to `last`. */
export function isBetween(bytes: v128, first: i32, last: i32): v128 {
  return i8x16.le_u(i8x16.sub(bytes, allBytes(first)), allBytes(last - first));
}

export function isByte(bytes: v128, wanted: i32): v128 {
  return i8x16.eq(bytes, allBytes(wanted));
}

export function allBytes(byte: i32): v128 {
  return i8x16.splat(i8(byte));
}

/** How many of 16 bytes, from the first, are printable ASCII with no space after a space. */
export function printableLength(bytes: v128, isAfterSpace: bool): u32 {
  const spaces = i8x16.bitmask(isByte(bytes, 32));
  return ctz(~i8x16.bitmask(isBetween(bytes, 32, 126)) | (spaces & ((spaces << 1) | i32(isAfterSpace))));
}

/** Writes 16 bytes as 16 code points. */
export function storeCodes(codes: usize, bytes: v128): void {
  const low = i16x8.extend_low_i8x16_u(bytes);
  const high = i16x8.extend_high_i8x16_u(bytes);
  v128.store(codes, i32x4.extend_low_i16x8_u(low));
  v128.store(codes, i32x4.extend_high_i16x8_u(low), 16);
  v128.store(codes, i32x4.extend_low_i16x8_u(high), 32);
  v128.store(codes, i32x4.extend_high_i16x8_u(high), 48);
}
