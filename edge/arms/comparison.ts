// Which arm is better. Every post on which two arms lean opposite ways is queued, and one of them is
// wrong about it; if they are equally good, which one is a fair coin. The evidence against that is an
// e-value, so the page may be read as often as anyone likes.

import type { Estimate } from "../../shared/base/statistics.ts";
import { confidenceSequence, logEvidence, wilson } from "../../shared/base/statistics.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Stance, Stances } from "../store/records.ts";
import type { Tallies, Tally } from "../store/reports.ts";
import { leansToSpam } from "./sampling.ts";

export interface ArmRates {
  name: string;
  /** At probability 0.5, as shares of ham and of spam. */
  falsePositives: Estimate;
  misses: Estimate;
  hamBlocked: Estimate;
  spamAllowed: Estimate;
  review: Estimate;
}

export interface Pair {
  arms: [string, string];
  /** Disputed posts that each arm got wrong. */
  wrong: [number, number];
  winner?: string;
  sentence: string;
  /** The e-value at the end of each day, and what it must reach. */
  evidence: { day: string; value: number }[];
  needed: number;
}

export interface Comparison {
  labels: Record<Label, number>;
  arms: ArmRates[];
  pairs: Pair[];
}

const ALPHA = 0.05;
const MIN_LABELS = 20;
/** A wider bound on the difference is not worth stating. */
const MAX_STATED_DIFFERENCE = 0.01;

const sum = <T>(items: T[], value: (item: T) => number): number =>
  items.reduce((total, item) => total + value(item), 0);
const mass = (tallies: Tally[]): number => sum(tallies, ({ count, weight }) => count * weight);

/** Each post is weighted by how many it stands for, and the interval uses Kish's effective sample size. */
function rate(tallies: Tally[], arm: string, holds: (stance: Stance) => boolean): Estimate {
  const effective = mass(tallies) ** 2 / sum(tallies, ({ count, weight }) => count * weight ** 2);
  return wilson(mass(tallies.filter(({ stances }) => holds(stances[arm]))) / mass(tallies), effective);
}

const title = (arm: string): string => (arm === "psvm" || arm === "plr" ? arm.toUpperCase() : arm);

function comparePair(arms: [string, string], { queued, labelled, disputes }: Tallies, alpha: number): Pair {
  const splits = ({ stances }: { stances: Stances }): boolean =>
    leansToSpam(stances[arms[0]]) !== leansToSpam(stances[arms[1]]);
  const wrong: [number, number] = [0, 0];
  const wrongOnHam = [0, 0];
  const evidence = new Map<string, number>();
  for (const { stances, label, day, count } of disputes.filter(splits)) {
    const loser = leansToSpam(stances[arms[0]]) === (label === "spam") ? 1 : 0;
    wrong[loser] += count;
    if (label === "ham") wrongOnHam[loser] += count;
    evidence.set(day, Math.exp(Math.min(30, logEvidence(...wrong, 0.5))));
  }
  const pair = { arms, wrong, evidence: [...evidence].map(([day, value]) => ({ day, value })), needed: 1 / alpha };

  if (logEvidence(...wrong, 0.5) >= -Math.log(alpha)) {
    const best = wrong[0] < wrong[1] ? 0 : 1;
    const [better, worse] = [title(arms[best]), title(arms[1 - best])];
    const harsher = wrongOnHam[best] > wrongOnHam[1 - best] && logEvidence(wrongOnHam[0], wrongOnHam[1], 0.5) > 0;
    if (harsher)
      return { ...pair, sentence: `${better} makes fewer mistakes than ${worse}, but more of them on real writers.` };
    return { ...pair, winner: arms[best], sentence: `${better} is better than ${worse}.` };
  }
  // The difference in error rates is the share of posts in dispute times (2p − 1), p being one arm's share of the wrongs.
  const disputed = mass(queued.filter(splits));
  const share = confidenceSequence(disputed, mass(queued) - disputed, alpha / 2).high;
  const { low, high } = confidenceSequence(...wrong, alpha / 2);
  const bound = share * Math.max(1 - 2 * low, 2 * high - 1);
  const isClose = bound <= MAX_STATED_DIFFERENCE && sum(labelled, ({ count }) => count) >= MIN_LABELS;
  return {
    ...pair,
    sentence: isClose
      ? `No difference larger than ${(Math.ceil(1000 * bound) / 10).toFixed(1)} points.`
      : "Not enough labels yet.",
  };
}

/** `disputes` must be in order of day. */
export function compareArms(names: string[], all: Tallies): Comparison {
  const scoredByAll = <T extends { stances: Stances }>(list: T[]): T[] =>
    list.filter(({ stances }) => names.every((name) => Object.hasOwn(stances, name)));
  const tallies = {
    queued: scoredByAll(all.queued),
    labelled: scoredByAll(all.labelled),
    disputes: scoredByAll(all.disputes),
  };
  const [spam, ham] = ["spam", "ham"].map((label) => tallies.labelled.filter((tally) => tally.label === label));
  const pairs = names.flatMap((first, i) => names.slice(i + 1).map((second): [string, string] => [first, second]));
  return {
    labels: { spam: sum(spam, ({ count }) => count), ham: sum(ham, ({ count }) => count) },
    arms: names.map((name) => ({
      name,
      falsePositives: rate(ham, name, leansToSpam),
      misses: rate(spam, name, (stance) => !leansToSpam(stance)),
      hamBlocked: rate(ham, name, (stance) => stance === "spam"),
      spamAllowed: rate(spam, name, (stance) => stance === "allow"),
      review: rate(tallies.queued, name, (stance) => stance.startsWith("lean")),
    })),
    pairs: pairs.map((arms) => comparePair(arms, tallies, ALPHA / pairs.length)),
  };
}
