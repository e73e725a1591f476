import type { Model } from "../model/load.ts";
import type { ParsedPost } from "../text/parsed-post.ts";
import { NOTHING_LEARNT } from "./learnt.ts";
import { passagesOf, worstPassage } from "./passages/passages.ts";
import { ViewScores } from "./view-scores.ts";

/** A very long post is scored as one of its parts: the one that is furthest from being allowed. Every arm takes the same. */
export function worstPart(parsed: ParsedPost, model: Model): ParsedPost {
  const { allowBelow } = model.file.variants.psvm.thresholds;
  let worst = { excess: -Infinity, part: parsed };
  parsed.forEachPart((part, keep) => {
    const scratch = part.workspace;
    const views = part.views(model.space.settings.tagging);
    const excesses = views.map((view) => new ViewScores(model, view, scratch).logOdds.psvm - allowBelow);
    const passage = worstPassage(passagesOf(part, model, scratch), model, "psvm", NOTHING_LEARNT);
    const excess = Math.max(...excesses, passage?.logOdds ?? -Infinity);
    if (excess > worst.excess) worst = { excess, part: keep() };
  });
  return worst.part;
}
