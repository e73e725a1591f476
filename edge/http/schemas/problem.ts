import * as v from "valibot";

export const problemSchema: v.GenericSchema = v.object({
  type: v.string(),
  title: v.string(),
  status: v.pipe(v.number(), v.integer()),
  detail: v.string(),
  field: v.optional(v.string()),
  sites: v.optional(v.pipe(v.array(v.string()), v.description("Where a name that is to be erased is in use."))),
});
