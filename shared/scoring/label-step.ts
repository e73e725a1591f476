// What one label teaches the live layer: which vector moves, and how far.
import type { LiveVector } from "../live/live-vector.ts";
import { totalOf } from "../live/signal-table.ts";
import { stepSize } from "../live/step.ts";
import type { Variant } from "../model/variant.ts";
import type { Label } from "../post/post.ts";
import type { Learnt } from "./learnt.ts";
import { liveTerm } from "./learnt.ts";
import { holds, lengthOf } from "./passages/passages.ts";
import type { PostScores } from "./post-scores.ts";
import type { ViewScores } from "./view-scores.ts";

/** A spam label on a post that needs backing is learnt as if the model had given it no more than this. */
const MAX_UNBACKED = 4;
/** How far below its threshold a ham label takes a passage. */
const PASSAGE_HAM_MARGIN = 3;
/** In characters. A spam post this long that reads as ham is taken for a copied article. */
const MIN_ARTICLE = 1300;

export interface LabelStep {
  size: number;
  z: LiveVector;
}

export function stepFor(post: PostScores, label: Label, margin: number, variant: Variant, learnt: Learnt): LabelStep {
  const { scores, signals, needsBacking, passage } = post.judge(variant, learnt);
  // With no cap for a commonplace post, or each further label on one would take a whole step again.
  const live = liveTerm(scores, learnt) + totalOf(signals);
  const logOdds = scores.logOdds[variant] + live;
  const { hamMean, file } = post.model;
  const step = ({ liveVector: z }: ViewScores, wanted: number, from: number): LabelStep => ({
    size: stepSize(label, wanted, from, hamMean ? z.dot(hamMean) : 0),
    z,
  });
  // The label is about the pitch, and not about the article around it.
  const readsAsHam = logOdds < file.variants[variant].thresholds.allowBelow;
  const isPadded = holds(passage) || (label === "spam" && lengthOf(scores.view) >= MIN_ARTICLE);
  if (passage && readsAsHam && isPadded)
    return step(passage.scores, label === "spam" ? margin : PASSAGE_HAM_MARGIN, passage.logOdds);
  return step(scores, margin, label === "spam" && needsBacking ? Math.min(logOdds, MAX_UNBACKED + live) : logOdds);
}
