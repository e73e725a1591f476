const lenient = new TextDecoder();
const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Undefined if the bytes are not UTF-8. */
export function decodeUtf8(bytes: ArrayBuffer | Uint8Array): string | undefined {
  const text = lenient.decode(bytes);
  try {
    // The strict decoder is slower, and only a replacement character can be a fault.
    return text.includes("\ufffd") ? strict.decode(bytes) : text;
  } catch {
    return undefined;
  }
}
