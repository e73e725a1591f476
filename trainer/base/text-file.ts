import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import chardet from "chardet";
import iconv from "iconv-lite";
import { InputError } from "./errors.ts";

const CHUNK_BYTES = 1 << 20;

/** A file's bytes, unzipped if need be, and the text that they stand for. */
export class TextFile {
  readonly path: string;
  readonly bytes: Buffer;
  private readonly encoding: string;

  /** chardet alone takes English with one accent for Latin-1, so it is asked only about what is not UTF-8. */
  constructor(path: string, bytes: Buffer, encoding?: string) {
    this.path = path;
    this.bytes = bytes;
    this.encoding = encoding ?? (isUtf8(bytes) ? "utf-8" : (chardet.detect(bytes) ?? "unknown"));
  }

  /** The path `-` is standard input. */
  static async read(path: string, encoding?: string): Promise<TextFile> {
    const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path));
    try {
      return new TextFile(path, bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes, encoding);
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

  private knownEncoding(): Parameters<typeof iconv.decode>[1] {
    if (iconv.encodingExists(this.encoding)) return this.encoding;
    throw new InputError(
      `${this.path}: cannot read the encoding "${this.encoding}". Save the file as UTF-8, or name another with --encoding.`,
    );
  }
}
