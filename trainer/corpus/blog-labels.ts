import type { Label } from "../../shared/post/post.ts";
import { isComment } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { blogKey } from "../../shared/post/subjects.ts";
import { InputError } from "../base/errors.ts";
import { TextFile } from "../base/text-file.ts";
import { findColumns } from "./formats/columns.ts";
import { inputFile } from "./formats/format.ts";
import { TABLE_FORMATS } from "./formats/index.ts";
import { readLabel } from "./formats/label.ts";
import { markFile } from "./history.ts";
import type { ReadOptions } from "./options.ts";

/** From a file such as `wp site list` writes: each blog under its id and under its address. */
async function readBlogLabels(
  path: string,
  { encoding, warn, spamValue, hamValue }: ReadOptions,
): Promise<Map<string, Label>> {
  const options = { spamValue, hamValue };
  const labels = new Map<string, Label>();
  const input = inputFile(await TextFile.read(path, { encoding, warn }));
  const format = TABLE_FORMATS.find(({ matches }) => matches(input, "label", options));
  for await (const { record, where } of format?.records(input, "label", options) ?? []) {
    const cells = Object(record) as Record<string, unknown>;
    const columns = findColumns(Object.keys(cells), options);
    const label = columns.label && readLabel(cells[columns.label], where, options);
    for (const name of [columns.blog, columns.url]) if (label && name) labels.set(blogKey(String(cells[name])), label);
  }
  if (labels.size === 0)
    throw new InputError(`${path}: no blog labels. Give each row a "blog" or "url", and a "label" or "spam".`);
  return labels;
}

/** Unlabelled blog posts take their blog's label; comments do not. A post with no `blog` is matched by its `url`. */
export async function withBlogLabels(rows: Row[], path: string, options: ReadOptions): Promise<Row[]> {
  const labels = await readBlogLabels(path, options);
  const parents = new Set([...labels.keys()].map((blog) => blog.slice(0, Math.max(0, blog.lastIndexOf("/")))));
  const blogAt = (url: string): string | undefined => {
    const parts = blogKey(url).split("?")[0].split("/").filter(Boolean);
    const length = parts.findLastIndex((_, i) => labels.has(parts.slice(0, i + 1).join("/"))) + 1;
    const blog = parts.slice(0, length).join("/");
    // Below a network's main site, any other folder may be a site that the list lacks.
    return length > 0 && (!parents.has(blog) || /^(?:blog|\d*)$/.test(parts[length] ?? "")) ? blog : undefined;
  };
  let matched = 0;
  const labelled = rows.map((row) => {
    if (row.label || isComment(row)) return row;
    const blog = row.blog ?? blogAt(row.url ?? "");

    const label = blog && labels.get(blogKey(blog));
    if (!label) return row;
    matched++;
    const inheriting = { ...row, blog, label };
    // Each is marked alone, so that a list that has grown is still known to have said this before.
    if (options.marksFiles) markFile([inheriting], label);
    return inheriting;
  });
  options.warn?.(`${path}: labelled ${matched} posts by their blogs.`);
  return labelled;
}
