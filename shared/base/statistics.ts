export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const Z_95 = 1.959964;

/** Wilson's interval for a share seen in `n` trials; `n` need not be whole. With no trials, anything. */
export function wilson(share: number, n: number, z: number = Z_95): Estimate {
  if (!(n > 0)) return { value: 0, low: 0, high: 1 };
  const centre = (share + (z * z) / (2 * n)) / (1 + (z * z) / n);
  const half = (z * Math.sqrt((share * (1 - share)) / n + (z * z) / (4 * n * n))) / (1 + (z * z) / n);
  return {
    value: share,
    low: Math.max(0, Math.min(share, centre - half)),
    high: Math.min(1, Math.max(share, centre + half)),
  };
}

/** Stirling's series, after shifting x up to where it is accurate. */
function logGamma(x: number): number {
  if (x < 10) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + 1 / (12 * x) - 1 / (360 * x ** 3);
}

/**
 * ln of the evidence against "successes come with probability p": the likelihood under a uniform prior
 * over that under p (Robbins 1970). If p is right, the chance that it ever passes 1/α is at most α,
 * however often it is looked at.
 */
export function logEvidence(successes: number, failures: number, p: number): number {
  const mixture = logGamma(successes + 1) + logGamma(failures + 1) - logGamma(successes + failures + 2);
  return mixture - (successes && successes * Math.log(p)) - (failures && failures * Math.log1p(-p));
}

/** Every p that the evidence has not ruled out: an interval that holds at all times at once. */
export function confidenceSequence(successes: number, failures: number, alpha: number): Estimate {
  const value = successes + failures > 0 ? successes / (successes + failures) : 0.5;
  const edge = (limit: number): number => {
    let [inside, outside] = [value, limit];
    for (let step = 0; step < 30; step++) {
      const middle = (inside + outside) / 2;
      if (logEvidence(successes, failures, middle) < -Math.log(alpha)) inside = middle;
      else outside = middle;
    }
    return outside;
  };
  return { value, low: edge(0), high: edge(1) };
}
