import * as v from "valibot";
import { objectMessage, oneOf } from "../base/validate.ts";
import type { LabelEvent } from "./history.ts";
import { EVENT_SOURCES } from "./history.ts";
import { MAX_FIELD_LENGTH, MAX_SIGNAL_LENGTH, MAX_SIGNALS } from "./limits.ts";
import type { Post } from "./post.ts";
import { FORMATS, LABELS } from "./post.ts";
import type { Row } from "./row.ts";

const text = v.string("must be a string");
const shortText = v.pipe(text, v.maxLength(MAX_FIELD_LENGTH, `must be at most ${MAX_FIELD_LENGTH} characters`));
/** What a visitor types is cut, since refusing it would fail the whole batch or import. */
export const typedText: v.GenericSchema<string> = v.pipe(
  text,
  v.transform((typed) => (typed.length > MAX_FIELD_LENGTH ? typed.slice(0, MAX_FIELD_LENGTH).toWellFormed() : typed)),
);
const KEY_MESSAGE = "must be a string, or a whole number below 2^53";
const key = v.union([shortText, v.pipe(v.number(), v.safeInteger(KEY_MESSAGE))], KEY_MESSAGE);
export const keyAsText: v.GenericSchema<unknown, string> = v.pipe(key, v.transform(String));

/** Databases export a missing value as null, so null means absent. */
function optional<T>(
  schema: v.GenericSchema<unknown, T>,
  description: string,
): v.OptionalSchema<v.GenericSchema<unknown, T | undefined>, undefined> {
  return v.optional(
    v.pipe(
      v.nullish(schema),
      v.description(description),
      v.transform((value) => value ?? undefined),
    ),
  );
}

const SIGNAL_MESSAGE = `must be a number, true, false or a string of at most ${MAX_SIGNAL_LENGTH} characters`;
const signalsSchema = v.pipe(
  v.unknown(),
  // PHP writes an empty object as an empty array.
  v.check((given) => !Array.isArray(given) || given.length === 0, "must be an object"),
  v.record(
    v.pipe(text, v.maxLength(MAX_SIGNAL_LENGTH, `must have a name of at most ${MAX_SIGNAL_LENGTH} characters`)),
    v.nullish(
      v.union([v.number(), v.boolean(), v.pipe(text, v.maxLength(MAX_SIGNAL_LENGTH, SIGNAL_MESSAGE))], SIGNAL_MESSAGE),
    ),
    "must be an object",
  ),
  v.maxEntries(MAX_SIGNALS, `must have at most ${MAX_SIGNALS} entries`),
  v.transform((given): Post["signals"] => {
    const entries = Object.entries(given).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, value]]));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }),
);

const postEntries = {
  id: optional(key, "Returned in the result."),
  title: optional(text, "Scored with the content."),
  content: v.pipe(text, v.description("May be empty.")),
  format: optional(oneOf(FORMATS), "How the host renders the content. Without it, all are understood."),
  url: optional(typedText, "The post's address."),
  blog: optional(keyAsText, "The blog's address or id."),
  author: optional(typedText, "The name as typed."),
  authorId: optional(keyAsText, "An id that the host has verified."),
  authorUrl: optional(typedText, "The author's site."),
  type: optional(shortText, "blog-post, comment or any other kind."),
  date: optional(shortText, "ISO 8601."),
  signals: optional(signalsSchema, "Whatever else the host knows, such as an account's age in days."),
};

export const postSchema: v.GenericSchema<unknown, Post> = v.object(postEntries, objectMessage);

const eventSchema = v.object(
  {
    label: v.optional(oneOf(LABELS)),
    source: oneOf(EVENT_SOURCES),
    at: v.optional(shortText),
    via: v.optional(shortText),
    undone: v.optional(shortText),
    files: v.optional(v.array(shortText)),
  },
  objectMessage,
);

export const historySchema: v.GenericSchema<unknown, LabelEvent[]> = v.array(eventSchema, "must be an array");

export const rowSchema: v.GenericSchema<unknown, Row> = v.object(
  {
    ...postEntries,
    label: optional(oneOf(LABELS), "The label that stands."),
    category: optional(keyAsText, "The kind of spam."),
    storedAt: optional(shortText, "When a Worker stored it."),
    source: optional(shortText, "Who gave the label."),
    history: v.optional(historySchema),
    accounts: v.optional(v.array(shortText, "must be an array")),
  },
  objectMessage,
);
