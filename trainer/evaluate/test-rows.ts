import type { Model } from "../../shared/model/load.ts";
import { wasTrainedOn } from "../../shared/model/trained-on.ts";
import type { Row } from "../../shared/post/row.ts";
import { textKey } from "../../shared/post/same-post.ts";
import { mergeRows } from "../corpus/merge.ts";

export interface TestRows {
  rows: Row[];
  leftOut: { unlabelled: number; trainedOn: number };
}

/** The labelled posts that none of `models` learnt from. */
export function testRows(given: Row[], models: Model[]): TestRows {
  const posts = mergeRows(given);
  const labelled = posts.filter(({ label }) => label);
  const rows = labelled.filter((row) => !models.some(({ trainedOn }) => wasTrainedOn(trainedOn, textKey(row))));
  return { rows, leftOut: { unlabelled: posts.length - labelled.length, trainedOn: labelled.length - rows.length } };
}

export function describeLeftOut({ unlabelled, trainedOn }: TestRows["leftOut"]): string {
  return `Left out ${trainedOn} posts that were trained on, and ${unlabelled} with no label.`;
}
