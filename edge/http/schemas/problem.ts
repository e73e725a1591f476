import * as v from "valibot";

export const problemSchema: v.GenericSchema = v.object({
  type: v.string(),
  title: v.string(),
  status: v.pipe(v.number(), v.integer()),
  detail: v.string(),
  field: v.optional(v.string()),
});
