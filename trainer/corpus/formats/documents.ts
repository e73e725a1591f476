// Files that hold one post each.
import type { Post } from "../../../shared/post/post.ts";
import type { Row } from "../../../shared/post/row.ts";
import type { ReadOptions } from "../options.ts";
import type { Entry, InputFile, InputFormat } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { toRow } from "./row.ts";

const FRONT_MATTER = /^---\n[\s\S]*?\n---/;

/** Folder names label only these: a corpus kept in spam-filter/ is not all spam. */
export function documentRow(post: Post, { file, inFolder }: InputFile, options: ReadOptions, idSuffix = ""): Row {
  const id = (inFolder?.name ?? file.path) + idSuffix;
  return toRow({ ...post, id, blog: options.blog, label: inFolder?.label ?? options.label }, file.path);
}

function* readDocument(input: InputFile, options: ReadOptions): Generator<Entry> {
  const content = input.file.text();
  const isDraft = /^(?:draft: *true|published: *false)/m.test(FRONT_MATTER.exec(content)?.[0] ?? "");
  const format = /\.html?$/.test(input.name) ? "html" : undefined;
  yield isDraft ? LEFT_OUT : documentRow({ content, format }, input, options);
}

export const markedUpDocument: InputFormat = {
  matches: ({ name }) => /\.(?:md|html?)$/.test(name),
  read: readDocument,
};

/** Mail stores end names with a hash or a host, so in a folder a post is told by what it is not. */
export const plainDocument: InputFormat = {
  matches: ({ name, inFolder }) => (inFolder ? !/\.(?:json|xml|atom|mbox)$/.test(name) : /\.te?xt$/.test(name)),
  read: readDocument,
};
