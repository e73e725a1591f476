import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import chardet from "chardet";
import iconv from "iconv-lite";
import { InputError } from "./errors.ts";

const CHUNK_BYTES = 1 << 20;
/** A string can be only about twice this long. */
const MAX_CHECKED_BYTES = 1 << 28;
/** East Asian encodings form a character of UTF-8 by chance about one time in four, and the others hardly ever. */
const mostByChance = (encoding: string): number => (/^(?:shift_jis|euc|gb|big5|utf-16)/i.test(encoding) ? 0.7 : 0.2);

export interface Decoding {
  encoding?: string;
  /** Told which encoding was recognised, unless it is UTF-8. */
  warn?: (message: string) => void;
}

/** Of the characters outside ASCII. */
function shareInUtf8(bytes: Buffer): number {
  const foreign = bytes.toString("utf8", 0, MAX_CHECKED_BYTES).replace(/[\0-\x7f]+/g, "");
  return foreign.replaceAll("\ufffd", "").length / foreign.length;
}

/** A file's bytes, unzipped if need be, and the text that they stand for. */
export class TextFile {
  readonly path: string;
  readonly bytes: Buffer;
  private readonly warn: Decoding["warn"];
  private encoding: string | undefined;

  constructor(path: string, bytes: Buffer, { encoding, warn }: Decoding = {}) {
    this.path = path;
    this.bytes = bytes;
    this.encoding = encoding;
    this.warn = warn;
  }

  /** The path `-` is standard input. */
  static async read(path: string, decoding?: Decoding): Promise<TextFile> {
    const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path));
    try {
      return new TextFile(path, bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes, decoding);
    } catch {
      throw new InputError(`${path}: the gzip data is damaged or cut short. Copy the file again.`);
    }
  }

  /** With every line ending in \n. */
  text(byteCount?: number): string {
    return iconv.decode(this.bytes.subarray(0, byteCount), this.knownEncoding()).replace(/\r\n?/g, "\n");
  }

  /** The text a piece at a time, since a corpus may be longer than a string can be. */
  stream(): Readable {
    const chunks = Array.from({ length: Math.ceil(this.bytes.length / CHUNK_BYTES) }, (_, i) =>
      this.bytes.subarray(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES),
    );
    return Readable.from(chunks).pipe(iconv.decodeStream(this.knownEncoding())) as unknown as Readable;
  }

  /** chardet alone takes English with one accent for Latin-1, and so does it UTF-8 with one stray byte. */
  private recognise(): string {
    if (isUtf8(this.bytes)) return "utf-8";
    const encoding = chardet.detect(this.bytes) ?? "unknown";
    if (encoding === "UTF-8" || shareInUtf8(this.bytes) > mostByChance(encoding)) {
      const lines = this.bytes.toString("latin1", 0, MAX_CHECKED_BYTES).split("\n");
      const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1 || lines.length;
      throw new InputError(
        `${this.path}:${line}: this line has bytes that are not UTF-8, unlike the rest. Mend it, or read on with --encoding utf-8, or name the file's real encoding.`,
      );
    }
    this.warn?.(`${this.path}: read as ${encoding}. If that is wrong, name the encoding with --encoding.`);
    return encoding;
  }

  private knownEncoding(): Parameters<typeof iconv.decode>[1] {
    this.encoding ??= this.recognise();
    if (iconv.encodingExists(this.encoding)) return this.encoding;
    throw new InputError(
      `${this.path}: cannot read the encoding "${this.encoding}". Save the file as UTF-8, or name another with --encoding.`,
    );
  }
}
