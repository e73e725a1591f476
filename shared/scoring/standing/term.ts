// A writer's standing, as a term in a post's log-odds: Σ weight · log₂(1 + posts), over four counts of its posts.

export interface Standing {
  /** These two have settled: nobody has contested them for two days. */
  allowed: number;
  blocked: number;
  labelledHam: number;
  labelledSpam: number;
}

/** Chosen on the first halves of real streams. */
const WEIGHTS: Standing = { allowed: -3, blocked: 1, labelledHam: -3, labelledSpam: 3 };
/** In log-odds. */
const MAX_TERM = 8;
/** Just under the lowest threshold for blocking. Standing alone takes no post across it, unless two labels agree. */
const DOUBTFUL = 2;
/** The most that blocks alone make of a post below that: held, and not spam to an Akismet client. */
const MAX_SUSPECTED = -0.1;

/** `logOdds` is the post's without it. */
export function writerTerm(standing: Standing | undefined, logOdds: number): number {
  if (!standing) return 0;
  const counts = Object.keys(WEIGHTS) as (keyof Standing)[];
  const sum = counts.reduce((sum, count) => sum + WEIGHTS[count] * Math.log2(1 + standing[count]), 0);
  const term = Math.max(-MAX_TERM, Math.min(MAX_TERM, sum));
  if (logOdds > DOUBTFUL) return Math.max(term, DOUBTFUL - logOdds);
  // One label may be a slip, and blocks may follow from that.
  const ceiling = [MAX_SUSPECTED, DOUBTFUL][standing.labelledSpam] ?? Infinity;
  return Math.min(term, Math.max(0, ceiling - logOdds));
}
