import { type EChartsOption, init } from "echarts";
import { range } from "../base/arrays.ts";
import type { Point } from "../linear/roc.ts";

const COLOURS = ["#2456c4", "#d9730d", "#12745c", "#8a3fb5"];
const CLASS_COLOURS = ["#12745c", "#c2321f"];

interface Axis {
  name: string;
  type?: "value" | "log";
  min?: number;
  max?: number;
}

function render(option: EChartsOption, x: object, y: Axis): string {
  const chart = init(null, null, { renderer: "svg", ssr: true, width: 500, height: 320 });
  chart.setOption({
    animation: false,
    color: COLOURS,
    legend: { top: 0 },
    grid: { left: 60, right: 20, top: 36, bottom: 48 },
    xAxis: { nameLocation: "middle", nameGap: 28, ...x },
    yAxis: { nameLocation: "middle", nameGap: 44, ...y },
    ...option,
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

export function lineChart(x: Axis, y: Axis, lines: [name: string, points: Point[]][], showSymbol = true): string {
  return render(
    { series: lines.map(([name, data]) => ({ type: "line", name, data, showSymbol })) },
    { type: "value", scale: true, ...x },
    { scale: true, ...y } as Axis,
  );
}

export function barChart(names: string[], y: Axis, bars: [name: string, values: number[]][]): string {
  return render(
    { series: bars.map(([name, data]) => ({ type: "bar", name, data })) },
    { type: "category", data: names },
    y,
  );
}

/** On a log scale, since everything of interest happens at low false-positive rates. */
export function rocChart(curves: [name: string, points: Point[]][]): string {
  const visible = (points: Point[]): Point[] =>
    points
      .filter(
        ([x, y], i) =>
          !(points[i - 1]?.[0] === x && points[i + 1]?.[0] === x) &&
          !(points[i - 1]?.[1] === y && points[i + 1]?.[1] === y),
      )
      .map(([x, y]) => [Math.max(0.1, 100 * x), 100 * y]);
  return lineChart(
    { name: "false positives, %", type: "log", min: 0.1, max: 100 },
    { name: "recall, %", min: 0, max: 100 },
    curves.map(([name, points]) => [name, visible(points)]),
    false,
  );
}

/** How many ham and spam posts have each whole log-odds, the ends taking in all beyond them. */
export function scoreHistogram(posts: { spam: boolean; logOdds: number }[]): string {
  const reach = 15;
  const series = ["ham", "spam"].map((name) => {
    const data: number[] = Array(2 * reach + 1).fill(0);
    for (const { spam, logOdds } of posts)
      if (spam === (name === "spam")) data[reach + Math.max(-reach, Math.min(reach, Math.round(logOdds)))]++;
    return { type: "bar" as const, name, data, stack: "all" };
  });
  return render(
    { color: CLASS_COLOURS, series },
    { type: "category", name: "log-odds", data: range(2 * reach + 1).map((bin) => bin - reach) },
    { name: "posts" },
  );
}
