// Blogs, accounts and rings.
import * as v from "valibot";
import { wholeNumber } from "../../../shared/base/validate.ts";
import { postSchema } from "../../../shared/post/schema.ts";
import { WRITER_KINDS } from "../../../shared/post/writer.ts";
import { TIE_KINDS } from "../../../shared/promotion/tie.ts";
import type { WriterVerdict } from "../../../shared/scoring/decision-state.ts";
import { VERDICTS } from "../../../shared/scoring/verdict.ts";
import type { Ring, WriterPage } from "../../store/reports.ts";
import { probabilitySchema, reasonSchema, standingSchema } from "./result.ts";

const text = v.optional(v.string());
const verdict = v.picklist(VERDICTS);

export const writerVerdictSchema: v.GenericSchema<unknown, WriterVerdict> = v.object({
  writer: v.object({ kind: v.picklist(WRITER_KINDS), key: v.string() }),
  name: v.optional(v.pipe(v.string(), v.description("Its blog or authorId."))),
  verdict,
  probability: v.optional(probabilitySchema),
  reasons: v.pipe(v.array(reasonSchema), v.description("The rules and labels that overruled its posts.")),
  since: text,
  posts: wholeNumber,
  standing: standingSchema,
  hosts: v.pipe(v.array(v.string()), v.description("The last few that it has promoted.")),
  recent: v.array(v.object({ at: v.string(), verdict, probability: probabilitySchema })),
});

export const writerPageSchema: v.GenericSchema<unknown, WriterPage> = v.object({
  writers: v.array(writerVerdictSchema),
  next: text,
});

export const ringSchema: v.GenericSchema<unknown, Ring> = v.object({
  ring: v.pipe(v.string(), v.description("Lists its posts, as `ring` in a search.")),
  tie: v.optional(v.object({ kind: v.picklist(TIE_KINDS), value: text })),
  writers: wholeNumber,
  posts: wholeNumber,
  unlabelled: wholeNumber,
  allowed: wholeNumber,
  since: v.string(),
  last: v.string(),
  lastAllowed: text,
  example: v.optional(postSchema),
});

export type { Ring, WriterPage, WriterVerdict };
