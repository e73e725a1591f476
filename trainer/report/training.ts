import { gzipSync } from "node:zlib";
import { sigmoid } from "../../shared/base/logistic.ts";
import type { ModelFile } from "../../shared/model/schema.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import { percent, table } from "../base/format.ts";

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;

/** What `train` closes with. */
export function summarise(file: ModelFile, path: string, text: string): string {
  const { spam, ham, unlabelled, capped, folds } = file.provenance;
  const line = (name: string, cell: (variant: ModelFile["variants"]["psvm"]) => string): string[] => [
    name,
    ...VARIANTS.map((variant) => cell(file.variants[variant])),
  ];
  const outOf = (count: number, total: number): string => `${count} (${percent(count / total)})`;
  return [
    "",
    `Learnt from ${spam} spam, ${ham} ham and ${unlabelled} unlabelled posts. Quality is out of fold, over ${folds} folds.`,
    ...(capped > 0 ? [`Left out ${capped} posts of prolific writers, so that none dominates.`] : []),
    ...(file.categories.length > 0 ? [`Names ${file.categories.length} categories of spam.`] : []),
    "",
    table([
      ["", ...VARIANTS],
      line("errors at probability 0.5", ({ quality }) => outOf(quality.errors, spam + ham)),
      line("AUC", ({ quality }) => quality.auc.toFixed(4)),
      line("ham blocked", ({ quality }) => outOf(quality.hamBlocked, ham)),
      line("spam allowed", ({ quality }) => outOf(quality.spamAllowed, spam)),
      line("sent to review", ({ quality }) => outOf(quality.review, spam + ham)),
      line("allow below probability", ({ thresholds }) => sigmoid(thresholds.allowBelow).toFixed(4)),
      line("spam above probability", ({ thresholds }) => sigmoid(thresholds.spamAbove).toFixed(4)),
      line("ham blocked at most (95% sure)", ({ falsePositiveBound }) => percent(falsePositiveBound)),
      ...file.partitions.map((partition) => [
        `α and C of ${partition.name}`,
        ...VARIANTS.map(
          (variant) => `${partition[variant].alpha.toFixed(2)}  ${String(partition[variant].cost).padStart(5)}`,
        ),
      ]),
    ]),
    "",
    `Wrote model ${file.id} to ${path}: ${megabytes(Buffer.byteLength(text))}, ${megabytes(gzipSync(text, { level: 1 }).length)} gzipped.`,
  ].join("\n");
}
