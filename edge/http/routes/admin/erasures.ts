import type { Spared, Whose } from "../../../moderation/erase.ts";
import { erase, eraseAgain, previewErasure } from "../../../moderation/erase.ts";
import type { ErasedCounts } from "../../../store/records.ts";
import { required } from "../../../store/store.ts";
import type { Route } from "../../route.ts";
import { jsonRoute } from "../../route.ts";
import type { Erased } from "../../schemas/erasures.ts";
import { erasedSchema, erasurePreviewSchema, knownErasuresSchema, whoseSchema } from "../../schemas/erasures.ts";
import { forAdmin } from "./admin-route.ts";
import { withUnicode } from "./rules.ts";

function answerFor({ blog, author }: Whose, verb: string, outcome: ErasedCounts & Spared): Erased {
  const { decisions, labels, comments, rules, sparedAccounts } = outcome;
  const hint =
    sparedAccounts && decisions + labels === 0 ? "Only accounts have this name. Erase one by its authorId." : undefined;
  return {
    decisions,
    labels,
    rules: rules.length > 0 ? rules.map(withUnicode) : undefined,
    detail:
      blog && !author && comments > 0
        ? `This ${verb} the comments that visitors left on the blog too: ${comments}.`
        : hint,
  };
}

export const erasureRoutes: Route[] = [
  jsonRoute({
    ...forAdmin(
      "POST",
      "erasures",
      "erase",
      "Erases one blog with its visitors' comments, one account, or one name on one site",
    ),
    body: whoseSchema,
    answer: erasedSchema,
    handle: async (moderation, { body }) => answerFor(body, "took", await erase(moderation, body)),
  }),
  jsonRoute({
    ...forAdmin("POST", "erasures/preview", "previewErasure", "What that erasure would take. Nothing is erased"),
    body: whoseSchema,
    answer: erasurePreviewSchema,
    async handle({ store }, { body }) {
      const preview = await previewErasure(required(store), body);
      return { ...answerFor(body, "takes", preview), posts: preview.posts };
    },
  }),
  jsonRoute({
    ...forAdmin("POST", "erasures/import", "importErasures", "Applies erasures from an export, as after a restore"),
    body: knownErasuresSchema,
    answer: erasedSchema,
    async handle({ store, live }, { body }) {
      const { decisions, labels } = await eraseAgain(required(store), live, body.erasures);
      return { decisions, labels };
    },
  }),
];
