// Which arm is better. On a post where two arms lean opposite ways, one of them is wrong; if they are equally good, which
// one is a fair coin. The evidence against that is an e-value, so the page may be read as often as anyone likes.

import { confidenceSequence, logEvidence } from "../../shared/base/statistics.ts";
import { DAY } from "../../shared/base/time.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Stance } from "../store/records.ts";
import type { LeftOut, Tallies, Tally } from "../store/reports.ts";
import { countOf } from "../store/reports.ts";
import type { Contestant, StancesOf } from "./contestants.ts";
import { addsUp, stancesOf } from "./contestants.ts";
import type { ArmRates, Stratum } from "./rates.ts";
import { ratesOf, unsampledStrata } from "./rates.ts";
import { leansToSpam } from "./sampling.ts";

export interface Pair {
  arms: [string, string];
  /** Whether its figures are of every model that has had both variants, and not only of today's. */
  addsUp: boolean;
  /** How many posts both judged, and how many of those are labelled from the queue. */
  posts: number;
  labels: Record<Label, number>;
  /** Labels from the queue on posts that other models judged. */
  otherModels: number;
  /** Disputed posts that each arm got wrong, and those that do not count because their writer already has. */
  wrong: [number, number];
  repeatedWriters: number;
  winner?: string;
  sentence: string;
  /** The e-value at the end of each day, and what it must reach. */
  evidence: { day: string; value: number }[];
  needed: number;
  /** Labels on disputed posts until there is a winner. If no lead is in sight, the fewest that could give one. */
  remaining?: { labels: number; days?: number; isLeast: boolean };
  rates: ArmRates[];
  unsampled: Stratum[];
}

export interface Comparison {
  labels: Record<Label, number>;
  leftOut: LeftOut;
  arms: ArmRates[];
  pairs: Pair[];
}

const ALPHA = 0.05;
const MIN_LABELS = 20;
/** A wider bound on the difference is not worth stating. */
const MAX_STATED_DIFFERENCE = 0.01;
const MAX_FORECAST = 5000;

const title = (arm: string): string => (arm === "psvm" || arm === "plr" ? arm.toUpperCase() : arm);

function judgedBy(stances: StancesOf, { logged, labelled, disputes, leftOut }: Tallies): Tallies {
  return {
    logged: logged.filter(stances),
    labelled: labelled.filter(stances),
    disputes: disputes.filter(stances),
    leftOut,
  };
}

function labelsIn({ labelled }: Tallies): Record<Label, number> {
  const spam = countOf(labelled.filter(({ label }) => label === "spam"));
  return { spam, ham: countOf(labelled) - spam };
}

/** How many more it takes, if the leader is right in `share` of them. */
function labelsToWin([fewer, more]: number[], share: number, alpha: number): number | undefined {
  for (let n = 1; n <= MAX_FORECAST; n += Math.ceil(n / 20))
    if (logEvidence(fewer + (1 - share) * n, more + share * n, 0.5) >= -Math.log(alpha)) return n;
  return undefined;
}

function remainingFor(wrong: number[], perDay: number, alpha: number): Pair["remaining"] {
  const [fewer, more] = wrong.toSorted((a, b) => a - b);
  const likely = labelsToWin([fewer, more], (more + 1) / (fewer + more + 2), alpha);
  const labels = likely ?? labelsToWin([fewer, more], 1, alpha) ?? MAX_FORECAST;
  return { labels, days: perDay > 0 ? Math.ceil(labels / perDay) : undefined, isLeast: likely === undefined };
}

function comparePair(contestants: [Contestant, Contestant], all: Tallies, alpha: number): Pair {
  const stances = stancesOf(contestants);
  const tallies = judgedBy(stances, all);
  const stanceOf = (arm: number) => (tally: Tally) => stances(tally)?.[arm] as Stance;
  const splits = (tally: Tally): boolean => leansToSpam(stanceOf(0)(tally)) !== leansToSpam(stanceOf(1)(tally));

  const wrong: [number, number] = [0, 0];
  const wrongOnHam = [0, 0];
  const evidence = new Map<string, number>();
  const disputes = tallies.disputes.filter(splits);
  // One writer's posts are not independent, so only the first counts.
  const writers = new Set<string>();
  for (const dispute of disputes.filter(({ writer }) => !writers.has(writer) && writers.add(writer))) {
    const { label, day, count } = dispute;
    const loser = leansToSpam(stanceOf(0)(dispute)) === (label === "spam") ? 1 : 0;
    wrong[loser] += count;
    if (label === "ham") wrongOnHam[loser] += count;
    evidence.set(day, Math.exp(Math.min(30, logEvidence(...wrong, 0.5))));
  }

  const arms = contestants.map(({ name }) => name) as [string, string];
  const pair = {
    arms,
    addsUp: addsUp(contestants),
    posts: countOf(tallies.logged),
    labels: labelsIn(tallies),
    otherModels: countOf(all.labelled) - countOf(tallies.labelled),
    wrong,
    repeatedWriters: countOf(disputes) - wrong[0] - wrong[1],
    evidence: [...evidence].map(([day, value]) => ({ day, value })),
    needed: 1 / alpha,
    rates: arms.map((name, arm) => ratesOf(name, tallies, stanceOf(arm))),
    unsampled: unsampledStrata(tallies),
  };

  if (logEvidence(...wrong, 0.5) >= -Math.log(alpha)) {
    const best = wrong[0] < wrong[1] ? 0 : 1;
    const [better, worse] = [title(arms[best]), title(arms[1 - best])];
    const harsher = wrongOnHam[best] > wrongOnHam[1 - best] && logEvidence(wrongOnHam[0], wrongOnHam[1], 0.5) > 0;
    if (harsher)
      return { ...pair, sentence: `${better} makes fewer mistakes than ${worse}, but more of them on real writers.` };
    return { ...pair, winner: arms[best], sentence: `${better} is better than ${worse}.` };
  }
  // The difference in error rates is the share of posts in dispute times (2p − 1), p being one arm's share of the wrongs.
  const disputed = countOf(tallies.logged.filter(splits));
  const share = confidenceSequence(disputed, pair.posts - disputed, alpha / 2).high;
  const { low, high } = confidenceSequence(...wrong, alpha / 2);
  const bound = share * Math.max(1 - 2 * low, 2 * high - 1);
  if (bound <= MAX_STATED_DIFFERENCE && countOf(tallies.labelled) >= MIN_LABELS)
    return { ...pair, sentence: `No difference larger than ${(Math.ceil(1000 * bound) / 10).toFixed(1)} points.` };

  const began = tallies.logged.reduce((least, { first }) => Math.min(least, first), Date.now());
  const perDay = (wrong[0] + wrong[1] || disputed) / Math.max(1, (Date.now() - began) / DAY);
  return { ...pair, sentence: "Not enough labels yet.", remaining: remainingFor(wrong, perDay, alpha) };
}

export function compareArms(arms: Contestant[], tallies: Tallies): Comparison {
  const contests = arms.flatMap((first, i) =>
    arms.slice(i + 1).map((second): [Contestant, Contestant] => [first, second]),
  );
  const pairs = contests.map((contestants) => comparePair(contestants, tallies, ALPHA / contests.length));
  const alone = (arm: Contestant): ArmRates => {
    const stances = stancesOf([arm]);
    return ratesOf(arm.name, judgedBy(stances, tallies), (tally) => stances(tally)?.[0] as Stance);
  };
  return {
    labels: labelsIn(tallies),
    leftOut: tallies.leftOut,
    arms: pairs.length === 1 ? pairs[0].rates : arms.map(alone),
    pairs,
  };
}
