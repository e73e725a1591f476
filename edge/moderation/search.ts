// What a moderator asks for, as the terms that a store can find.
import { hostOfSite } from "../../shared/markup/url.ts";
import { isComment } from "../../shared/post/post.ts";
import { soughtKeys, storedSubjectKeys } from "../../shared/post/subjects.ts";
import type { OneBlog, Rule } from "../store/records.ts";
import type { PostSearch, QueuePage } from "../store/reports.ts";
import { hostTerm, idTerm, phoneTerm, reasonTerm, tieTerm, urlTerm } from "../store/search-terms.ts";
import type { Store } from "../store/store.ts";

const TERMS = {
  id: (id: string) => [idTerm(id)],
  url: (url: string) => [urlTerm(url)],
  phone: (phone: string) => [phoneTerm(phone.normalize("NFKC").replace(/\D/g, ""))],
  author: (name: string) => [...soughtKeys("author", name), ...soughtKeys("authorId", name)],
  host: (host: string) => [hostTerm(hostOfSite(host) ?? host)],
  blog: (blog: string) => soughtKeys("blog", blog),
  reason: (code: string) => [reasonTerm(code)],
  ring: (hash: string) => [tieTerm(hash)],
};
type Criterion = keyof typeof TERMS;
const CRITERIA = Object.keys(TERMS) as Criterion[];

export interface PostQuery extends Omit<PostSearch, "terms">, Partial<Record<Criterion, string>> {
  /** Looked for everywhere. */
  q?: string;
}

/** Starts a cursor once the posts that have `q` as a whole value have all been given. */
const IN_TEXT = "text:";

export async function searchPosts(store: Store, { q, ...query }: PostQuery, only?: OneBlog): Promise<QueuePage> {
  const terms = CRITERIA.flatMap((name) => (query[name] ? [TERMS[name](query[name])] : []));
  if (only) terms.push(only);
  if (!q) return store.findPosts({ ...query, terms });

  // Whole values come first, as they are found in all of the log at once. Text is read a stretch at a time.
  const values = CRITERIA.flatMap((name) => (name === "reason" || name === "ring" ? [] : TERMS[name](q)));
  const after = query.after?.startsWith(IN_TEXT) ? query.after.slice(IN_TEXT.length) : undefined;
  const first =
    after === undefined
      ? await store.findPosts({ ...query, terms: [...terms, values], text: undefined })
      : { items: [] };
  if (first.next) return first;
  const limit = query.limit - first.items.length;
  const { items, next } = await store.findPosts({
    ...query,
    after,
    limit,
    terms,
    withoutTerms: values,
    text: q,
    inAnyField: true,
  });
  return { items: [...first.items, ...items], next: next && IN_TEXT + next };
}

/** The logged posts that a normalised rule matches. A phrase is looked for as it is typed, without the disguises that the rule sees through. */
export async function postsMatching(
  store: Store,
  { kind, value, blog }: Rule,
  page: Pick<PostSearch, "after" | "limit">,
): Promise<QueuePage> {
  const search = { ...page, view: "all" as const, brief: true };
  const own =
    kind === "phrase"
      ? []
      : [kind === "author" || kind === "authorId" ? storedSubjectKeys(kind, value) : TERMS[kind](value)];
  const terms = blog ? [...own, TERMS.blog(blog)] : own;
  const { items, next } = await store.findPosts({ ...search, terms, text: kind === "phrase" ? value : undefined });
  return { items: items.filter(({ post }) => !(kind === "blog" && post && isComment(post))), next };
}
