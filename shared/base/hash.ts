// Saved models depend on every value made here, and the tests pin them.

export const HASH_SEED: number = 0x811c9dc5 | 0;

/** Adds one code point. The high bits are well mixed, so take a bucket with `>>>`. */
export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}

/** MurmurHash3's finaliser: spreads the high bits over the whole word. */
export function avalanche(hash: number): number {
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** With the default seed, a token's hash. */
export function hashText(text: string, seed: number = HASH_SEED): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) {
    const code = text.codePointAt(i) as number;
    if (code > 0xffff) i++;
    hash = hashStep(hash, code);
  }
  return avalanche(hash);
}

/** A number in [0, 1) that depends on the text alone. */
export function hashFraction(text: string): number {
  return (hashText(text) >>> 0) / 2 ** 32;
}

/** 64 bits as hex. It tells contents apart and detects damage; it is no defence against forgery. */
export function fingerprint(text: string): string {
  let low = HASH_SEED;
  let high = text.length;
  for (let i = 0, end = text.length; i < end; i += 2) {
    const second = i + 1 < end ? text.charCodeAt(i + 1) : 32;
    low = Math.imul(low ^ text.charCodeAt(i) ^ (second << 16), 0x9e3779b1);
    low ^= low >>> 15;
    high = (Math.imul(high, 33) + low) | 0;
  }
  return hex(avalanche(high)) + hex(avalanche(low));
}

/** `toString(16)` takes a microsecond over a large number. */
const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export function hex(word: number): string {
  return (
    HEX_BYTES[word >>> 24] + HEX_BYTES[(word >>> 16) & 255] + HEX_BYTES[(word >>> 8) & 255] + HEX_BYTES[word & 255]
  );
}
