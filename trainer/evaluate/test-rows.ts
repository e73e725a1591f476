import type { Model } from "../../shared/model/load.ts";
import type { Row } from "../../shared/post/row.ts";
import { mergeRows } from "../corpus/merge.ts";
import { wasTrainedOn } from "../fit/trained-on.ts";

export interface TestRows {
  rows: Row[];
  leftOut: { unlabelled: number; trainedOn: number };
}

/** The labelled posts that none of `models` learnt from. */
export function testRows(given: Row[], models: Model[]): TestRows {
  const posts = mergeRows(given);
  const labelled = posts.filter(({ label }) => label);
  const tests = models.map(({ file }) => wasTrainedOn(file));
  const rows = labelled.filter((row) => !tests.some((trainedOn) => trainedOn(row)));
  return { rows, leftOut: { unlabelled: posts.length - labelled.length, trainedOn: labelled.length - rows.length } };
}

export function describeLeftOut({ unlabelled, trainedOn }: TestRows["leftOut"]): string {
  return `Left out ${trainedOn} posts that were trained on, and ${unlabelled} with no label.`;
}
