// Blocking needs evidence. These are the grounds for only holding a post that scores above the threshold.
import type { Evidence } from "../features/familiarity.ts";
import { strangeness } from "../features/familiarity.ts";
import type { StepCounts } from "../model/schema.ts";
import { promotionsOf } from "../promotion/promotions.ts";
import { pushesOf } from "../promotion/pushes.ts";
import type { PostView } from "../text/post-view.ts";
import type { SparedFor } from "./result.ts";

/** In log-odds: probability 0.9. */
const SURE = Math.log(9);
/** In log-odds. Less may come of two terms in one bucket. */
const BLAMED = 0.5;
/** Readers sign a few words of thanks with their site, just as spammers do. */
const MAX_TOKENS_OF_THANKS = 12;
/** Of the spam that labels have taught. Where less of it promotes anything, its words are its pitch. */
const MIN_PROMOTING_SHARE = 0.3;
/** With this many real posts that promote something, a rate of one in a thousand can be seen among them. */
const ENOUGH_HAM = 1000;
/** Log-odds that blocking needs besides, for each factor of e by which there are fewer. Few of those would push what they promote. */
const PER_SCARCITY = 0.8;
const PER_SCARCITY_PUSHED = 0.4;
/** And for each unit of strangeness. */
const PER_STRANGENESS = 3.5;
/** Labels on similar posts show that the language has spam, so they count this many times more towards that. */
const LANGUAGE_CREDIT = 3;

/** In log-odds: the model's own score, and what labels add to it. */
export interface ScoreTerms {
  own: number;
  live: number;
  /** The part of `live` that is for the post's pitch. */
  blame: number;
  /** What its writer's standing and its signals add. */
  origin: number;
  steps?: StepCounts;
}

export interface Traits {
  promotes: boolean;
  /** A little-known site or a contact, which spam changes from one post to the next. */
  promotesOwnPlace?: boolean;
  isPushed?: boolean;
  isQuoted?: boolean;
  strangeness?(): number;
}

export function traitsOf(view: PostView, evidence: Evidence): Traits {
  const { promoted, isQuoted } = promotionsOf(view);
  return {
    promotes: promoted.length > 0,
    promotesOwnPlace: promoted.some(
      ({ kind }) =>
        kind === "link" || kind === "contact" || (kind === "site" && view.tokens.count > MAX_TOKENS_OF_THANKS),
    ),
    isPushed: Object.values(pushesOf(view, promoted)).some(Boolean),
    isQuoted,
    strangeness: () => strangeness(view, evidence),
  };
}

export function sparedFor(
  { promotes, promotesOwnPlace, isPushed, isQuoted, strangeness }: Traits,
  { ownHam }: Evidence,
  { own, live, blame, origin, steps }: ScoreTerms,
): SparedFor | undefined {
  if (isQuoted) return "quotation";
  const blamed = Math.max(0, blame + origin);
  const isSuspect = isPushed || own > (promotesOwnPlace ? 0 : SURE);
  const mayBeDisguise = promotes || (steps && steps.promoting > MIN_PROMOTING_SHARE * steps.spam);
  if (!isSuspect && mayBeDisguise && blamed < BLAMED) return "other-pitch";
  if (!ownHam) return undefined;
  const excess = own + live + origin - SURE;
  const scarcity = Math.log(ENOUGH_HAM / (ownHam.promoting + 1));
  if (promotes && excess + blamed < (isPushed ? PER_SCARCITY_PUSHED : PER_SCARCITY) * scarcity) return "links";
  const backed = excess + LANGUAGE_CREDIT * Math.max(0, live + origin);
  return backed < PER_STRANGENESS * (strangeness?.() ?? 0) ? "language" : undefined;
}
