// Whether a challenger may replace the champion. It must be shown to be no worse: doubt is a no.

import { wilson } from "../../shared/base/statistics.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";

export interface TrialScore {
  verdict: Verdict;
  logOdds: number;
}

export interface Trial {
  id: string;
  spam: boolean;
  /** Absent on a first run. */
  champion?: TrialScore;
  challenger: TrialScore;
}

export interface Limits {
  hamMargin: number;
  spamMargin: number;
  budget: number;
}

export interface Check {
  name: string;
  posts: number;
  champion?: number;
  challenger: number;
  /** The share that is held against the limit. */
  bound: number;
  limit: number;
  passed: boolean;
  /** When the check fails for want of rows: about how many of its class would settle it. */
  needed?: number;
}

/** One-sided 95%. */
const Z = 1.644854;

/** Tango's (1998) upper bound on a paired difference, when `worse` of `n` posts went wrong and `better` came right. */
export function upperDifference(worse: number, better: number, n: number): number {
  if (n === 0) return 1;
  let [low, high] = [(worse - better) / n, 1];
  for (let step = 0; step < 50; step++) {
    const delta = (low + high) / 2;
    const b = (2 * n - worse + better) * delta - worse - better;
    const share = (Math.sqrt(b * b + 8 * n * better * delta * (1 - delta)) - b) / (4 * n);
    if ((worse - better - n * delta) / Math.sqrt(n * (2 * share + delta * (1 - delta))) > -Z) low = delta;
    else high = delta;
  }
  return high;
}

/** `boundAt` gives the bound if there were `n` posts with the same shares. */
function check(
  facts: Pick<Check, "name" | "posts" | "champion" | "challenger" | "limit">,
  boundAt: (n: number) => number,
): Check {
  const bound = boundAt(facts.posts);
  if (bound <= facts.limit) return { ...facts, bound, passed: true };
  let needed = facts.posts + 1;
  while (needed < 1e6 && !(boundAt(needed) <= facts.limit)) needed += Math.ceil(needed / 1000);
  return { ...facts, bound, passed: false, needed: needed < 1e6 ? needed : undefined };
}

export function gate(trials: Trial[], { hamMargin, spamMargin, budget }: Limits, hasChampion: boolean): Check[] {
  const ham = trials.filter(({ spam }) => !spam);
  const spam = trials.filter((trial) => trial.spam);
  const count = (posts: Trial[], holds: (trial: Trial) => boolean): number => posts.filter(holds).length;

  const noWorse = (name: string, posts: Trial[], wrong: (call: TrialScore) => boolean, limit: number): Check => {
    const before = ({ champion }: Trial): boolean => wrong(champion as TrialScore);
    const after = ({ challenger }: Trial): boolean => wrong(challenger);
    const [worse, better] = [
      count(posts, (t) => after(t) && !before(t)),
      count(posts, (t) => before(t) && !after(t)),
    ].map((n) => n / (posts.length || 1));
    return check(
      { name, limit, posts: posts.length, champion: count(posts, before), challenger: count(posts, after) },
      (n) => upperDifference(worse * n, better * n, n),
    );
  };
  const atMost = (
    name: string,
    posts: Trial[],
    wrong: (call: TrialScore) => boolean,
    limit: number,
    boundOf: (share: number, n: number) => number,
  ): Check => {
    const challenger = count(posts, (trial) => wrong(trial.challenger));
    return check({ name, limit, posts: posts.length, challenger }, (n) => boundOf(challenger / (posts.length || 1), n));
  };
  const upper = (share: number, n: number): number => wilson(share, n, Z).high;
  const blocks = ({ verdict }: TrialScore): boolean => verdict === "spam";

  // The trainer aims the threshold at the budget itself, so the share seen is held to it, on enough ham to have shown it broken.
  const withinBudget = atMost("ham blocked, against the budget", ham, blocks, budget, (share, n) =>
    Math.max(share, upper(0, n)),
  );
  if (!hasChampion) {
    return [
      withinBudget,
      atMost("ham above probability 0.5", ham, ({ logOdds }) => logOdds > 0, 0.2, upper),
      atMost("spam below probability 0.5", spam, ({ logOdds }) => logOdds <= 0, 0.5, upper),
    ];
  }
  // A model that sends everything to review blocks no ham and allows no spam, hence all four.
  return [
    noWorse("ham blocked", ham, blocks, hamMargin),
    noWorse("ham held or blocked", ham, ({ verdict }) => verdict !== "allow", spamMargin),
    noWorse("spam missed: not blocked", spam, (call) => !blocks(call), spamMargin),
    noWorse("spam allowed", spam, ({ verdict }) => verdict === "allow", spamMargin),
    withinBudget,
  ];
}
