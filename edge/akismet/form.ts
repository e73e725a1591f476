// URLSearchParams reads every percent-escape as UTF-8, but a blog may post in Shift_JIS or Latin-1.
import { decodeUtf8 } from "../http/utf8.ts";

export interface Form {
  /** The value of a field, or "" if it was not sent. */
  (name: string): string;
  /** Of the fields that have a value. */
  names: string[];
}

const [AMPERSAND, EQUALS, PERCENT, PLUS, SPACE] = Array.from("&=%+ ", (character) => character.charCodeAt(0));
const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

function unescaped(bytes: Uint8Array): Uint8Array {
  const plain = new Uint8Array(bytes.length);
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    const isEscape = bytes[i] === PERCENT && HEX[bytes[i + 1]] >= 0 && HEX[bytes[i + 2]] >= 0;
    plain[length++] = isEscape ? 16 * HEX[bytes[++i]] + HEX[bytes[++i]] : bytes[i] === PLUS ? SPACE : bytes[i];
  }
  return plain.subarray(0, length);
}

export class CharsetError extends Error {}

/** JavaScript clients send UTF-8 whatever `blog_charset` they declare, and other encodings are hardly ever valid UTF-8. */
function decoderFor(body: Uint8Array, charset: string): TextDecoder {
  if (!/2022/.test(charset) && decodeUtf8(unescaped(body)) !== undefined) return new TextDecoder();
  try {
    // PHP's names for two of the Japanese encodings.
    return new TextDecoder(
      charset.replace(/^(?:sjis-win|cp932)$/i, "shift_jis").replace(/^eucjp-win$/i, "euc-jp") || "utf-8",
    );
  } catch {
    throw new CharsetError();
  }
}

const MAX_FIELDS = 2000;

export function parseForm(body: Uint8Array): Form {
  const values = new Map<string, Uint8Array>();
  for (let start = 0, count = 0; start < body.length && count < MAX_FIELDS; count++) {
    const next = body.indexOf(AMPERSAND, start);
    const pair = body.subarray(start, next < 0 ? body.length : next);
    const equals = pair.indexOf(EQUALS);
    if (equals > 0) values.set(decodeUtf8(unescaped(pair.subarray(0, equals))) ?? "", pair.subarray(equals + 1));
    start += pair.length + 1;
  }
  const bytesOf = (name: string): Uint8Array => unescaped(values.get(name) ?? new Uint8Array());
  const decoder = decoderFor(body, decodeUtf8(bytesOf("blog_charset"))?.trim() ?? "unknown");
  const names = [...values].filter(([, value]) => value.length > 0).map(([name]) => name);
  return Object.assign((name: string) => decoder.decode(bytesOf(name)), { names });
}
