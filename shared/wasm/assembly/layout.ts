// AssemblyScript. Writes pieces of text as one surface, with white space collapsed.

import { CLASS_MASK, SPACE } from "../../base/character-classes";
import { PARAGRAPH, WIDE } from "../../base/text-flags";
import { descriptionOf, printableLength, storeCodes } from "./characters";
import { codePointAt, widthAt } from "./utf8";

/** Windows and other systems turn one Shift_JIS character into different code points: 〜−‖―￠￡￢‾ or ～－∥—¢£¬~. */
function twinOf(code: u32): u32 {
  if (code === 0x301c) return 0xff5e;
  if (code === 0x2212) return 0xff0d;
  if (code === 0x2016) return 0x2225;
  if (code === 0x2015) return 0x2014;
  if (code === 0xffe0) return 0xa2;
  if (code === 0xffe1) return 0xa3;
  if (code === 0xffe2) return 0xac;
  return code === 0x203e ? 0x7e : code;
}

/**
 * `text` is UTF-8, with one byte between pieces. `pieces` has a number for each: its length in UTF-16 units above a byte
 * of flags. That is replaced by where the piece starts in the surface, and one more number follows. Returns the length.
 */
export function layOut(text: usize, pieces: usize, count: usize, codes: usize, flags: usize): usize {
  let at = text;
  let length: usize = 0;
  let isAfterSpace = true;
  // Where the last line break was written.
  let lineEnd: usize = 0;
  for (let piece = pieces; piece < pieces + (count << 2); piece += 4, at++) {
    const pieceFlags = load<u8>(piece);
    let left = load<u32>(piece) >> 8;
    store<u32>(piece, length);
    while (left > 0) {
      const code = codePointAt(at);
      if (code - 32 < 95 && !(code === 32 && isAfterSpace)) {
        const bytes = v128.load(at);
        const taken = min(left, printableLength(bytes, isAfterSpace));
        storeCodes(codes + (length << 2), bytes);
        v128.store(flags + length, i8x16.splat(pieceFlags));
        at += taken;
        left -= taken;
        length += taken;
        isAfterSpace = load<u8>(at - 1) === 32;
        continue;
      }

      at += widthAt(at);
      left -= code > 0xffff ? 2 : 1;
      if ((descriptionOf(code) & CLASS_MASK) !== SPACE) {
        store<u32>(codes + (length << 2), code - 0x3041 < 0xffe0 - 0x3041 ? code : twinOf(code));
        store<u8>(flags + length++, pieceFlags);
        isAfterSpace = false;
      } else if (length > 0) {
        let spaceFlags = isAfterSpace ? i32(load<u8>(flags + length - 1)) | WIDE : 0;
        if (!isAfterSpace) store<u32>(codes + (length++ << 2), 32);
        if (code === 10 || code === 13) spaceFlags |= WIDE;
        if (code === 10 && lineEnd === length) spaceFlags |= PARAGRAPH;
        if (code === 10) lineEnd = length;
        store<u8>(flags + length - 1, spaceFlags);
        isAfterSpace = true;
      }
    }
  }
  store<u32>(pieces + (count << 2), length);
  return length > 0 && isAfterSpace ? length - 1 : length;
}
