// From a post's score to its verdict: the thresholds, and then whatever holds a post in spite of them.
import type { Shortfall } from "../features/familiarity.ts";
import { isUnfamiliar } from "../features/familiarity.ts";
import type { Model } from "../model/load.ts";
import type { PostView } from "../text/post-view.ts";
import type { Learnt } from "./learnt.ts";
import { BACKING } from "./learnt.ts";
import type { Reason } from "./result.ts";
import { sparedFor, traitsOf } from "./spared.ts";
import type { Thresholds, Verdict } from "./verdict.ts";
import { verdictOf } from "./verdict.ts";

/** The view of a post that scores highest, with the model's log-odds and the live layer's. */
export interface Weighed {
  view: PostView;
  shortfall: Shortfall | undefined;
  own: number;
  live: number;
  /** What its writer's standing adds, and what the live layer makes of its signals. */
  origin: number;
  blame(): number;
}

export interface Guarded {
  verdict: Verdict;
  /** Why it is not what the thresholds alone would give. */
  guards: Reason[];
  /** The model's own score is no grounds to block. */
  needsBacking: boolean;
}

/** `blame` is asked for only of a post that leans to spam. */
export function guarded(
  { starter, evidence }: Pick<Model, "starter" | "evidence">,
  thresholds: Thresholds,
  { view, shortfall, own, live, origin, blame }: Weighed,
  { steps, isBraked }: Learnt,
): Guarded {
  const logOdds = own + live + origin;
  const unfamiliar = shortfall && isUnfamiliar(shortfall, own, thresholds.spamAbove);
  const needsBacking = Boolean(unfamiliar) || starter;
  const isUnbacked = needsBacking && live + origin < BACKING;
  const verdict = verdictOf(logOdds, thresholds, isUnbacked);
  const because = (guard: Reason | undefined, given: Verdict): Guarded => ({
    verdict: given,
    guards: guard ? [guard] : [],
    needsBacking,
  });
  if (isUnbacked && unfamiliar)
    return because({ code: "unfamiliar", knownWords: shortfall.knownWords, needed: shortfall.needed }, verdict);
  // A held post above probability 0.5 is spam to an Akismet client, unless it is spared.
  const isAccused = verdict === "spam" || (logOdds > 0 && live > 0);
  const why = isAccused && sparedFor(traitsOf(view, evidence), evidence, { own, live, blame: blame(), origin, steps });
  if (verdict !== "spam") {
    if (why === "quotation" || (why === "other-pitch" && own < 0)) return because({ code: "spared", why }, verdict);
    return because(isUnbacked && logOdds > 0 ? { code: "starter" } : undefined, verdict);
  }
  if (isBraked && verdictOf(own + origin, thresholds, needsBacking && origin < BACKING) !== "spam")
    return because({ code: "brake" }, "review");
  return why ? because({ code: "spared", why }, "review") : because(undefined, "spam");
}
