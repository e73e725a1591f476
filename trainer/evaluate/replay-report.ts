import type { Point } from "../linear/roc.ts";
import { lineChart } from "../report/charts.ts";
import { chartsHtml, page, tableHtml } from "../report/page.ts";
import type { Replayed, ReplayTally } from "./replay.ts";
import { replayTables } from "./replay-tables.ts";

export function replayReport(replayed: Replayed, lead: string): Promise<string> {
  const line = (name: string, part: keyof ReplayTally, whole: keyof ReplayTally): [string, Point[]] => {
    let posts = 0;
    const points = replayed.periods.flatMap((period): Point[] => {
      posts += period.posts;
      return period[whole] > 0 ? [[posts, (100 * period[part]) / period[whole]]] : [];
    });
    return [name, points];
  };
  const chart = (lines: [string, Point[]][]): string =>
    lineChart({ name: "posts so far" }, { name: "%", min: 0 }, lines);
  const charts = chartsHtml([
    ["Held for a moderator", chart([line("of all posts", "held", "posts")])],
    ["Mistakes", chart([line("spam published", "published", "spam"), line("ham blocked", "blocked", "ham")])],
  ]);
  const [summary, overTime] = replayTables(replayed).map(tableHtml);
  return page("splogsieve: a replay", lead, [summary, charts, overTime]);
}
