// Labels can be wrong, by mistake or on purpose. If they come to block known ham, they stop blocking.
import { dotPacked, liftOf } from "../live/step.ts";
import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import type { Learnt } from "./learnt.ts";
import { BACKING } from "./learnt.ts";
import { sparedFor } from "./spared.ts";

export const MAX_HAM_BLOCKED = 0.02;

/** The share of the model's sample of ham that the weights block, and the model alone does not. */
export function hamBlockedBy(
  { knownHam, starter, evidence, file }: Model,
  variant: Variant,
  { weights, steps }: Learnt,
): number {
  if (!weights || knownHam.length === 0) return 0;
  const { spamAbove } = file.variants[variant].thresholds;
  const blocked = knownHam.filter(({ logOdds, z, terms, promotes }) => {
    const [own, blame] = [logOdds[variant], dotPacked(z, weights, terms)];
    const live = liftOf(dotPacked(z, weights), promotes ? undefined : blame, steps);
    const isLifted = own + live > spamAbove && (starter ? live >= BACKING : own <= spamAbove);
    return isLifted && !sparedFor({ promotes }, evidence, { own, live, blame, origin: 0, steps });
  });
  return blocked.length / knownHam.length;
}
