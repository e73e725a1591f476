// Whether a new filter may replace the one in service, by their verdicts on the same posts.
import { trainingLabel } from "../../shared/post/history.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { ServedPost } from "./served-posts.ts";
import { settledAs } from "./served-posts.ts";

export interface VerdictCheck {
  name: string;
  served: number;
  challenger: number;
  /** The most that the challenger may have. */
  limit: number;
}

/** Within chance: a post or two, and this share of each class, since some labels and settled verdicts are wrong. */
const CHANCE_POSTS = 2;
const CHANCE_SHARE = { spam: 0.005, ham: 0.001 };
/** For each mistake of the served filter's on a class that was reported, about so many were not. */
const UNREPORTED = { spam: 4, ham: 1 };
const WRONG_VERDICT = { spam: "allow", ham: "spam" } as const;

/**
 * A post counts as what its label says, or else as what it was served as. That favours the served filter: its unreported
 * mistakes are not counted, and count against a challenger that has them right. So a challenger is credited with those
 * in proportion to the reported ones that it mends.
 */
export function compareVerdicts(posts: ServedPost[], verdicts: Verdict[]): VerdictCheck[] {
  const trials = posts.map((post, i) => {
    const label = trainingLabel(post.history)?.label;
    return { served: post.verdict, challenger: verdicts[i], label, taken: label ?? settledAs(post) };
  });
  const count = (holds: (trial: (typeof trials)[0]) => boolean): number => trials.filter(holds).length;
  const credit = (of: Label, mends: (verdict: Verdict) => boolean): number =>
    UNREPORTED[of] *
    count(({ label, served, challenger }) => label === of && served === WRONG_VERDICT[of] && mends(challenger));
  const mistakes = (name: string, wronged: Label, other: Label): VerdictCheck => {
    const wrong = WRONG_VERDICT[wronged];
    const served = count(({ taken, served }) => taken === wronged && served === wrong);
    const chance = CHANCE_POSTS + Math.floor(CHANCE_SHARE[wronged] * count(({ taken }) => taken === wronged));
    return {
      name,
      served,
      challenger: count(({ taken, challenger }) => taken === wronged && challenger === wrong),
      limit:
        served +
        chance +
        credit(wronged, (verdict) => verdict !== wrong) +
        credit(other, (verdict) => verdict === wrong),
    };
  };
  const held = count(({ served }) => served === "review");
  return [
    mistakes("real posts blocked", "ham", "spam"),
    mistakes("spam published", "spam", "ham"),
    // One standard deviation of such a count.
    {
      name: "posts held",
      served: held,
      challenger: count(({ challenger }) => challenger === "review"),
      limit: held + Math.floor(Math.sqrt(held)),
    },
  ];
}

/** A live layer can hide that its model learnt from contradictory labels, but only on posts like those that it has seen. */
export function checkModelAlone(posts: ServedPost[], verdicts: Verdict[]): VerdictCheck {
  const allowed = verdicts.filter((_, i) => settledAs(posts[i]) === "ham");
  const challenger = allowed.filter((verdict) => verdict !== "allow").length;
  return {
    name: "real posts stopped by the model alone",
    served: 0,
    challenger,
    limit: Math.floor(allowed.length / 2),
  };
}
