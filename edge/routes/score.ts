import { type Context, Hono } from "hono";
import * as v from "valibot";
import type { Model } from "../../shared/model/load.ts";
import { MAX_BATCH_POSTS, objectMessage, oneOf, type Post, postSchema } from "../../shared/post.ts";
import { VARIANTS, type Variant } from "../../shared/result.ts";
import { score } from "../../shared/scorer.ts";
import { validate } from "../../shared/validate.ts";
import { requireKey } from "../auth.ts";
import { limitBody, readJson } from "../body.ts";
import type { AppEnv } from "../env.ts";
import { Problem } from "../problem.ts";

const querySchema = v.object({ variant: v.optional(oneOf(VARIANTS)) });
const batchSchema = v.object({ posts: v.array(postSchema, "must be an array") }, objectMessage);

function variantOf(c: Context): Variant | undefined {
  return validate(querySchema, { variant: c.req.query("variant") }).variant;
}

function postsOf(body: unknown): Post[] {
  const posts = (body as { posts?: unknown } | null)?.posts;
  if (Array.isArray(posts) && posts.length > MAX_BATCH_POSTS) {
    throw new Problem(413, `The batch has ${posts.length} posts. Send at most ${MAX_BATCH_POSTS}.`, { field: "posts" });
  }
  return validate(batchSchema, body).posts;
}

export function scoreRoutes(model: Model): Hono<AppEnv> {
  const key = requireKey("SPLOGSIEVE_API_KEY");
  return new Hono<AppEnv>()
    .post("/v1/score", key, limitBody, async (c) =>
      c.json(score(model, validate(postSchema, await readJson(c)), variantOf(c))),
    )
    .post("/v1/score/batch", key, limitBody, async (c) => {
      const variant = variantOf(c);
      return c.json({ results: postsOf(await readJson(c)).map((post) => score(model, post, variant)) });
    });
}
