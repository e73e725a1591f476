// What a Worker tells a host about a post that it has scored.
import type { Label } from "../post/post.ts";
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

/** The body of a webhook. It has no `decision` if the label came with a post alone, which was never queued. */
export interface WebhookEvent extends Partial<DecisionState> {
  type: "label.given" | "label.undone";
  /** When that was done, in ISO 8601. */
  timestamp: string;
  /** These two if the Worker stores text. */
  blog?: string;
  url?: string;
}
