// The fields that only a corpus file and a Worker's export have.
import * as v from "valibot";
import type { Erasure } from "../../../shared/post/erasure.ts";
import type { LabelEvent } from "../../../shared/post/history.ts";
import { trainingLabel } from "../../../shared/post/history.ts";
import type { Label } from "../../../shared/post/post.ts";
import type { Row } from "../../../shared/post/row.ts";
import { historySchema } from "../../../shared/post/schema.ts";
import { SUMMARY } from "../history.ts";
import { MAPPED_FIELDS } from "./columns.ts";

export const erasureSchema: v.GenericSchema<Erasure> = v.strictObject({
  erased: v.string(),
  at: v.string(),
  posts: v.optional(v.array(v.string())),
});

const text = v.fallback(v.optional(v.string()), undefined);
/** Another system's columns may have these names, and what does not fit is theirs. */
const ownSchema = v.object({
  storedAt: text,
  source: v.fallback(v.optional(v.picklist(["moderator", "site"])), undefined),
  history: v.fallback(v.optional(v.pipe(historySchema, v.nonEmpty())), undefined),
  accounts: v.fallback(v.optional(v.array(v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/)))), undefined),
  proposedLabel: text,
  withdrawn: v.fallback(v.optional(v.boolean()), undefined),
  labelledAt: text,
});
export type OwnFields = v.InferOutput<typeof ownSchema>;

const NAMES = new Set([...MAPPED_FIELDS, ...Object.keys(ownSchema.entries), "erased", "at", "posts"]);
export const isOwnField = (name: string): boolean => NAMES.has(name);

export const ownFieldsOf = (record: object): OwnFields => v.parse(ownSchema, record);

/** Format 1 has no `history`, and tells only of the label that stood. */
function summaryOf(
  { storedAt: at, source, proposedLabel, withdrawn, labelledAt }: OwnFields,
  label: Label | undefined,
): LabelEvent[] | undefined {
  if (withdrawn) return [{ source: "moderator", at, via: SUMMARY, undone: at ?? "unknown" }];
  if (proposedLabel) return [{ label: "ham", source: "site", at, via: "proposed" }];
  if (label && source) return [{ label, source, at, via: SUMMARY }];
  return label && labelledAt ? [{ label, source: "file", at: labelledAt }] : undefined;
}

/** A `label` that its history does not give was changed in the file, on purpose. */
function editedHistory(history: LabelEvent[], label: Label | undefined): LabelEvent[] | undefined {
  if (trainingLabel(history)?.label === label) return history;
  return label && [...history, { label, source: "edit", at: history.at(-1)?.at }];
}

export function rowFieldsOf(own: OwnFields, label: Label | undefined): Partial<Row> {
  const { storedAt, source, accounts } = own;
  // Stored rows may give an unconfirmed "Spam" as the site's label. That is no edit, and it trains nothing.
  const isClick =
    source === "site" &&
    label === "spam" &&
    own.history?.findLast(({ source, undone }) => source === "site" && !undone)?.via === "reported";
  const history = own.history ? (isClick ? own.history : editedHistory(own.history, label)) : summaryOf(own, label);
  const given = Object.fromEntries(
    Object.entries({ storedAt, source, history, accounts }).filter(([, value]) => value),
  );
  return isClick ? { ...given, label: trainingLabel(own.history ?? [])?.label } : given;
}
