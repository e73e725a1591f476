import { type Context, Hono } from "hono";
import * as v from "valibot";
import { judgeBlog } from "../../shared/blog.ts";
import { keyAsText, MAX_BATCH_POSTS, objectMessage, postSchema } from "../../shared/post.ts";
import type { Result } from "../../shared/result.ts";
import type { Rule } from "../../shared/rules.ts";
import { validate } from "../../shared/validate.ts";
import { requireKey } from "../auth.ts";
import { limitBody, readJson } from "../body.ts";
import type { AppEnv } from "../env.ts";
import { withRules } from "../hearing.ts";
import { Problem } from "../problem.ts";
import type { Service } from "../service.ts";

const posts = v.array(postSchema, "must be an array");
const batchSchema = v.object({ posts }, objectMessage);
const blogSchema = v.object(
  {
    blog: v.pipe(keyAsText, v.nonEmpty("must not be empty")),
    posts: v.pipe(posts, v.nonEmpty("must hold at least one post")),
  },
  objectMessage,
);

async function readBatch(c: Context): Promise<unknown> {
  const body = await readJson(c);
  const given = (body as { posts?: unknown } | null)?.posts;
  if (Array.isArray(given) && given.length > MAX_BATCH_POSTS) {
    throw new Problem(413, `The batch has ${given.length} posts. Send at most ${MAX_BATCH_POSTS}.`, { field: "posts" });
  }
  return body;
}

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

export function scoreRoutes(service: Service): Hono<AppEnv> {
  const key = requireKey("SPLOGSIEVE_API_KEY");
  const asked = (c: Context): { variant?: string } => ({ variant: c.req.query("variant") });
  return new Hono<AppEnv>()
    .post("/v1/score", key, limitBody, async (c) => {
      const [judged] = await service.judge(c, [validate(postSchema, await readJson(c))], asked(c));
      return c.json(service.answer(judged));
    })
    .post("/v1/score/batch", key, limitBody, async (c) => {
      const judged = await service.judge(c, validate(batchSchema, await readBatch(c)).posts, asked(c));
      return c.json({ results: judged.map((one) => service.answer(one)) });
    })
    .post("/v1/score/blog", key, limitBody, async (c) => {
      const { blog, posts: given } = validate(blogSchema, await readBatch(c));
      const own = given.map((post) => ({ ...post, blog, type: "blog-post" }));
      const judged = await service.judge(c, own, asked(c));
      const { arm } = judged[0];
      const rules = [
        ...(await service.rules(c)).matching({ blog, type: "blog-post", content: "" }, () => []),
        ...habitualDenials(judged.map((one) => one.result)),
      ];
      const result = withRules(
        judgeBlog(
          arm.model,
          own,
          judged.map((one) => one.result),
        ),
        rules,
      );
      return c.json({
        blog,
        ...service.answer({ arm, result, decision: undefined }),
        results: judged.map((one) => service.answer(one)),
      });
    });
}
