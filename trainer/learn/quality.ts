import type { Quality } from "../../shared/model/schema.ts";
import type { Verdict } from "../../shared/result.ts";
import { areaUnderCurve } from "../evaluation/curves.ts";
import { softplus } from "../linear/blend.ts";

export interface Scored {
  spam: boolean;
  logOdds: number;
  verdict: Verdict;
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
