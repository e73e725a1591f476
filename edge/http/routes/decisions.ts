import * as v from "valibot";
import { LABELS } from "../../../shared/post/post.ts";
import { VERDICTS } from "../../../shared/scoring/verdict.ts";
import { onceLogged } from "../../moderation/log-writer.ts";
import { DECISION_ID } from "../../store/decision-id.ts";
import { SOURCES } from "../../store/records.ts";
import { required } from "../../store/store.ts";
import { checkOwn } from "../one-blog.ts";
import { Problem } from "../problem.ts";
import type { Route } from "../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../route.ts";
import { postId } from "../schemas/result.ts";

const UNKNOWN = "No post was logged under this decision, or it had no label and has been pruned.";

export const decisionRoute: Route = jsonRoute({
  method: "GET",
  path: "/v1/decisions/:id",
  operationId: "decision",
  summary: "A decision's verdict, and the label that now stands on its post",
  keys: ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY", "moderator", "owner"],
  problems: { ...NEEDS_DATABASE, 404: UNKNOWN },
  answer: v.object({
    decision: v.string(),
    id: v.optional(postId),
    verdict: v.picklist(VERDICTS),
    label: v.optional(v.picklist(LABELS)),
    source: v.optional(v.picklist(SOURCES)),
  }),
  async handle(moderation, { c }) {
    const id = c.req.param("id") as string;
    await checkOwn(c, moderation, [{ decision: id }]);
    const state = DECISION_ID.test(id) && (await onceLogged(id, required(moderation.store).decisionState));
    if (state) return state;
    throw new Problem(404, UNKNOWN);
  },
});
