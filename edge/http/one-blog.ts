// What a key for one blog may name. Another blog's post is answered as one that does not exist.
import type { Context } from "hono";
import type { Label, Post } from "../../shared/post/post.ts";
import { soughtKeys, subjectKey } from "../../shared/post/subjects.ts";
import { writerOf } from "../../shared/post/writer.ts";
import { onceLogged } from "../moderation/log-writer.ts";
import type { Moderation } from "../moderation/moderation.ts";
import type { GivenLabel, OneBlog } from "../store/records.ts";
import type { ListCounts } from "../store/reports.ts";
import type { Store } from "../store/store.ts";
import { required } from "../store/store.ts";
import type { AppEnv } from "./context.ts";
import { Problem } from "./problem.ts";

/** Undefined for a key that reaches every blog. */
export function oneBlogOf(c: Context<AppEnv>): OneBlog | undefined {
  const blog = c.get("blog");
  return blog === undefined ? undefined : soughtKeys("blog", blog);
}

/** A key for one blog is told only of that blog's held posts. */
export async function countsFor(
  c: Context<AppEnv>,
  store: Store,
  call: "listCounts" | "waitingCounts",
): Promise<Partial<ListCounts> & { held: number }> {
  const blog = oneBlogOf(c);
  return blog ? { held: await store.heldOnBlog(blog) } : store[call]();
}

/** The action in the route's path, once the key is known to reach it. */
export async function ownAction(c: Context<AppEnv>, { store }: Moderation): Promise<string> {
  const [action, blog] = [c.req.param("action") as string, oneBlogOf(c)];
  if (blog && !(await required(store).isOwnersAction(blog, action)))
    throw new Problem(404, "No key for this blog has taken that action.");
  return action;
}

interface Named {
  decision?: string;
  key?: string;
  post?: Post;
}

/** Throws unless all are on the key's blog, if it has one. Says whether any is that blog's own post, and no visitor's. */
export async function checkOwn(c: Context<AppEnv>, { store }: Moderation, named: Named[]): Promise<boolean> {
  const blog = oneBlogOf(c);
  if (!blog) return false;
  const posts = named.flatMap(({ post }) => post ?? []);
  if (posts.some((post) => !blog.includes(subjectKey("blog", post.blog ?? ""))))
    throw new Problem(403, `This key is only for posts whose blog is ${c.get("blog")}.`, { field: "blog" });
  const stored = named.flatMap(({ decision, key }) => (decision || key ? { decision, key } : []));
  const find = async (): Promise<{ hasOwnPost: boolean } | undefined> => required(store).allOnBlog(blog, stored);
  const found = stored.length === 0 ? { hasOwnPost: false } : await onceLogged(stored[0].decision ?? "0", find);
  if (!found) throw new Problem(404, `${c.get("blog")} has no such post.`);
  return found.hasOwnPost || posts.some((post) => writerOf(post)?.kind === "blog");
}

/**
 * Whose label it is, once the key is known to reach those posts. A splogger owns a blog too, so an owner's label teaches
 * nothing, and "not spam" on the blog's own post waits for a moderator.
 */
export async function labellerOf(
  c: Context<AppEnv>,
  moderation: Moderation,
  named: Named[],
  { label, fromQueue, wholeWriter }: { label: Label; fromQueue?: boolean; wholeWriter?: boolean },
): Promise<Pick<GivenLabel, "source" | "via" | "moderator">> {
  const moderator = c.get("moderator");
  if (!oneBlogOf(c))
    return { moderator, source: moderator ? "moderator" : "site", via: fromQueue ? "queue" : "direct" };
  if (wholeWriter)
    throw new Problem(403, "A key for one blog cannot judge a whole writer, who may write elsewhere too.");
  const hasOwnPost = await checkOwn(c, moderation, named);
  if (moderation.config.trustAkismetHam) return { moderator, source: "site", via: "direct" };
  return { moderator, source: "site", via: hasOwnPost && label === "ham" ? "proposed" : "owner" };
}
