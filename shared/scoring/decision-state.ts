// What a Worker tells a host about a post that it has scored, and about its writer.
import type { Label } from "../post/post.ts";
import type { Writer } from "../post/writer.ts";
import type { Reason } from "./result.ts";
import type { Standing } from "./standing/term.ts";
import type { Verdict } from "./verdict.ts";

export interface DecisionState {
  decision: string;
  /** The host's own. */
  id?: string | number;
  verdict: Verdict;
  /** The one that stands, and whose it is. */
  label?: Label;
  source?: "moderator" | "site";
}

/** A blog or an account. Times are in ISO 8601. */
export interface WriterVerdict {
  writer: Writer;
  /** Its `blog` or `authorId`. */
  name?: string;
  verdict: Verdict;
  /** Absent, like `since`, if none of its posts is remembered. */
  probability?: number;
  /** The rules and labels that overruled its posts. */
  reasons: Reason[];
  since?: string;
  posts: number;
  standing: Standing;
  hosts: string[];
  recent: { at: string; verdict: Verdict; probability: number }[];
}

/** The body of a webhook. It has no `decision` if the label came with a post alone, which was never queued. */
export interface WebhookEvent extends Partial<DecisionState> {
  type: "label.given" | "label.undone";
  /** When that was done, in ISO 8601. */
  timestamp: string;
  /** The label that stands was given with a key for one blog. */
  byOwner?: boolean;
  /** These two if the Worker stores text. */
  blog?: string;
  url?: string;
}
