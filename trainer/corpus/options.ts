import type { Label } from "../../shared/post/post.ts";

export interface ReadOptions {
  encoding?: string;
  /** Field to column, for the columns whose names are not recognised. */
  column?: Record<string, string>;
  spamValue?: string[];
  hamValue?: string[];
  /** For the rows that the input leaves unlabelled. */
  label?: Label;
  /** For the rows that name no blog. */
  blog?: string;
  /** A file of blogs and their labels. */
  blogLabels?: string;
  /** Told of what was left out, and of exports that cannot hold spam. */
  warn?: (message: string) => void;
}
