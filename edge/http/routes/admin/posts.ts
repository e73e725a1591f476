import * as v from "valibot";
import { objectMessage } from "../../../../shared/base/validate.ts";
import { mayBeCut } from "../../../../shared/post/same-post.ts";
import { postSchema } from "../../../../shared/post/schema.ts";
import { VERDICTS } from "../../../../shared/scoring/verdict.ts";
import { decide } from "../../../moderation/decide.ts";
import { examine } from "../../../moderation/findings.ts";
import { searchPosts } from "../../../moderation/search.ts";
import { DECISION_ID } from "../../../store/decision-id.ts";
import { required } from "../../../store/store.ts";
import { checkOwn, countsFor, oneBlogOf } from "../../one-blog.ts";
import { Problem } from "../../problem.ts";
import type { Route } from "../../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../../route.ts";
import { decisionIdSchema } from "../../schemas/feedback.ts";
import { armQuerySchema, flagInQuery } from "../../schemas/fields.ts";
import { MAX_RESCORED } from "../../schemas/limits.ts";
import {
  examinedSchema,
  listCountsSchema,
  postQuerySchema,
  queueItemSchema,
  queuePageEntries,
} from "../../schemas/posts.ts";
import { forOwners } from "./admin-route.ts";

const GONE = "There is no such post. It may have been pruned from the log, or erased.";

export const postRoutes: Route[] = [
  jsonRoute({
    ...forOwners("POST", "try", "tryPost", "The real verdict on a post, and what is in it. Nothing is logged"),
    problems: {},
    query: armQuerySchema,
    body: postSchema,
    answer: examinedSchema,
    async handle(moderation, { body, query, c }) {
      await checkOwn(c, moderation, [{ post: body }]);
      return examine(moderation, body, query.variant);
    },
  }),
  jsonRoute({
    ...forOwners("GET", "queue", "queue", "A page of a list of posts, or of a search in it"),
    query: postQuerySchema,
    answer: v.object(queuePageEntries),
    handle: (moderation, { query, c }) => searchPosts(moderation, query, oneBlogOf(c)),
  }),
  jsonRoute({
    ...forOwners("GET", "counts", "counts", "How many posts each list has, or only each waiting list"),
    query: v.object({ waiting: v.optional(flagInQuery, "false") }),
    answer: listCountsSchema,
    handle: ({ store }, { query, c }) => countsFor(c, required(store), query.waiting ? "waitingCounts" : "listCounts"),
  }),
  jsonRoute({
    ...forOwners("GET", "posts/:reference", "post", "One post, by its decision, or by its key if it has a label"),
    problems: { ...NEEDS_DATABASE, 404: GONE },
    answer: queueItemSchema,
    async handle(moderation, { c }) {
      const reference = c.req.param("reference") as string;
      await checkOwn(c, moderation, [DECISION_ID.test(reference) ? { decision: reference } : { key: reference }]);
      const [item] = await required(moderation.store).readPosts([reference]);
      if (item) return item;
      throw new Problem(404, GONE);
    },
  }),
  jsonRoute({
    ...forOwners(
      "POST",
      "rescore",
      "rescore",
      "Today's verdicts on logged posts: on as many as a request has time for",
    ),
    body: v.object(
      { decisions: v.pipe(v.array(decisionIdSchema), v.maxLength(MAX_RESCORED, `must hold at most ${MAX_RESCORED}`)) },
      objectMessage,
    ),
    answer: v.object({ verdicts: v.record(v.string(), v.picklist(VERDICTS)) }),
    async handle(moderation, { body, c }) {
      await checkOwn(
        c,
        moderation,
        body.decisions.map((decision) => ({ decision })),
      );
      const items = await required(moderation.store).readPosts(body.decisions);
      const known = items.flatMap(({ cursor, post }) => (post && !mayBeCut(post) ? { cursor, post } : []));
      const decided = await decide(
        moderation,
        known.map(({ post }) => post),
        { log: false },
      );
      return { verdicts: Object.fromEntries(known.map(({ cursor }, i) => [cursor, decided[i].result.verdict])) };
    },
  }),
];
