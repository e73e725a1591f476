import type { Post } from "../../shared/post.ts";
import type { Verdict } from "../../shared/result.ts";
import type { Pick, Stances } from "../sampling.ts";
import { storedPost } from "./stored-post.ts";

export interface Decision extends Partial<Pick> {
  id: string;
  post: Post;
  experiment: string;
  arm: string;
  verdict: Verdict;
  stances: Stances;
  scores: Record<string, { model: string; verdict: Verdict; probability: number }>;
}

export const DECISION_ID: RegExp = /^[0-9a-f]{32}$/;
const TIME_DIGITS = 12;

/** Sorts before the id of every decision made from `time` on. */
export function idAt(time: number): string {
  return Math.max(0, Math.floor(time)).toString(16).padStart(TIME_DIGITS, "0");
}

export function timeOf(id: string): number {
  return Number.parseInt(id.slice(0, TIME_DIGITS), 16);
}

/** The time in milliseconds, then 80 random bits. */
export function newDecisionId(): string {
  return (
    idAt(Date.now()) +
    Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("")
  );
}

const COLUMNS = [
  "id",
  "post_key",
  "writer",
  "subjects",
  "experiment",
  "arm",
  "verdict",
  "picked",
  "weight",
  "stances",
  "scores",
  "post",
];
// Rows travel as one JSON array, since a statement takes 100 parameters and a request 50 statements.
const INSERT = `INSERT INTO decisions (bytes, ${COLUMNS.join(", ")})
  SELECT length(CAST(value AS BLOB)), ${COLUMNS.map((column) => `value ->> '${column}'`).join(", ")} FROM json_each(?)`;
/** In characters of up to three bytes, against D1's 2 MB for a string. */
const MAX_PARAMETER = 500_000;

export async function logDecisions(db: D1Database, decisions: Decision[], storeText: boolean): Promise<void> {
  const chunks: string[] = [];
  for (const decision of decisions) {
    const { post, ...keys } = storedPost(decision.post);
    const row = JSON.stringify({ ...decision, ...keys, post: storeText ? post : null });
    const last = chunks.length - 1;
    if (last >= 0 && chunks[last].length + row.length < MAX_PARAMETER) chunks[last] += `,${row}`;
    else chunks.push(row);
  }
  await db.batch(chunks.map((rows) => db.prepare(INSERT).bind(`[${rows}]`)));
}
