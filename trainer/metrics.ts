import type { Quality } from "../shared/model/schema.ts";
import type { Verdict } from "../shared/result.ts";
import { softplus } from "./linear/blend.ts";

export interface Scored {
  spam: boolean;
  logOdds: number;
  verdict: Verdict;
}

/** The chance that a spam post outscores a ham post, ties counting half. NaN without both classes. */
export function areaUnderCurve(posts: Pick<Scored, "spam" | "logOdds">[]): number {
  const sorted = posts.toSorted((a, b) => a.logOdds - b.logOdds);
  let hamBelow = 0;
  let wins = 0;
  for (let i = 0; i < sorted.length; ) {
    const tied = { spam: 0, ham: 0 };
    for (const { logOdds } = sorted[i]; sorted[i]?.logOdds === logOdds; i++) tied[sorted[i].spam ? "spam" : "ham"]++;
    wins += tied.spam * (hamBelow + tied.ham / 2);
    hamBelow += tied.ham;
  }
  return wins / (hamBelow * (sorted.length - hamBelow));
}

export function qualityOf(posts: Scored[]): Quality {
  const count = (holds: (post: Scored) => boolean): number => posts.filter(holds).length;
  return {
    errors: count(({ spam, logOdds }) => spam !== logOdds > 0),
    logLoss: posts.reduce((sum, { spam, logOdds }) => sum + softplus(spam ? -logOdds : logOdds), 0) / posts.length,
    auc: areaUnderCurve(posts),
    hamBlocked: count(({ spam, verdict }) => !spam && verdict === "spam"),
    spamAllowed: count(({ spam, verdict }) => spam && verdict === "allow"),
    review: count(({ verdict }) => verdict === "review"),
  };
}
