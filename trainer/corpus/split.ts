import { hashFraction } from "../../shared/base/hash.ts";
import type { Row } from "../../shared/post/row.ts";
import { textKey } from "../../shared/post/same-post.ts";
import { writerOrText } from "../../shared/post/writer.ts";
import { MIN_TOKENS } from "../../shared/text/likeness.ts";
import { nearDuplicates, signatureOf } from "../../shared/text/near-duplicates.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { Clusters } from "../base/clusters.ts";

/** Changing this, or the hash, would move posts between the sides, and test a champion on its own training rows. */
const TEST_SHARE = 0.25;
/** Looser than for folds, since one missed pair lets a whole wave reach both sides. */
const NEAR_DUPLICATES = { similarity: 0.5, bandLength: 2 };

function isTestWriter(row: Row): boolean {
  return hashFraction(`split ${writerOrText(row)}`) < TEST_SHARE;
}

function copiesAmong(rows: Row[]): Clusters {
  const clusters = new Clusters(rows.length);
  const firstWithText = new Map<string, number>();
  const [places, signatures]: [number[], Int32Array[]] = [[], []];
  const workspace = new Workspace();
  for (const [i, row] of rows.entries()) {
    const text = textKey(row);
    const first = firstWithText.get(text);
    if (first !== undefined) {
      clusters.join(first, i);
      continue;
    }
    firstWithText.set(text, i);
    const { hashes } = new ParsedPost(row, workspace).views(true)[0].tokens;
    if (hashes.length >= MIN_TOKENS) {
      places.push(i);
      signatures.push(signatureOf(hashes, workspace.kernel).slice());
    }
    workspace.reset();
  }
  for (const [a, b] of nearDuplicates(signatures, NEAR_DUPLICATES)) clusters.join(places[a], places[b]);
  return clusters;
}

/**
 * Whether each row is for testing. A near-duplicate goes where the first of its kind went, and any other post where its
 * writer's first went, or by a hash of the writer. Only earlier rows decide, so sides last as a corpus grows.
 */
export function testSides(rows: Row[]): boolean[] {
  const copies = copiesAmong(rows);
  const writers = new Map<string, boolean>();
  const sides: boolean[] = [];
  for (const [i, row] of rows.entries()) {
    const writer = writerOrText(row);
    sides.push(sides[copies.firstOf(i)] ?? writers.get(writer) ?? isTestWriter(row));
    if (!writers.has(writer)) writers.set(writer, sides[i]);
  }
  return sides;
}
