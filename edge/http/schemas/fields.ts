import * as v from "valibot";
import { oneOf } from "../../../shared/base/validate.ts";
import { keyAsText } from "../../../shared/post/schema.ts";

export const nameSchema: v.GenericSchema<unknown, string> = v.pipe(
  keyAsText,
  v.trim(),
  v.nonEmpty("must not be empty"),
);

/** In a query, where every value comes as text. */
export function wholeInQuery(least: number, most: number): v.GenericSchema<unknown, number> {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(
    v.union([v.number(), v.pipe(v.string(), v.regex(/^\d+$/, message))]),
    v.metadata({ type: "integer", minimum: least, maximum: most, anyOf: undefined }),
    v.transform(Number),
    v.minValue(least, message),
    v.maxValue(most, message),
  );
}

export const flagInQuery: v.GenericSchema<unknown, boolean> = v.pipe(
  oneOf(["true", "false"]),
  v.transform((given) => given === "true"),
);

export const postKeySchema: v.GenericSchema<string> = v.pipe(
  v.string(),
  v.regex(/^[0-9a-f]{16}$/, "must be a post's key"),
);
export const writerKeySchema: v.GenericSchema<string> = v.pipe(
  v.string(),
  v.regex(/^(?:blog|id|name):[0-9a-f]{16}(?: [0-9a-f]{16})?$/, "must be a writer's key"),
);

export const armQuerySchema = v.object({
  variant: v.optional(v.pipe(v.string(), v.description("The arm that answers, by its name or its variant."))),
});
