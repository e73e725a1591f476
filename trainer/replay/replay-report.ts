import type { Point } from "../linear/roc.ts";
import { lineChart } from "../report/charts.ts";
import { chartsHtml, page, tableHtml } from "../report/page.ts";
import type { Replayed, ReplayTally } from "./replay.ts";
import { replayTables } from "./replay-tables.ts";

/** A share of fewer posts is noise, so such a period is drawn together with the next. */
const MIN_POSTS_PER_POINT = 30;

export function replayReport(replayed: Replayed, isDated: boolean, lead: string): Promise<string> {
  const line = (name: string, part: keyof ReplayTally, whole: keyof ReplayTally): [string, Point[]] => {
    let [posts, parts, wholes] = [0, 0, 0];
    const points: Point[] = [];
    for (const period of replayed.periods) {
      [posts, parts, wholes] = [posts + period.posts, parts + period[part], wholes + period[whole]];
      const isOnlyPoint = points.length === 0 && posts === replayed.total.posts && wholes > 0;
      if (wholes < MIN_POSTS_PER_POINT && !isOnlyPoint) continue;
      points.push([posts, (100 * parts) / wholes]);
      [parts, wholes] = [0, 0];
    }
    return [name, points];
  };
  const chart = (lines: [string, Point[]][]): string =>
    lineChart({ name: "posts so far" }, { name: "%", min: 0 }, lines);
  const charts = chartsHtml([
    ["Held for a moderator", chart([line("of all posts", "held", "posts")])],
    ["Mistakes", chart([line("spam published", "published", "spam"), line("ham blocked", "blocked", "ham")])],
  ]);
  const [summary, ...others] = replayTables(replayed, isDated).map(tableHtml);
  return page("splogsieve: a replay", lead, [summary, charts, ...others]);
}
