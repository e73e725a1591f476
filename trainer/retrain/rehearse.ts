// Logged posts, scored again.
import type { Row } from "../../shared/post/row.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { OfflineFilter, TimedLabel } from "./offline-filter.ts";
import type { ServedPost } from "./served-posts.ts";
import { settledAs } from "./served-posts.ts";

/**
 * The verdicts that a filter would have given, learning from each label when that was really given. A post that it alone
 * holds would have been labelled too, when the moderator next looked in. Both lists are in time order.
 */
export function rehearse(filter: OfflineFilter, labels: TimedLabel[], posts: ServedPost[]): Verdict[] {
  const held: Row[] = [];
  let learnt = 0;
  return posts.map((served) => {
    const { post, reasons, at } = served;
    for (; learnt < labels.length && labels[learnt].at < Date.parse(at); learnt++) {
      for (const row of held.splice(0)) filter.learn({ row, at: Infinity });
      filter.learn(labels[learnt]);
    }
    const { verdict } = filter.result(post, reasons);
    const label = settledAs(served);
    if (verdict === "review" && label) held.push({ ...post, label });
    return verdict;
  });
}

/**
 * Whether the filter, with what it has learnt since, stands by a verdict that nobody contested. It does not by a block
 * that came of a label now undone, nor by having allowed the first posts of a wave that was then labelled.
 */
export function isUpheld(filter: OfflineFilter, { post, reasons, verdict }: ServedPost): boolean {
  const today = filter.result(post, reasons);
  return verdict === "spam" ? today.verdict === "spam" : !countsAsSpam(today);
}
