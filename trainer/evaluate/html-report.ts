import { percent } from "../../shared/base/percent.ts";
import type { Model } from "../../shared/model/load.ts";
import { topicLeans } from "../../shared/model/topic-leans.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import type { Point } from "../linear/roc.ts";
import { roc } from "../linear/roc.ts";
import { barChart, lineChart, rocChart, scoreHistogram } from "../report/charts.ts";
import { chartsHtml, page, tableHtml } from "../report/page.ts";
import type { Table } from "../report/table.ts";
import type { Evaluation, ScoredRow } from "./evaluate.ts";
import { evaluationTables } from "./tables.ts";

const LISTED = 10;

function mistakes(title: string, posts: ScoredRow[], spam: boolean): Table {
  const wrong = posts
    .filter((post) => post.spam === spam && post.logOdds > 0 !== spam)
    .sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
  return {
    title,
    note: wrong.length === 0 ? "None." : undefined,
    head: ["id", "probability", "verdict", "why", "text"],
    rows: wrong.slice(0, LISTED).map(({ row, probability, verdict, reasons }) => [
      row.id ?? "",
      percent(probability, 1),
      verdict,
      reasons
        .flatMap((reason) => (reason.code === "word" ? reason.text : reason.code === "link" ? reason.host : []))
        .slice(0, 4)
        .join(", "),
      `${row.title ?? ""} ${row.content}`.trim().slice(0, 240).toWellFormed(),
    ]),
  };
}

function topicTable(model: Model): Table {
  const topics = topicLeans(model);
  const shown = topics.length > 2 * LISTED ? [...topics.slice(0, LISTED), ...topics.slice(-LISTED)] : topics;
  return {
    title: "The most and the least spam-like topics",
    head: ["weight", "words"],
    rows: shown.map(({ words, lean }) => [lean.toFixed(2), words.join(" ")]),
  };
}

export function evaluationReport(
  model: Model,
  scored: Record<Variant, ScoredRow[]>,
  evaluations: Record<Variant, Evaluation>,
  lead: string,
): Promise<string> {
  const { id, partitions } = model.file;
  const [overall, ...groups] = evaluationTables(evaluations);
  const calibration = (variant: Variant): Point[] =>
    evaluations[variant].all.calibration.map((bin) => [bin.probability, bin.spam.value]);
  const unit = { min: 0, max: 1 };
  const charts: [string, string][] = [
    ["ROC curves", rocChart(VARIANTS.map((variant) => [variant, roc(scored[variant])]))],
    [
      "Calibration",
      lineChart(
        { name: "probability", ...unit },
        { name: "share that is spam", ...unit },
        VARIANTS.map((variant) => [variant, calibration(variant)]),
      ),
    ],
    ...VARIANTS.map((variant): [string, string] => [`Scores by ${variant}`, scoreHistogram(scored[variant])]),
    [
      "α by partition",
      barChart(
        partitions.map(({ name }) => name),
        { name: "α" },
        VARIANTS.map((variant) => [variant, partitions.map((partition) => partition[variant].alpha)]),
      ),
    ],
  ];
  const rest = [
    ...groups,
    topicTable(model),
    mistakes("Ham that psvm took for spam", scored.psvm, false),
    mistakes("Spam that psvm took for ham", scored.psvm, true),
  ];
  return page(`splogsieve: model ${id}`, lead, [tableHtml(overall), chartsHtml(charts), ...rest.map(tableHtml)]);
}
