// AssemblyScript. Reads UTF-8 that is known to be well formed.

/** How many bytes the character at this address has. */
export function widthAt(at: usize): u32 {
  return max<u32>(1, clz(~(u32(load<u8>(at)) << 24)));
}

export function codePointAt(at: usize): u32 {
  const lead: u32 = load<u8>(at);
  if (lead < 0x80) return lead;
  const two = (lead << 6) | (load<u8>(at, 1) & 63);
  if (lead < 0xe0) return two & 0x7ff;
  const three = (two << 6) | (load<u8>(at, 2) & 63);
  return lead < 0xf0 ? three & 0xffff : ((three << 6) | (load<u8>(at, 3) & 63)) & 0x1fffff;
}

/** Writes `length` units of UTF-16. */
export function toUtf16(text: usize, length: usize, units: usize): void {
  for (let at = text, next = units; next < units + (length << 1); ) {
    if (load<u8>(at) < 0x80) {
      const bytes = v128.load(at);
      v128.store(next, i16x8.extend_low_i8x16_u(bytes));
      v128.store(next, i16x8.extend_high_i8x16_u(bytes), 16);
      const ascii = ctz(i8x16.bitmask(bytes) | 0x10000);
      at += ascii;
      next += ascii << 1;
      continue;
    }
    const code = codePointAt(at);
    at += widthAt(at);
    store<u32>(next, code > 0xffff ? (0xd7c0 + (code >> 10)) | ((0xdc00 | (code & 0x3ff)) << 16) : code);
    next += code > 0xffff ? 4 : 2;
  }
}
