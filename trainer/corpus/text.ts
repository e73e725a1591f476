import { isUtf8 } from "node:buffer";
import { Readable } from "node:stream";
import chardet from "chardet";
import iconv from "iconv-lite";
import { InputError } from "../errors.ts";

const CHUNK_BYTES = 1 << 20;

/** chardet alone takes English with one accent for Latin-1, so it is asked only about what is not UTF-8. */
function encodingOf(bytes: Buffer, path: string, given: string | undefined): string {
  const encoding = given ?? (isUtf8(bytes) ? "utf-8" : (chardet.detect(bytes) ?? "unknown"));
  if (iconv.encodingExists(encoding)) return encoding;
  throw new InputError(
    `${path}: cannot read the encoding "${encoding}". Save the file as UTF-8, or name another with --encoding.`,
  );
}

export function decodeText(bytes: Buffer, path: string, encoding?: string): string {
  return iconv.decode(bytes, encodingOf(bytes, path, encoding));
}

/** The text a piece at a time, since a corpus may be longer than a string can be. */
export function streamText(bytes: Buffer, path: string, encoding?: string): Readable {
  const chunks = Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, i) =>
    bytes.subarray(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES),
  );
  return Readable.from(chunks).pipe(iconv.decodeStream(encodingOf(bytes, path, encoding))) as unknown as Readable;
}
