import punycode from "punycode/punycode.js";

/** Undefined unless the host has an international label that can be decoded. */
export function unicodeHost(host: string): string | undefined {
  try {
    return host.includes("xn--") ? punycode.toUnicode(host) : undefined;
  } catch {
    return undefined;
  }
}
