import { loadModel } from "../../shared/model/load.ts";
import { isComment, LABELS } from "../../shared/post/post.ts";
import { judgeBlog } from "../../shared/scoring/blog.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { VERDICTS } from "../../shared/scoring/verdict.ts";
import { modelOf, report } from "./measure.js";

const SIZES = { 1: 1, 2: 2, "3 to 4": 4, "5 to 9": 9, "10 or more": Infinity };

/** Verdicts on the blogs of the corpus's test posts, by how many posts each wrote. A blog is spam if most of those are. */
export function blogs(bench) {
  const model = loadModel(modelOf(bench));
  const byBlog = new Map();
  for (const post of bench.test.filter((post) => post.blog && !isComment(post)))
    byBlog.set(post.blog, [...(byBlog.get(post.blog) ?? []), post]);
  if (byBlog.size === 0) return report("whole blogs", "skipped, since no test post is a blog's");
  const judged = [...byBlog.values()].map((posts) => ({
    size: Object.keys(SIZES).find((name) => posts.length <= SIZES[name]),
    label: 2 * posts.filter(({ label }) => label === "spam").length > posts.length ? "spam" : "ham",
    verdict: judgeBlog(
      model,
      posts,
      posts.map((post) => score(model, post)),
    ).verdict,
  }));
  for (const size of Object.keys(SIZES))
    for (const label of LABELS) {
      const verdicts = judged
        .filter((blog) => blog.size === size && blog.label === label)
        .map(({ verdict }) => verdict);
      const counts = VERDICTS.map((verdict) => `${verdicts.filter((other) => other === verdict).length} ${verdict}`);
      report(`${label} blogs of ${size} posts`, counts.join(", "));
    }
}
