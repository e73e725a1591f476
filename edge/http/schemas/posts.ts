// Lists of posts, and their labels. The console takes its types from this folder.
import * as v from "valibot";
import { oneOf, wholeNumber } from "../../../shared/base/validate.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { postSchema } from "../../../shared/post/schema.ts";
import { WRITER_KINDS } from "../../../shared/post/writer.ts";
import { VERDICTS } from "../../../shared/scoring/verdict.ts";
import type { Findings } from "../../moderation/findings.ts";
import { PICK_REASONS, SOURCES, VIAS } from "../../store/records.ts";
import type { ActionPage, QueueItem, QueuePage, QueueView, ShownAction, ShownLabel } from "../../store/reports.ts";
import { QUEUE_VIEWS } from "../../store/reports.ts";
import { SEARCHED_REASONS } from "../../store/search-terms.ts";
import { flagInQuery, wholeInQuery, writerKeySchema } from "./fields.ts";
import { postId, probabilitySchema, reasonSchema, resultEntries } from "./result.ts";

const text = v.optional(v.string());
const searched = (what: string) =>
  v.optional(v.pipe(v.string(), v.trim(), v.maxLength(500, "must be at most 500 characters"), v.description(what)));

const timeInQuery = v.optional(
  v.pipe(
    v.string(),
    v.regex(/^\d{4}-\d\d-\d\d/, "must be a time in ISO 8601"),
    v.transform(Date.parse),
    v.number("must be a time in ISO 8601"),
  ),
);

export const postQuerySchema = v.object({
  view: v.optional(oneOf(QUEUE_VIEWS), "queue"),
  after: text,
  limit: v.optional(wholeInQuery(1, 250), 25),
  brief: v.optional(flagInQuery, "false"),
  q: searched("Any of the next seven."),
  text: searched("Words in the title or the content, as it is read, in any order."),
  blog: searched("The whole address or id."),
  author: searched("The whole name or id."),
  url: searched("The post's address."),
  id: searched("The host's."),
  host: searched("Of a link, with its subdomains."),
  phone: searched("A number in the text."),
  writer: v.optional(writerKeySchema),
  ring: v.optional(v.pipe(v.string(), v.regex(/^[0-9a-f]{10}$/, "must be a ring's hash"))),
  like: v.optional(v.pipe(v.string(), v.regex(/^[0-o]{32}$/, "must be a post's likeness"))),
  since: timeInQuery,
  until: timeInQuery,
  verdict: v.optional(oneOf(VERDICTS)),
  reason: v.optional(oneOf(SEARCHED_REASONS)),
  label: v.optional(oneOf([...LABELS, "none"])),
});

const shownLabelEntries = {
  seq: wholeNumber,
  action: v.string(),
  at: v.string(),
  label: v.picklist(LABELS),
  source: v.picklist(SOURCES),
  via: v.picklist(VIAS),
  by: text,
  whole: v.optional(v.boolean()),
  undone: text,
  undoneBy: text,
};

export const queueItemSchema: v.GenericSchema<unknown, QueueItem> = v.object({
  cursor: v.string(),
  decision: text,
  key: v.string(),
  hostId: v.optional(postId),
  at: v.string(),
  verdict: v.optional(v.picklist(VERDICTS)),
  arm: text,
  picked: v.nullish(v.picklist(PICK_REASONS)),
  scores: v.record(
    v.string(),
    v.object({ model: v.string(), verdict: v.picklist(VERDICTS), probability: probabilitySchema }),
  ),
  reasons: v.optional(v.pipe(v.array(reasonSchema), v.description("The strongest, at the time."))),
  likeness: v.optional(v.pipe(v.string(), v.description("Near-copies have most of its characters in common."))),
  promotes: v.optional(v.pipe(v.array(v.string()), v.description("The first sites, addresses and contacts."))),
  post: v.optional(postSchema),
  writer: v.optional(v.object({ kind: v.picklist(WRITER_KINDS), key: v.string() })),
  label: v.optional(v.picklist(LABELS)),
  source: v.optional(v.picklist(SOURCES)),
  unconfirmed: v.optional(
    v.pipe(v.boolean(), v.description("That label is a site's click, and waits for a moderator.")),
  ),
  writerLabel: v.optional(v.pipe(v.object(shownLabelEntries), v.description("On its writer as a whole."))),
  history: v.array(v.object(shownLabelEntries)),
});

export const queuePageEntries = {
  items: v.array(queueItemSchema),
  next: text,
  skimmed: v.optional(v.pipe(v.boolean(), v.description("It ended only because the log is long."))),
};

export const actionPageSchema: v.GenericSchema<unknown, ActionPage> = v.object({
  actions: v.array(
    v.object({
      ...shownLabelEntries,
      posts: wholeNumber,
      writers: v.optional(wholeNumber),
      key: text,
      decision: text,
      post: v.optional(postSchema),
    }),
  ),
  next: v.optional(wholeNumber),
});

/** A key for one blog gets only `held`. */
const count = v.optional(wholeNumber);
const waitingEntries = { held: wholeNumber, sample: count, proposed: count };
export const listCountsSchema = v.object({ ...waitingEntries, spam: count, allow: count, all: count });
export type ShownCounts = v.InferOutput<typeof listCountsSchema>;

export const batchAnswerSchema = v.object({
  action: v.string(),
  labelled: wholeNumber,
  through: v.pipe(wholeNumber, v.description("The seq of its last label.")),
  overtaken: v.pipe(
    v.array(v.object({ ...shownLabelEntries, key: v.string() })),
    v.description("The labels on the posts that were left out."),
  ),
  proposed: v.optional(v.pipe(v.boolean(), v.description("The labels wait for a moderator."))),
  waiting: v.object(waitingEntries),
});
export type BatchAnswer = v.InferOutput<typeof batchAnswerSchema>;

export const undoAnswerSchema = v.object({
  undone: wholeNumber,
  standing: v.optional(
    v.pipe(v.array(v.object(shownLabelEntries)), v.description("Other labels that now stand on its posts.")),
  ),
});
export type UndoAnswer = v.InferOutput<typeof undoAnswerSchema>;

const findingsSchema: v.GenericSchema<Findings> = v.object({
  shownText: v.string(),
  hiddenText: text,
  markupText: text,
  hiddenHosts: v.array(v.string()),
  hosts: v.array(v.string()),
  ruleTargets: v.pipe(v.array(v.string()), v.description("Each host, or the address where anyone can publish on it.")),
  phones: v.array(v.string()),
  worstPassage: v.optional(reasonSchema),
  thresholds: v.tuple([probabilitySchema, probabilitySchema]),
});
export const examinedSchema = v.object({ ...resultEntries, findings: findingsSchema });
export type Examined = v.InferOutput<typeof examinedSchema>;

export type { ActionPage, Findings, QueueItem, QueuePage, QueueView, ShownAction, ShownLabel };
