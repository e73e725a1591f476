// An arm's error rates. Posts fall into strata by how they reach a moderator. The log gives each stratum's size, and the
// labels in it, each weighted by one over its chance of being picked, say what it holds.
import type { Estimate } from "../../shared/base/statistics.ts";
import { wilson } from "../../shared/base/statistics.ts";
import type { Stance } from "../store/records.ts";
import type { LabelledTally, Tallies, Tally } from "../store/reports.ts";
import { countOf } from "../store/reports.ts";
import { armsDisagree, leansToSpam } from "./sampling.ts";

export const STRATA = ["held", "disputed", "blocked", "allowed"] as const;
export type Stratum = (typeof STRATA)[number];

export interface ArmRates {
  name: string;
  /** At probability 0.5, as shares of ham and of spam. From 0 to 1 is no estimate. */
  falsePositives: Estimate;
  misses: Estimate;
  hamBlocked: Estimate;
  spamAllowed: Estimate;
  /** Counted, and not estimated. */
  review: Estimate;
}

const massOf = (tallies: LabelledTally[], power = 1): number =>
  tallies.reduce((sum, { count, weight }) => sum + count * weight ** power, 0);

function stratumOf({ verdict, stances }: Tally): Stratum {
  const all = Object.values(stances);
  if (verdict ? verdict === "review" : all.some((stance) => stance.startsWith("lean"))) return "held";
  if (armsDisagree(stances)) return "disputed";
  return all[0] === "spam" ? "blocked" : "allowed";
}

/** Those that have posts and no label. While there is one, nothing is estimated. */
export function unsampledStrata({ logged, labelled }: Pick<Tallies, "logged" | "labelled">): Stratum[] {
  const [present, sampled] = [logged, labelled].map((tallies) => new Set(tallies.map(stratumOf)));
  return STRATA.filter((stratum) => present.has(stratum) && !sampled.has(stratum));
}

/** Each stratum's labels stand for all of its posts, so a backlog in one does not tilt the figures. */
function scaledToLog({ logged, labelled }: Pick<Tallies, "logged" | "labelled">): LabelledTally[] {
  return STRATA.flatMap((stratum) => {
    const own = labelled.filter((tally) => stratumOf(tally) === stratum);
    const posts = Math.max(countOf(own), countOf(logged.filter((tally) => stratumOf(tally) === stratum)));
    const scale = posts / massOf(own);
    return own.map((tally) => ({ ...tally, weight: tally.weight * scale }));
  });
}

/** The tallies must all be of posts that the arm judged. */
export function ratesOf(
  name: string,
  tallies: Pick<Tallies, "logged" | "labelled">,
  stanceOf: (tally: Tally) => Stance,
): ArmRates {
  const labelled = unsampledStrata(tallies).length > 0 ? [] : scaledToLog(tallies);
  // The interval uses Kish's effective sample size.
  const rate = (label: string, isWrong: (stance: Stance) => boolean): Estimate => {
    const own = labelled.filter((tally) => tally.label === label);
    return wilson(
      massOf(own.filter((tally) => isWrong(stanceOf(tally)))) / massOf(own),
      massOf(own) ** 2 / massOf(own, 2),
    );
  };
  const posts = countOf(tallies.logged);
  const held = countOf(tallies.logged.filter((tally) => stanceOf(tally).startsWith("lean"))) / posts;
  return {
    name,
    falsePositives: rate("ham", leansToSpam),
    misses: rate("spam", (stance) => !leansToSpam(stance)),
    hamBlocked: rate("ham", (stance) => stance === "spam"),
    spamAllowed: rate("spam", (stance) => stance === "allow"),
    review: posts > 0 ? { value: held, low: held, high: held } : wilson(0, 0),
  };
}
