// Ghost's JSON export.
import * as v from "valibot";
import type { Post } from "../../../shared/post/post.ts";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";
import type { Entry, InputFormat } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { editorHtml } from "./ghost-editors.ts";
import { parseJson } from "./json.ts";
import { exportedRow } from "./row.ts";

const NO_LABELS =
  "a Ghost export has no labels, and usually no comments. Give its posts one with --label, and export the comments from the database: SELECT id, html, status FROM comments";

const text = v.pipe(v.nullish(v.union([v.string(), v.number()]), ""), v.transform(String));
const table = <Entries extends v.ObjectEntries>(entries: Entries) => v.optional(v.array(v.object(entries)), []);
const written = { id: text, html: text, status: text, created_at: text };

const postSchema = v.object({
  ...{ ...written, title: text, visibility: text, published_at: text },
  ...{ plaintext: text, markdown: text, mobiledoc: text, lexical: text },
});

const siteSchema = v.object({
  data: v.object({
    posts: table(postSchema.entries),
    comments: table({ ...written, post_id: text, member_id: text }),
    settings: table({ key: text, value: v.optional(v.unknown()) }),
  }),
});
const exportSchema = v.union([
  v.pipe(
    v.object({ db: v.array(siteSchema) }),
    v.transform(({ db }) => db),
  ),
  v.pipe(
    siteSchema,
    v.transform((site) => [site]),
  ),
]);

function bodyOf(post: v.InferOutput<typeof postSchema>, where: string): Pick<Post, "content" | "format"> {
  const edited = post.lexical || post.mobiledoc;
  const content = post.html || (edited && editorHtml(edited)) || post.markdown || post.plaintext;
  if (!content && edited && editorHtml(edited) === undefined)
    throw new InputError(
      `${where}: it has no html, and its editor's JSON cannot be read. Save the post in Ghost, and export again.`,
    );
  // Ghost writes this in place of the site's own address. Without it, such a link is relative, and promotes nothing.
  return { content: content.replaceAll("__GHOST_URL__", ""), format: post.html ? "html" : undefined };
}

function* entriesOfSite(
  { data }: v.InferOutput<typeof siteSchema>,
  path: string,
  options: ReadOptions,
): Generator<Entry> {
  const isPrivate = data.settings.some(({ key, value }) => key === "is_private" && String(value) === "true");
  const shown = new Set(
    data.posts.filter((post) => !isPrivate && post.status === "published" && /^(?:|public)$/.test(post.visibility)),
  );
  for (const [i, post] of data.posts.entries()) {
    const { id, title, published_at: date } = post;
    const where = `${path}: post ${i + 1}`;
    yield shown.has(post)
      ? exportedRow(
          { id, title, ...bodyOf(post, where), date, type: "blog-post", label: options.label },
          where,
          options,
        )
      : LEFT_OUT;
  }
  const shownIds = new Set([...shown].map(({ id }) => id));
  for (const [
    i,
    { id, html: content, status, created_at: date, member_id: authorId, post_id },
  ] of data.comments.entries()) {
    // A hidden comment need not be spam.
    const label = status === "published" ? options.label : undefined;
    yield status !== "deleted" && shownIds.has(post_id)
      ? exportedRow(
          { id, content, format: "html", date, authorId, type: "comment", label },
          `${path}: comment ${i + 1}`,
          options,
        )
      : LEFT_OUT;
  }
}

export const ghost: InputFormat = {
  matches: ({ start }) => /^\{\s*(?:"db"\s*:\s*\[|"meta"\s*:\s*\{[^}]*"exported_on")/.test(start),
  *read({ file }, options) {
    const { success, output } = v.safeParse(exportSchema, parseJson(file.text(), file.path));
    if (!success) throw new InputError(`${file.path}: not a Ghost export as Ghost writes it. Export it again.`);
    if (!options.label) options.warn?.(`${file.path}: ${NO_LABELS}`);
    for (const site of output) yield* entriesOfSite(site, file.path, options);
  },
};
