import { hashFraction } from "../../shared/hash.ts";
import { type Row, writerOf } from "../../shared/post.ts";
import { textKey } from "../learn/trained-on.ts";

/** Changing this, or the hash, would move posts between the sides, and test a champion on its own training rows. */
const TEST_SHARE = 0.25;

/** By a hash of the writer, or else of the text, so a post's side never changes and new labels reach both. */
export function isTestRow(row: Row): boolean {
  return hashFraction(`split ${writerOf(row) ?? textKey(row)}`) < TEST_SHARE;
}
