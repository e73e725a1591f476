// What only the admin may do: keep the team, and erase a writer.
import * as v from "valibot";
import { objectMessage, wholeNumber } from "../../../../shared/base/validate.ts";
import { SUBJECTS } from "../../../../shared/post/subjects.ts";
import { erase } from "../../../moderation/erase.ts";
import { addModerator } from "../../../moderation/team.ts";
import { required } from "../../../store/store.ts";
import { Problem } from "../../problem.ts";
import type { Route } from "../../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../../route.ts";
import { nameSchema } from "../../schemas/fields.ts";
import { moderatorEntries } from "../../schemas/reports.ts";
import { storedRuleSchema } from "../../schemas/rules.ts";
import { forAdmin } from "./admin-route.ts";
import { withUnicode } from "./rules.ts";

const MAX_NAME = 60;
const name = v.optional(nameSchema);

export const peopleRoutes: Route[] = [
  jsonRoute({
    ...forAdmin("GET", "moderators", "moderators", "The team"),
    answer: v.object({ moderators: v.array(v.object(moderatorEntries)) }),
    handle: async ({ store }) => ({ moderators: await required(store).listModerators() }),
  }),
  jsonRoute({
    ...forAdmin("POST", "moderators", "addModerator", "Makes a named key, which is shown only now"),
    body: v.object(
      { name: v.pipe(nameSchema, v.maxLength(MAX_NAME, `must be at most ${MAX_NAME} characters`)) },
      objectMessage,
    ),
    answer: v.object({ ...moderatorEntries, key: v.string() }),
    handle: ({ store }, { body }) => addModerator(required(store), body.name),
  }),
  jsonRoute({
    ...forAdmin("DELETE", "moderators/:id", "revokeModerator", "Revokes a key at once. Its labels stay"),
    problems: { ...NEEDS_DATABASE, 404: "There is no such moderator." },
    answer: v.object({ deleted: v.boolean() }),
    async handle({ store }, { c }) {
      if (await required(store).deleteModerator(c.req.param("id") as string)) return { deleted: true };
      throw new Problem(404, "There is no such moderator.");
    },
  }),
  jsonRoute({
    ...forAdmin(
      "POST",
      "erasures",
      "erase",
      "Erases one blog with its visitors' comments, one account, or one name on one site",
    ),
    body: v.pipe(
      v.object({ blog: name, author: name, authorId: name }, objectMessage),
      v.metadata({ anyOf: SUBJECTS.map((subject) => ({ required: [subject] })) }),
    ),
    answer: v.object({
      decisions: wholeNumber,
      labels: wholeNumber,
      rules: v.optional(v.pipe(v.array(storedRuleSchema), v.description("These still name the writer."))),
      detail: v.optional(v.string()),
    }),
    async handle(moderation, { body }) {
      const { rules, comments, sparedAccounts, ...counts } = await erase(moderation, body);
      const tookComments = !body.author && body.blog && comments > 0;
      const hint =
        sparedAccounts && counts.decisions + counts.labels === 0
          ? "Only accounts have this name. Erase one by its authorId."
          : undefined;
      const detail = tookComments ? `This took the comments that visitors left on the blog too: ${comments}.` : hint;
      return { ...counts, rules: rules.length > 0 ? rules.map(withUnicode) : undefined, detail };
    },
  }),
];
