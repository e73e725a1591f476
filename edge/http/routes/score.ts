import * as v from "valibot";
import { objectMessage } from "../../../shared/base/validate.ts";
import { MAX_BATCH_POSTS } from "../../../shared/post/limits.ts";
import { keyAsText, postSchema } from "../../../shared/post/schema.ts";
import { decide, served } from "../../moderation/decide.ts";
import { decideBlog } from "../../moderation/decide-blog.ts";
import { Problem } from "../problem.ts";
import type { Route } from "../route.ts";
import { jsonRoute } from "../route.ts";
import { armQuerySchema } from "../schemas/fields.ts";
import { blogResultSchema, servedResultSchema } from "../schemas/result.ts";

const posts = v.pipe(v.array(postSchema, "must be an array"), v.maxLength(MAX_BATCH_POSTS));

const scoring = { method: "POST" as const, keys: ["SPLOGSIEVE_API_KEY" as const], query: armQuerySchema };

const scoringMany = {
  ...scoring,
  problems: { 413: `The body is over 2 MB, or has over ${MAX_BATCH_POSTS} posts.` },
  screen(body: unknown): void {
    const given = (body as { posts?: unknown } | null)?.posts;
    if (Array.isArray(given) && given.length > MAX_BATCH_POSTS)
      throw new Problem(413, `The batch has ${given.length} posts. Send at most ${MAX_BATCH_POSTS}.`, {
        field: "posts",
      });
  },
};

export const scoreRoutes: Route[] = [
  jsonRoute({
    ...scoring,
    path: "/v1/score",
    operationId: "score",
    summary: "A verdict on one post",
    body: postSchema,
    answer: servedResultSchema,
    handle: async (moderation, { body, query }) => served(moderation, (await decide(moderation, [body], query))[0]),
  }),
  jsonRoute({
    ...scoringMany,
    path: "/v1/score/batch",
    operationId: "scoreBatch",
    summary: "A verdict on each post, in order",
    body: v.object({ posts }, objectMessage),
    answer: v.object({ results: v.array(servedResultSchema) }),
    handle: async (moderation, { body, query }) => ({
      results: (await decide(moderation, body.posts, query)).map((one) => served(moderation, one)),
    }),
  }),
  jsonRoute({
    ...scoringMany,
    path: "/v1/score/blog",
    operationId: "scoreBlog",
    summary: "A verdict on a whole blog, and on each post",
    body: v.object(
      {
        blog: v.pipe(keyAsText, v.nonEmpty("must not be empty")),
        posts: v.pipe(posts, v.nonEmpty("must hold at least one post")),
      },
      objectMessage,
    ),
    answer: blogResultSchema,
    async handle(moderation, { body, query }) {
      const { whole, posts } = await decideBlog(moderation, body.blog, body.posts, query);
      return { blog: body.blog, ...served(moderation, whole), results: posts.map((one) => served(moderation, one)) };
    },
  }),
];
