import * as v from "valibot";
import { FieldError, objectMessage } from "../../../shared/base/validate.ts";
import { postKey } from "../../../shared/post/same-post.ts";
import { decide } from "../../moderation/decide.ts";
import { onceLogged } from "../../moderation/log-writer.ts";
import { required } from "../../store/store.ts";
import { Problem } from "../problem.ts";
import type { Route } from "../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../route.ts";
import { feedbackEntries, NEEDS_DECISION_OR_POST } from "../schemas/feedback.ts";

const NOT_LOGGED = 'The log does not have this decision. It may have been pruned: send it again with "post".';

export const readerReportRoute: Route = jsonRoute({
  method: "POST",
  path: "/v1/report",
  operationId: "report",
  summary: "A reader's report. It lists the post for a moderator, and teaches nothing",
  keys: ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY"],
  problems: { ...NEEDS_DATABASE, 404: NOT_LOGGED },
  body: v.pipe(
    v.object({ decision: feedbackEntries.decision, post: feedbackEntries.post }, objectMessage),
    v.metadata(NEEDS_DECISION_OR_POST),
  ),
  answer: v.object({
    decision: v.string(),
    listed: v.pipe(v.boolean(), v.description("False if a moderator has labelled the post already.")),
  }),
  async handle(moderation, { body: { decision, post } }) {
    if (!decision && !post) throw new FieldError("decision", 'or "post" is required');
    const store = required(moderation.store);
    const byDecision = (id: string) => onceLogged(id, () => store.reportPost({ decision: id }));
    let reported = decision ? await byDecision(decision) : undefined;
    if (post) {
      reported ??= await store.reportPost({ postKey: postKey(post) });
      // Readers also report posts that are older than the log.
      reported ??= await byDecision((await decide(moderation, [post]))[0].decision as string);
    }
    if (!reported) throw new Problem(404, NOT_LOGGED);
    return { decision: reported.decision, listed: Boolean(reported.listed) };
  },
});
