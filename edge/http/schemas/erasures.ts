import * as v from "valibot";
import { objectMessage, wholeNumber } from "../../../shared/base/validate.ts";
import { keyAsText, postSchema, typedText } from "../../../shared/post/schema.ts";
import { SUBJECTS } from "../../../shared/post/subjects.ts";
import { nameSchema, postKeySchema } from "./fields.ts";
import { MAX_ERASURES } from "./limits.ts";
import { storedRuleSchema } from "./rules.ts";

const name = v.optional(nameSchema);
/** Cut as it was in the post. */
const typedName = v.optional(
  v.pipe(
    v.union([typedText, keyAsText], "must be a string"),
    v.transform((typed) => typed.trim()),
    v.nonEmpty("must not be empty"),
  ),
);

export const whoseSchema = v.pipe(
  v.object({ blog: name, author: typedName, authorId: name }, objectMessage),
  v.metadata({ anyOf: SUBJECTS.map((subject) => ({ required: [subject] })) }),
);

export const erasedSchema = v.object({
  decisions: wholeNumber,
  labels: wholeNumber,
  rules: v.optional(v.pipe(v.array(storedRuleSchema), v.description("These still name the writer."))),
  detail: v.optional(v.string()),
});
export type Erased = v.InferOutput<typeof erasedSchema>;

export const erasurePreviewSchema = v.object({
  ...erasedSchema.entries,
  posts: v.pipe(v.array(postSchema), v.description("The start of up to 20 of them.")),
});
export type PreviewedErasure = v.InferOutput<typeof erasurePreviewSchema>;

const FROM_EXPORT = "must be as the export gives it";
const exportedErasureSchema = v.object(
  {
    erased: v.pipe(v.string(FROM_EXPORT), v.regex(/^[0-9a-f]{16}$/, FROM_EXPORT)),
    at: v.pipe(
      v.string(FROM_EXPORT),
      v.check((at) => Date.parse(at) >= 0, FROM_EXPORT),
    ),
    posts: v.optional(v.array(postKeySchema, "must be an array")),
  },
  objectMessage,
);

export const knownErasuresSchema = v.object(
  {
    erasures: v.pipe(
      v.array(exportedErasureSchema, "must be an array"),
      v.maxLength(MAX_ERASURES, `must hold at most ${MAX_ERASURES}`),
    ),
  },
  objectMessage,
);
