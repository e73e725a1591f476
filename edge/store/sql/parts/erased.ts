// What an erasure takes. trainer/corpus/erasures.ts does the same to a corpus.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";

/** Of a row with a writer and a sender: three hashes are a blog, a name and an account. */
export const HAS_ACCOUNT: Sql = sql`(writer GLOB 'id:*' OR length(sender) > 33)`;

/** An `erasure` that has noted a post takes each copy of it, but for one that another account sent. */
export const TAKES_COPY: Sql = sql`(instr(sender, erasure) OR NOT ${HAS_ACCOUNT})`;

/** Of a row called `copy`. */
export const IS_ERASED: Sql = sql`EXISTS (SELECT 1 FROM erased_posts WHERE post_key = copy.post_key AND ${TAKES_COPY})`;

/** Whether a write that began at `time` was overtaken by an erasure with one of the hashes in the text `keys`. */
export const erasedSince = (time: Sql | number, keys: Sql | string | undefined): Sql =>
  sql`EXISTS (SELECT 1 FROM erasures WHERE erasures.at > ${time} AND instr(${keys}, erasures.key))`;

/** Two accounts with one name can send the same post. Their senders then differ, and are equally long. */
export const mayBeFrom = (sender: Sql | string): Sql =>
  sql`(sender = ${sender} OR length(sender) != length(${sender}))`;
