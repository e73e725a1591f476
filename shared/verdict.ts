import type { Verdict } from "./result.ts";

/** In log-odds. */
export interface Thresholds {
  allowBelow: number;
  spamAbove: number;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function verdictOf(logOdds: number, { allowBelow, spamAbove }: Thresholds, unfamiliar: boolean): Verdict {
  if (logOdds < allowBelow) return "allow";
  return logOdds > spamAbove && !unfamiliar ? "spam" : "review";
}
