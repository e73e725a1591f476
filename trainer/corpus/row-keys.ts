// Which rows, from many files, are one post.
import type { Post } from "../../shared/post/post.ts";
import { MAX_CONTENT, MAX_TITLE, plainLines, postKey } from "../../shared/post/same-post.ts";

/** A Worker's copy keeps at least this share of its limit, even if every line was empty and ended in CR LF. */
const SURELY_KEPT = 0.45;

const isLong = ({ title = "", content }: Post): boolean =>
  content.length > SURELY_KEPT * MAX_CONTENT || title.length > SURELY_KEPT * MAX_TITLE;

/** Whether the texts are the same, as far as a Worker has kept either. It may have cut a character in half. */
function agree(a: string, b: string, limit: number): boolean {
  const isStartOf = (cut: string, whole: string): boolean =>
    cut.length === limit && plainLines(whole).startsWith(plainLines(cut).slice(0, -1));
  return plainLines(a) === plainLines(b) || isStartOf(a, b) || isStartOf(b, a);
}

/** Two posts that differ only past the part that a Worker stores stay two, and its copy is the first of them. */
function longPostKeys(): (post: Post) => string {
  const byStart = new Map<string, Post[]>();
  return (post) => {
    const { title = "", content } = post;
    const start = postKey({
      ...post,
      title: plainLines(title).slice(0, SURELY_KEPT * MAX_TITLE),
      content: plainLines(content).slice(0, SURELY_KEPT * MAX_CONTENT),
    });
    const known = byStart.get(start) ?? [];
    byStart.set(start, known);
    const found = known.findIndex(
      (other) => agree(other.content, content, MAX_CONTENT) && agree(other.title ?? "", title, MAX_TITLE),
    );
    const place = found < 0 ? known.length : found;
    if (found < 0 || content.length > known[place].content.length) known[place] = post;
    return start + place;
  };
}

/** A signed post that names no blog takes the key of its twin that does: wp-cli's comments name none, and a WXR file's do. */
export function rowKeys(posts: Post[]): string[] {
  const given = new Map<string, string>();
  const firstByBloglessKey = new Map<string, string>();
  const longPostKey = longPostKeys();
  const keyOf = (post: Post): string => (isLong(post) ? longPostKey(post) : postKey(post));
  return posts.map((post) => {
    const key = keyOf(post);
    if (post.author && !given.has(key)) {
      const blogless = post.blog ? keyOf({ ...post, blog: undefined }) : key;
      const twin = firstByBloglessKey.get(blogless);
      if (twin === undefined) firstByBloglessKey.set(blogless, key);
      given.set(key, twin !== undefined && (!post.blog || twin === blogless) ? twin : key);
    }
    return given.get(key) ?? key;
  });
}
