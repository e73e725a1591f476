import { hashFraction } from "../../shared/base/hash.ts";
import type { Row } from "../../shared/post/row.ts";
import { writerOrText } from "../../shared/post/writer.ts";

/** Changing this, or the hash, would move posts between the sides, and test a champion on its own training rows. */
const TEST_SHARE = 0.25;

/** By a hash of the writer, or else of the text, so a post's side never changes and new labels reach both. */
export function isTestRow(row: Row): boolean {
  return hashFraction(`split ${writerOrText(row)}`) < TEST_SHARE;
}
