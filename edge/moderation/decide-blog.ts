import type { Post } from "../../shared/post/post.ts";
import { judgeBlog } from "../../shared/scoring/blog.ts";
import type { Decided, DecideOptions } from "./decide.ts";
import { decide } from "./decide.ts";
import { guidanceOf } from "./guidance.ts";
import { recallWriter, withRecalled } from "./live/recall.ts";
import type { Moderation } from "./moderation.ts";
import { withRules } from "./rule-set.ts";
import { withMissing } from "./ruled-scores.ts";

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
  const rules = ruleSet.onSender(itself);
  const { arm } = posts[0];
  const { thresholds } = arm.model.file.variants[arm.variant];
  const weighed = judgeBlog(arm.model, own, results);
  // Rules overrule labels.
  const isDenied = weighed.reasons.some(({ code }) => code === "rule");
  const judged = withRecalled(weighed, live && !isDenied ? recallWriter(live, itself) : {}, thresholds);
  return { whole: { arm, result: withMissing(withRules(judged, rules), missing), decision: undefined }, posts };
}
