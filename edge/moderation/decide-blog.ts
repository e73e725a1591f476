import type { Post } from "../../shared/post/post.ts";
import { judgeBlog } from "../../shared/scoring/blog.ts";
import type { Result } from "../../shared/scoring/result.ts";
import type { Rule } from "../store/records.ts";
import type { Decided, DecideOptions } from "./decide.ts";
import { decide } from "./decide.ts";
import { guidanceOf } from "./guidance.ts";
import { NOTHING_RECALLED, recallWriter, withRecalled } from "./live/recall.ts";
import type { Moderation } from "./moderation.ts";
import { withRules } from "./rule-set.ts";
import { withMissing } from "./ruled-scores.ts";

/** The deny rules that catch more than a stray post: at least two, and a third of them. */
function habitualDenials(results: Result[]): Rule[] {
  const denials = results.map(({ reasons }) =>
    reasons.flatMap((reason) =>
      reason.code === "rule" && reason.action === "deny" && reason.kind !== "blog" ? (reason as Rule) : [],
    ),
  );
  if (denials.filter((rules) => rules.length > 0).length < Math.max(2, results.length / 3)) return [];
  return [...new Map(denials.flat().map((rule) => [`${rule.kind} ${rule.value}`, rule])).values()];
}

/** A verdict on a blog as a whole, and on each of its posts, of which there is at least one. */
export async function decideBlog(
  moderation: Moderation,
  blog: string,
  given: Post[],
  options: DecideOptions,
): Promise<{ whole: Decided; posts: Decided[] }> {
  const { ruleSet, live, missing } = await guidanceOf(moderation);
  const own = given.map((post) => ({ ...post, blog, type: "blog-post" }));
  const posts = await decide(moderation, own, options);
  const results = posts.map(({ result }) => result);
  const itself = { blog, type: "blog-post", content: "" };
  const rules = [...ruleSet.matching(itself), ...habitualDenials(results)];
  const { arm } = posts[0];
  const { thresholds } = arm.model.file.variants[arm.variant];
  const judged = withRecalled(
    judgeBlog(arm.model, own, results),
    live ? recallWriter(live, itself) : NOTHING_RECALLED,
    thresholds,
  );
  return { whole: { arm, result: withMissing(withRules(judged, rules), missing), decision: undefined }, posts };
}
