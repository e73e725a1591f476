export const VERDICTS = ["allow", "review", "spam"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** In log-odds. */
export interface Thresholds {
  allowBelow: number;
  spamAbove: number;
}

/** A post that is `spared` is held where another would be blocked. */
export function verdictOf(logOdds: number, { allowBelow, spamAbove }: Thresholds, spared: boolean): Verdict {
  if (logOdds < allowBelow) return "allow";
  return logOdds > spamAbove && !spared ? "spam" : "review";
}
