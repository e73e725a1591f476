// The experiments of Arihisa, Sato and Nakagawa (§4.1 and §5).

import { mean } from "../base/arrays.ts";
import type { Progress } from "../base/progress.ts";
import { printedStacking, priorTerm } from "../fit/stacking.ts";
import type { Point } from "../linear/roc.ts";
import { roc } from "../linear/roc.ts";
import { stackedLogOdds } from "../linear/stacking-weights.ts";
import type { Prepared } from "../prepare/prepare.ts";
import type { Table } from "../report/table.ts";
import { FeatureSet, meanAccuracy, scalePartition } from "./feature-set.ts";
import { fiveSplits, type Split } from "./splits.ts";

const PAPER_SIZES = [100, 200, 300, 400, 500, 555];

export interface PartitionStudy {
  bySize: { size: number; accuracy: Record<string, number>; alphas: number[] }[];
  curves: [name: string, points: Point[]][];
  tables: Table[];
}

type Margins = Float32Array[];

function correlation(a: number[], b: number[]): number {
  const [x, y] = [a, b].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  return (
    mean(x.map((value, i) => value * y[i])) /
    Math.sqrt(mean(x.map((value) => value ** 2)) * mean(y.map((value) => value ** 2)))
  );
}

/** Equation 12 with α fitted on each split's validation rows, or equation 9 with α = 1. */
function combined(
  parts: Margins[],
  labels: Int8Array,
  splits: Split[],
  fitted: boolean,
): { margins: Margins; alphas: number[] } {
  const stackings = splits.map(({ train, validation }, split) => {
    const spam = train.filter((row) => labels[row] > 0).length;
    const constant = priorTerm(parts.length, spam || 0.5, train.length - spam || 0.5);
    const sampleWeights = new Float32Array(labels.length);
    for (const row of validation) sampleWeights[row] = 1;
    const margins = parts.map((part) => part[split]);
    const stacking = printedStacking(fitted ? "psvm" : "plr", { margins, labels, sampleWeights }, constant);
    return { ...stacking, margins: Float32Array.from(labels, (_, row) => stackedLogOdds(stacking, margins, row)) };
  });
  return {
    margins: stackings.map(({ margins }) => margins),
    alphas: parts.map((_, j) => mean(stackings.map(({ alphas }) => alphas[j]))),
  };
}

export function studyPartitions(prepared: Prepared, seed: number, progress: Progress): PartitionStudy {
  const labels = Int8Array.from(prepared.labelled, ({ label }) => (label === "spam" ? 1 : -1));
  const whole = fiveSplits(prepared, seed);
  const most = Math.min(...whole.map(({ train }) => train.length));
  const sizes = [...PAPER_SIZES.filter((size) => size < most), most];
  const advance = progress("Training sizes", sizes.length + 1);
  const parts = ["words", "topics", "contents"].map((name) => scalePartition(prepared, name));
  const [tfidf, lda, contents] = parts.map((part) => new FeatureSet([part]));
  const [pair, triple] = [new FeatureSet(parts.slice(0, 2)), new FeatureSet(parts)];
  const accuracy = (margins: Margins): number =>
    meanAccuracy(
      margins,
      labels,
      whole.map(({ test }) => test),
    );

  const runs = sizes.map((size) => {
    const splits = whole.map((split) => ({ ...split, train: split.train.slice(0, size) }));
    const [TFIDF, LDA, joined] = [tfidf, lda, pair].map((set) => set.margins(labels, splits, "hinge"));
    const psvm = combined([TFIDF, LDA], labels, splits, true);
    advance(1);
    return { size, splits, alphas: psvm.alphas, systems: { TFIDF, LDA, "TFIDF+LDA": joined, PSVM: psvm.margins } };
  });
  const bySize = runs.map(({ size, alphas, systems }) => ({
    size,
    alphas,
    accuracy: Object.fromEntries(Object.entries(systems).map(([name, margins]) => [name, accuracy(margins)])),
  }));

  // The paper's tables 1 and 4 are at its largest size.
  const { size, splits, systems } = runs.findLast((run) => run.size <= 555) ?? runs[0];
  const logistic = [tfidf, lda, contents].map((set) => set.margins(labels, splits, "logistic"));
  const withContents = combined(
    [systems.TFIDF, systems.LDA, contents.margins(labels, splits, "hinge")],
    labels,
    splits,
    true,
  );
  const figure = (margins: Margins): string => accuracy(margins).toFixed(4);
  const plr = (parts: number): string => figure(combined(logistic.slice(0, parts), labels, splits, false).margins);
  const svms = Object.entries(systems).slice(0, 3);
  const related = (a: Margins, b: Margins): string =>
    mean(
      splits.map(({ test }, split) =>
        correlation(
          test.map((row) => a[split][row]),
          test.map((row) => b[split][row]),
        ),
      ),
    ).toFixed(3);
  const tables: Table[] = [
    {
      title: `Table 1: correlations of the SVMs' margins, at ${size} training posts`,
      head: ["", ...svms.map(([name]) => name)],
      rows: svms.map(([name, margins], i) => [
        name,
        ...svms.map(([, other], j) => (j <= i ? related(margins, other) : "")),
      ]),
    },
    {
      title: "Table 2: accuracy by training size",
      head: ["posts", ...Object.keys(systems)],
      rows: bySize.map((run) => [run.size, ...Object.values(run.accuracy).map((value) => value.toFixed(3))]),
    },
    {
      title: "Table 3: α",
      head: ["posts", "TFIDF", "LDA"],
      rows: bySize.map((run) => [run.size, ...run.alphas.map((alpha) => alpha.toFixed(1))]),
    },
    {
      title: `Table 4: with content features, at ${size} training posts`,
      head: ["", "SVM", "PSVM", "PLR"],
      rows: [
        ["TFIDF", figure(systems.TFIDF), "", ""],
        ["TFIDF+LDA", figure(systems["TFIDF+LDA"]), figure(systems.PSVM), plr(2)],
        ["TFIDF+LDA+Contents", figure(triple.margins(labels, splits, "hinge")), figure(withContents.margins), plr(3)],
      ],
      note: `α of TFIDF, LDA and Contents: ${withContents.alphas.map((alpha) => alpha.toFixed(1)).join(", ")}.`,
    },
  ];
  advance(1);
  const curves = Object.entries(systems).map(([name, [first]]): [string, Point[]] => [
    name,
    roc(splits[0].test.map((row) => ({ spam: labels[row] > 0, logOdds: first[row] }))),
  ]);
  return { bySize, curves, tables };
}
