import { LABELS } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { writerOf } from "../../shared/post/writer.ts";
import { nearDuplicates } from "../../shared/text/near-duplicates.ts";
import { range } from "../base/arrays.ts";
import { Clusters } from "../base/clusters.ts";
import type { Random } from "../base/random.ts";
import { shuffle } from "../base/random.ts";

/** Keeping a larger writer together would leave some fold with too little of a class to learn from. */
const MAX_WRITER_SHARE = 0.5;

const NEAR_DUPLICATES = { similarity: 0.7, bandLength: 4 };

/** Rows that must stay on one side of any split: a writer's, and near-duplicates. */
export function groupRows(rows: Row[], signatures: Int32Array[]): number[][] {
  const clusters = new Clusters(rows.length);
  const count = (label: string): number[] => rows.map((row) => Number(row.label === label));
  const sizes = [count("spam"), count("ham")];
  const limits = sizes.map((size) => MAX_WRITER_SHARE * size.reduce((a, b) => a + b, 0));
  const join = (a: number, b: number, bounded: boolean): void => {
    const [kept, merged] = [clusters.firstOf(a), clusters.firstOf(b)].sort((x, y) => x - y);
    if (kept === merged || (bounded && sizes.some((size, c) => size[kept] + size[merged] > limits[c]))) return;
    clusters.join(kept, merged);
    for (const size of sizes) size[kept] += size[merged];
  };
  for (const [a, b] of nearDuplicates(signatures, NEAR_DUPLICATES)) join(a, b, false);
  const byWriter = new Map<string, number[]>();
  rows.forEach((row, i) => {
    const writer = writerOf(row)?.key;
    if (writer) byWriter.get(writer)?.push(i) ?? byWriter.set(writer, [i]);
  });
  for (const own of byWriter.values()) {
    const isMostOfAClass = LABELS.some((label, c) => own.filter((i) => rows[i].label === label).length > limits[c]);
    for (let i = 1; i < own.length && !isMostOfAClass; i++) join(own[i - 1], own[i], true);
  }
  const groups = new Map<number, number[]>();
  for (let row = 0; row < rows.length; row++) {
    const group = groups.get(clusters.firstOf(row));
    if (group) group.push(row);
    else groups.set(row, [row]);
  }
  return [...groups.values()];
}

/** Each row's fold. Groups go, largest first, to the fold that has least of their classes. */
export function assignFolds(rows: Row[], groups: number[][], folds: number, random: Random): Int8Array {
  const assigned = new Int8Array(rows.length);
  const held = range(folds).map(() => ({ spam: 0, ham: 0 }));
  for (const group of shuffle([...groups], random).sort((a, b) => b.length - a.length)) {
    const spam = group.filter((row) => rows[row].label === "spam").length;
    const ham = group.length - spam;
    const crowding = held.map((fold) => fold.spam * spam + fold.ham * ham);
    const fold = crowding.indexOf(Math.min(...crowding));
    held[fold].spam += spam;
    held[fold].ham += ham;
    for (const row of group) assigned[row] = fold;
  }
  return assigned;
}
