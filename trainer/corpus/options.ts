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
  /** Further types of WordPress's posts and comments to read. */
  wordpressType?: string[];
  /** For a command that has no use for labels, so that a column of another meaning cannot stop it. */
  ignoresLabels?: boolean;
  /** For a command that answers line by line: no row of a table is left out. */
  everyRow?: boolean;
  /** For a corpus file, which remembers the file that gave each label. */
  marksFiles?: boolean;
  /** Told of what was left out, and of exports that cannot hold spam. */
  warn?: (message: string) => void;
}
