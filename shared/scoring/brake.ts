// Labels can be wrong, by mistake or on purpose. If they come to block known ham, they stop blocking.
import { dotPacked, liftOf } from "../live/step.ts";
import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import type { Learnt } from "./learnt.ts";
import { BACKING } from "./learnt.ts";

export const MAX_HAM_BLOCKED = 0.02;

/** The share of the model's sample of ham that the weights block, and the model alone does not. */
export function hamBlockedBy({ knownHam, starter, file }: Model, variant: Variant, learnt: Learnt): number {
  const { weights } = learnt;
  if (!weights || knownHam.length === 0) return 0;
  const { spamAbove } = file.variants[variant].thresholds;
  const blocked = knownHam.filter(({ logOdds, z, words }) => {
    const blame = words ? dotPacked(z, weights, words) : undefined;
    const [own, live] = [logOdds[variant], liftOf(dotPacked(z, weights), blame, learnt.steps)];
    return own + live > spamAbove && (starter ? live >= BACKING : own <= spamAbove);
  });
  return blocked.length / knownHam.length;
}
