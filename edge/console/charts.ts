import type { Estimate } from "../../shared/base/statistics.ts";
import { type Child, h, percent, svg } from "./dom.ts";

const share = (value: number): string => `${(100 * value).toFixed(2)}%`;
const chartRow = (name: Child, marks: Child[], figure: Child): Child[] => [
  h("span", {}, name),
  svg("svg", { height: 16, "aria-hidden": "true" }, marks),
  h("span", "figure", figure),
];

/** Bars that grow right for spam and left for ham. */
export function signedBars(values: [name: Child, value: number][]): HTMLElement {
  const reach = 2 * Math.max(1, ...values.map(([, value]) => Math.abs(value)));
  const bar = (value: number): Child[] => [
    svg("rect", {
      class: value > 0 ? "spam" : "allow",
      x: share(0.5 + Math.min(0, value) / reach),
      width: share(Math.abs(value) / reach),
      y: 2,
      height: 12,
      rx: 2,
    }),
    svg("line", { class: "axis", x1: "50%", x2: "50%", y2: 16 }),
  ];
  return h(
    "div",
    "chart",
    values.map(([name, value]) => chartRow(name, bar(value), `${value > 0 ? "+" : ""}${value.toFixed(2)}`)),
  );
}

/** A dot for each estimate and a line for its interval, on one scale from zero. */
export function intervals(estimates: [name: string, estimate: Estimate][]): HTMLElement {
  const reach = 1.05 * Math.max(0.01, ...estimates.map(([, { high }]) => high));
  const at = (value: number): string => share(0.02 + value / reach);
  const rows = estimates.map(([name, { value, low, high }]) =>
    high - low === 1
      ? chartRow(name, [], "no labels")
      : chartRow(
          name,
          [
            svg("line", { class: "axis", x1: at(0), x2: at(0), y2: 16 }),
            svg("line", { class: "range", x1: at(low), x2: at(high), y1: 8, y2: 8 }),
            svg("circle", { class: "dot", cx: at(value), cy: 8, r: 5 }),
          ],
          [percent(value), h("small", {}, ` ${percent(low)}–${percent(high)}`)],
        ),
  );
  return h("div", "chart", rows);
}

/** Evidence by day on a log scale, against the level that names a winner. */
export function evidenceChart(days: { day: string; value: number }[], needed: number): SVGElement {
  const logs = [0, ...days.map(({ value }) => Math.log(value))];
  const [least, most] = [Math.min(-1, ...logs), Math.max(Math.log(needed) + 1, ...logs)];
  const x = (i: number): string => share(0.02 + (0.96 * i) / Math.max(1, days.length));
  const y = (log: number): number => 10 + (110 * (most - log)) / (most - least);
  const bar = y(Math.log(needed));
  return svg(
    "svg",
    { height: 145, role: "img", "aria-label": `Evidence by day; ${needed} names a winner` },
    svg("line", { class: "axis dashed", x1: 0, x2: "100%", y1: bar, y2: bar }),
    svg("text", { x: 0, y: bar < 20 ? bar + 14 : bar - 5 }, `${needed.toFixed(0)} names a winner`),
    days.map(({ day, value }, i) => [
      svg("line", { class: "range", x1: x(i), y1: y(logs[i]), x2: x(i + 1), y2: y(logs[i + 1]) }),
      svg(
        "circle",
        { class: "dot", cx: x(i + 1), cy: y(logs[i + 1]), r: 4 },
        svg("title", {}, `${day}: ${value.toPrecision(3)}`),
      ),
    ]),
    svg("text", { x: 0, y: 140 }, "start"),
    svg("text", { x: "100%", y: 140, "text-anchor": "end" }, days.at(-1)?.day),
  );
}
