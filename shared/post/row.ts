import type { LabelEvent } from "./history.ts";
import type { Label, Post } from "./post.ts";

/** A post as a corpus keeps it. */
export interface Row extends Post {
  /** The one that stands. */
  label?: Label;
  category?: string;
  /** When a Worker stored it, in ISO 8601. */
  storedAt?: string;
  /** Who gave the label, if it came through a Worker. */
  source?: string;
  /** In time order. */
  history?: LabelEvent[];
  /** Hashes of other `authorId`s that it was sent with. */
  accounts?: string[];
}
