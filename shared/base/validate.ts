import * as v from "valibot";

/** A value that does not fit its schema. `field` is a dotted path, empty for the value as a whole. */
export class FieldError extends Error {
  readonly field: string;
  constructor(field: string, problem: string) {
    super(`${field ? `"${field}"` : "the value"} ${problem}`);
    this.field = field;
  }
}

export function oneOf<const T extends readonly string[]>(options: T): v.GenericSchema<unknown, T[number]> {
  return v.picklist(options, `must be one of ${options.join(", ")}`);
}

export const flag: v.GenericSchema<boolean> = v.boolean("must be true or false");

export const wholeNumber: v.GenericSchema<number> = v.pipe(v.number(), v.integer());

export function objectMessage(issue: v.BaseIssue<unknown>): string {
  return issue.input === undefined ? "is required" : "must be an object";
}

export function validate<T>(schema: v.GenericSchema<unknown, T>, value: unknown): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new FieldError(v.getDotPath(issue) ?? "", issue.message);
}
