import { loadModel } from "../../shared/model/load.ts";
import { judgeBlog } from "../../shared/scoring/blog.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { VERDICTS } from "../../shared/scoring/verdict.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom, shuffle } from "../../trainer/base/random.ts";
import { modelOf, report } from "./measure.js";

const BLOGS = 1000;
const POSTS = 10;

/** Verdicts on blogs assembled at random from the corpus's test posts. */
export function blogs(bench) {
  const model = loadModel(modelOf(bench));
  const random = seededRandom(1);
  const results = new Map(bench.test.map((post) => [post, score(model, post)]));
  const draw = (label, count) =>
    shuffle(
      bench.test.filter((post) => post.label === label),
      random,
    ).slice(0, count);
  for (const spam of [0, 1, 3, 5, 10]) {
    const verdicts = range(BLOGS).map(() => {
      const posts = [...draw("spam", spam), ...draw("ham", POSTS - spam)];
      return judgeBlog(
        model,
        posts,
        posts.map((post) => results.get(post)),
      ).verdict;
    });
    report(
      `${spam} spam among ${POSTS} posts`,
      VERDICTS.map((verdict) => `${verdicts.filter((other) => other === verdict).length} ${verdict}`).join(", "),
    );
  }
}
