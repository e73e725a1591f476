import type { Label, Post } from "./post.ts";

/** A post as a corpus keeps it. */
export interface Row extends Post {
  label?: Label;
  category?: string;
  /** When a Worker stored it, in ISO 8601. */
  storedAt?: string;
  /** Who gave the label, if it came through a Worker. */
  source?: string;
  /** A Worker takes back the label that it gave this post. */
  withdrawn?: boolean;
  /** When an import changed its label. */
  labelledAt?: string;
}
