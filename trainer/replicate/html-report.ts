import { lineChart, rocChart } from "../report/charts.ts";
import { chartsHtml, page, tableHtml } from "../report/page.ts";
import type { Table } from "../report/table.ts";
import type { PartitionStudy } from "./partitions.ts";

export function experimentReport({ bySize, curves }: PartitionStudy, tables: Table[], lead: string): Promise<string> {
  const accuracy = lineChart(
    { name: "training posts", type: "log", min: bySize[0].size },
    { name: "accuracy" },
    Object.keys(bySize[0].accuracy).map((name) => [name, bySize.map(({ size, accuracy }) => [size, accuracy[name]])]),
  );
  const charts = chartsHtml([
    ["Accuracy by training size (figure 7)", accuracy],
    ["ROC curves on the first split (figure 6)", rocChart(curves)],
  ]);
  return page("splogsieve: the papers' experiments", lead, [charts, ...tables.map(tableHtml)]);
}
