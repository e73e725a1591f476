import { gzipSync } from "node:zlib";
import { sigmoid } from "../../shared/base/logistic.ts";
import { percent } from "../../shared/base/percent.ts";
import type { CurrentModelFile, ModelFile } from "../../shared/model/schema.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import { outOf, table } from "../base/format.ts";
import { HELD_FOR_BODY } from "../fit/fit-passages.ts";
import { adviceOnHeld } from "./advice.ts";

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;

/** What `train` closes with. */
export function summarise(file: CurrentModelFile, path: string, text: string): string {
  const { spam, ham, unlabelled, capped, folds } = file.provenance;
  const line = (name: string, cell: (variant: ModelFile["variants"]["psvm"]) => string): string[] => [
    name,
    ...VARIANTS.map((variant) => cell(file.variants[variant])),
  ];
  const advice = adviceOnHeld(file.variants.psvm.quality.review / (spam + ham), file.starter);
  return [
    "",
    `Learnt from ${spam} spam, ${ham} ham and ${unlabelled} unlabelled posts. Quality is out of fold, over ${folds} folds.`,
    ...(capped > 0 ? [`Left out ${capped} posts of prolific writers, so that none dominates.`] : []),
    ...file.lopsidedFields.map(
      (shares) =>
        `Left out ${shares.field === "layout" ? "the markup of paragraphs" : shares.name === undefined ? `the field "${shares.field}"` : `the signal "${shares.name}"`}, which ${percent(shares.spam, 0)} of the spam and ${percent(shares.ham, 0)} of the ham has: the model would learn the export, and not the posts.`,
    ),
    ...(file.starter
      ? [
          "The starter's spam is invented, so these figures flatter it: real spam is allowed far more often, until you label some.",
        ]
      : []),
    ...(file.categories.length > 0 ? [`Names ${file.categories.length} categories of spam.`] : []),
    "",
    table([
      ["", ...VARIANTS],
      line("ham blocked", ({ quality }) => outOf(quality.hamBlocked, ham)),
      line("spam published", ({ quality }) => outOf(quality.spamAllowed, spam)),
      line("spam that Akismet clients would publish", ({ quality }) => outOf(quality.akismetPublished as number, spam)),
      line("held for a moderator", ({ quality }) => outOf(quality.review, spam + ham)),
      line("errors at probability 0.5", ({ quality }) => outOf(quality.errors, spam + ham)),
      line("AUC", ({ quality }) => quality.auc.toFixed(4)),
      line("allow below probability", ({ thresholds }) => sigmoid(thresholds.allowBelow).toFixed(4)),
      line("spam above probability", ({ thresholds }) => sigmoid(thresholds.spamAbove).toFixed(4)),
      line("ham blocked at most (95% sure)", ({ falsePositiveBound }) => percent(falsePositiveBound, 2)),
      ...file.partitions.map((partition) => [
        `α and C of ${partition.name}`,
        ...VARIANTS.map(
          (variant) => `${partition[variant].alpha.toFixed(2)}  ${String(partition[variant].cost).padStart(5)}`,
        ),
      ]),
    ]),
    "",
    file.passages
      ? `Besides these, a passage that reads as spam holds up to about ${percent(HELD_FOR_BODY, 1)} of ham.`
      : "There is too little ham to tell a pitch inside a long post: add more.",
    ...(advice ? [advice, ""] : []),
    `Wrote model ${file.id} to ${path}: ${megabytes(Buffer.byteLength(text))}, ${megabytes(gzipSync(text, { level: 1 }).length)} gzipped.`,
  ].join("\n");
}
