import { sigmoid, softplus } from "../../shared/base/logistic.ts";
import type { Quality } from "../../shared/model/schema.ts";
import { isSpamWhereNothingIsHeld } from "../../shared/scoring/binary-verdict.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import { areaUnderCurve } from "../linear/roc.ts";

export interface OutOfFoldScore {
  spam: boolean;
  logOdds: number;
  verdict: Verdict;
  unfamiliar: boolean;
}

export function qualityOf(posts: OutOfFoldScore[]): Quality {
  const count = (holds: (post: OutOfFoldScore) => boolean): number => posts.filter(holds).length;
  return {
    errors: count(({ spam, logOdds }) => spam !== logOdds > 0),
    logLoss: posts.reduce((sum, { spam, logOdds }) => sum + softplus(spam ? -logOdds : logOdds), 0) / posts.length,
    auc: areaUnderCurve(posts),
    hamBlocked: count(({ spam, verdict }) => !spam && verdict === "spam"),
    spamAllowed: count(({ spam, verdict }) => spam && verdict === "allow"),
    akismetPublished: count(
      ({ spam, verdict, logOdds, unfamiliar }) =>
        spam && !isSpamWhereNothingIsHeld(verdict, sigmoid(logOdds), unfamiliar),
    ),
    review: count(({ verdict }) => verdict === "review"),
  };
}
