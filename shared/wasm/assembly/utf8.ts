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
