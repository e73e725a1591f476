export const VERDICTS = ["allow", "review", "spam"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** In log-odds. */
export interface Thresholds {
  allowBelow: number;
  spamAbove: number;
}

export function verdictOf(logOdds: number, { allowBelow, spamAbove }: Thresholds, unfamiliar: boolean): Verdict {
  if (logOdds < allowBelow) return "allow";
  return logOdds > spamAbove && !unfamiliar ? "spam" : "review";
}
