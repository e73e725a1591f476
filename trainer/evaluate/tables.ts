import { percent } from "../../shared/base/percent.ts";
import type { Estimate } from "../../shared/base/statistics.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import type { Table } from "../report/table.ts";
import { type Evaluation, METRIC_NAMES, type Metrics } from "./evaluate.ts";

type MetricName = keyof typeof METRIC_NAMES;

function cell({ estimates }: Metrics, key: MetricName): string {
  const estimate: Estimate | undefined = estimates[key];
  if (!estimate) return "-";
  const { value, low, high } = estimate;
  return key === "auc"
    ? `${value.toFixed(4)} (${low.toFixed(3)}–${high.toFixed(3)})`
    : `${percent(value, 1)} (${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)})`;
}

export function evaluationTables(evaluations: Record<Variant, Evaluation>): Table[] {
  const { all } = evaluations.psvm;
  const keys = (Object.keys(METRIC_NAMES) as MetricName[]).filter((key) => all.estimates[key]);
  const groups = (title: string, part: "byScript" | "byCategory", shown: MetricName[]): Table => ({
    title,
    head: ["", "spam", "ham", ...shown.map((key) => METRIC_NAMES[key].replace(/ at probability.*|verdict /, ""))],
    rows: Object.keys(evaluations.psvm[part]).flatMap((name) =>
      VARIANTS.map((variant) => {
        const measures = evaluations[variant][part][name];
        return [
          `${name}, ${variant}`,
          measures.posts.spam,
          measures.posts.ham,
          ...shown.map((key) => cell(measures, key)),
        ];
      }),
    ),
  });
  return [
    {
      title: `${all.posts.spam} spam and ${all.posts.ham} ham, with 95% intervals`,
      head: ["", ...VARIANTS],
      rows: [
        ...keys.map((key) => [METRIC_NAMES[key], ...VARIANTS.map((variant) => cell(evaluations[variant].all, key))]),
        ["calibration error", ...VARIANTS.map((variant) => percent(evaluations[variant].all.calibrationError, 1))],
      ],
    },
    groups("By script", "byScript", ["hamBlocked", "spamAllowed", "review", "accuracy"]),
    groups("By category, against all ham", "byCategory", ["recall", "auc", "spamAllowed", "categoryRight"]),
  ].filter(({ rows }) => rows.length > 0);
}
