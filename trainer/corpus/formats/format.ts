import type { Erasure } from "../../../shared/post/erasure.ts";
import type { Label } from "../../../shared/post/post.ts";
import type { Row } from "../../../shared/post/row.ts";
import type { TextFile } from "../../base/text-file.ts";
import type { ReadOptions } from "../options.ts";
import type { Field } from "./columns.ts";

/** Stands for an item that is passed over on purpose: a draft, a private or deleted post, or no post at all. */
export const LEFT_OUT: unique symbol = Symbol("left out");

/** Stands for one of WordPress's records whose type is not known to be anyone's writing. */
export class OtherType {
  readonly type: string;

  constructor(type: string) {
    this.type = type;
  }
}

export type Entry = Row | Erasure | OtherType | typeof LEFT_OUT;
export type Entries = Iterable<Entry> | AsyncIterable<Entry>;

export interface InputFile {
  file: TextFile;
  /** In lower case, without .gz. */
  name: string;
  /** Enough of its text to tell the format by. */
  readonly start: string;
  /** Its name below the folder that it was found in, and the label that the folder's name gives. */
  inFolder?: { name: string; label: Label | undefined };
}

export interface InputFormat {
  matches(input: InputFile, options: ReadOptions): boolean;
  read(input: InputFile, options: ReadOptions): Entries;
}

/** One row of a table, under the file's own names. `where` gives the file and the line. */
export interface NamedRecord {
  record: unknown;
  where: string;
}

/** A format whose rows have names of their author's choosing. It holds posts, or labels of blogs. */
export interface TableFormat {
  /** `needed` is the column that such a table must have. */
  matches(input: InputFile, needed: Field, options: ReadOptions): boolean;
  records(input: InputFile, needed: Field, options: ReadOptions): Iterable<NamedRecord> | AsyncIterable<NamedRecord>;
}

const START_BYTES = 16_384;

export function inputFile(file: TextFile, inFolder?: InputFile["inFolder"]): InputFile {
  let start: string | undefined;
  return {
    file,
    name: file.path.toLowerCase().replace(/\.gz$/, ""),
    inFolder,
    // Mail names its own encodings, and must not be decoded as a whole.
    get start() {
      start ??= file.text(START_BYTES).trimStart();
      return start;
    },
  };
}
