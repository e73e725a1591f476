import type { Point } from "../linear/roc.ts";
import { lineChart } from "../report/charts.ts";
import { chartsHtml, page, tableHtml } from "../report/page.ts";
import type { Replayed, ReplayTally } from "./replay.ts";
import { replayTables } from "./replay-tables.ts";

/** A share of fewer posts is noise, so such a period is drawn together with the next, or at the end with the one before. */
const MIN_POSTS_PER_POINT = 30;

export function replayReport(replayed: Replayed, isDated: boolean, lead: string): Promise<string> {
  const line = (name: string, part: keyof ReplayTally, whole: keyof ReplayTally): [string, Point[]] => {
    const sums: { posts: number; parts: number; wholes: number }[] = [];
    let [posts, left] = [0, replayed.total[whole]];
    for (const period of replayed.periods) {
      const last = sums.at(-1);
      const isJoined = last && (last.wholes < MIN_POSTS_PER_POINT || left < MIN_POSTS_PER_POINT);
      const before = (isJoined && sums.pop()) || { parts: 0, wholes: 0 };
      [posts, left] = [posts + period.posts, left - period[whole]];
      sums.push({ posts, parts: before.parts + period[part], wholes: before.wholes + period[whole] });
    }
    return [
      name,
      sums.flatMap(({ posts, parts, wholes }): Point[] => (wholes > 0 ? [[posts, (100 * parts) / wholes]] : [])),
    ];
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
