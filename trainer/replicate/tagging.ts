// The experiments of Masuda and Fukumoto (§4): an SVM on words, with and without tags, and across time.

import { percent } from "../../shared/base/percent.ts";
import { timeOfPost } from "../../shared/post/date.ts";
import type { Row } from "../../shared/post/row.ts";
import { mean, range } from "../base/arrays.ts";
import type { Prepared } from "../prepare/prepare.ts";
import type { Table } from "../report/table.ts";
import { FeatureSet, meanAccuracy, scalePartition } from "./feature-set.ts";
import { fiveSplits, type Split } from "./splits.ts";

const MIN_ROWS = 60;
const HEAD = ["", "accuracy", "precision", "recall"];

/** `untagged` and `tagged` are the same rows, read in the two ways. */
export function studyTagging(untagged: Prepared, tagged: Prepared, seed: number): Table[] {
  const { labelled } = tagged;
  const sets = [
    ["without tags", new FeatureSet([scalePartition(untagged, "words")])],
    ["with tags", new FeatureSet([scalePartition(tagged, "words")])],
  ] as const;
  const compare = (isPositive: (row: Row) => boolean, splits: Split[], suffix = ""): Table["rows"] => {
    const labels = Int8Array.from(labelled, (row) => (isPositive(row) ? 1 : -1));
    return sets.map(([name, set]) => {
      const margins = set.margins(labels, splits, "hinge");
      const tested = splits.flatMap(({ test }, split) =>
        test.map((row) => ({ is: labels[row] > 0, said: margins[split][row] > 0 })),
      );
      const precision = mean(tested.filter(({ said }) => said).map(({ is }) => Number(is)));
      const recall = mean(tested.filter(({ is }) => is).map(({ said }) => Number(said)));
      return [
        name + suffix,
        ...[
          meanAccuracy(
            margins,
            labels,
            splits.map(({ test }) => test),
          ),
          precision,
          recall,
        ].map((share) => (Number.isNaN(share) ? "-" : percent(share, 1))),
      ];
    });
  };
  const isSpam = ({ label }: Row): boolean => label === "spam";
  const splits = fiveSplits(tagged, seed);
  const tables: Table[] = [{ title: "Tagging: spam against ham", head: HEAD, rows: compare(isSpam, splits) }];

  const hasKind = (row: number): boolean => isSpam(labelled[row]) && labelled[row].category !== undefined;
  const kinds = range(labelled.length)
    .filter(hasKind)
    .map((row) => labelled[row].category);
  const [commonest, next] = [...new Set(kinds)]
    .map((name) => ({ name, count: kinds.filter((kind) => kind === name).length }))
    .sort((a, b) => b.count - a.count);
  const ofKinds = splits.map(({ train, test, validation }) => ({
    train: train.filter(hasKind),
    test: test.filter(hasKind),
    validation: validation.filter(hasKind),
  }));
  if (
    kinds.length >= MIN_ROWS &&
    next &&
    ofKinds.every((split) => Object.values(split).every((rows) => rows.length > 0))
  ) {
    tables.push({
      title: "Tagging: the commonest kind of spam against the rest",
      head: HEAD,
      rows: compare(({ category }) => category === commonest.name, ofKinds),
    });
  } else {
    tables.push({
      title: "Tagging: kinds of spam",
      head: [],
      rows: [],
      note: `Skipped: it needs ${MIN_ROWS} spam posts in two or more categories, and ${kinds.length} have a category.`,
    });
  }

  const title = "Older posts for training, the newest third for testing";
  const dated = range(labelled.length)
    .filter((row) => !Number.isNaN(timeOfPost(labelled[row])))
    .sort((a, b) => timeOfPost(labelled[a]) - timeOfPost(labelled[b]));
  if (dated.length < MIN_ROWS)
    return [
      ...tables,
      {
        title,
        head: [],
        rows: [],
        note: `Skipped: it needs ${MIN_ROWS} labelled posts with dates like 2026-01-31, and ${dated.length} have one.`,
      },
    ];
  const third = Math.floor(dated.length / 3);
  const rows = [1, 2].flatMap((thirds) => {
    const older = dated.slice(0, thirds * third);
    const split = {
      train: older.filter((_, i) => i % 7),
      validation: older.filter((_, i) => i % 7 === 0),
      test: dated.slice(2 * third),
    };
    return compare(isSpam, [split], `, oldest ${older.length}`);
  });
  return [...tables, { title, head: HEAD, rows }];
}
