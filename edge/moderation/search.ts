// What a moderator asks for, as the terms that a store can find.
import { hostOfSite } from "../../shared/markup/url.ts";
import { isComment } from "../../shared/post/post.ts";
import { storedSubjectKeys } from "../../shared/post/subjects.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { Rule } from "../store/records.ts";
import type { PostSearch, QueuePage } from "../store/reports.ts";
import { runsFromOldest } from "../store/reports.ts";
import { blogTerms, hostTerm, idTerm, phoneTerm, reasonTerm, urlTerm, verdictTerm } from "../store/search-terms.ts";
import type { Store } from "../store/store.ts";

/** A Japanese name is typed with a wide space, a narrow one or none. */
const spacings = (name: string): string[] => [
  ...new Set([name, ...[" ", "\u3000", ""].map((space) => name.replace(/\s+/g, space))]),
];

/** The rarest first. */
const TERMS = {
  id: (id: string) => [idTerm(id)],
  url: (url: string) => [urlTerm(url)],
  phone: (phone: string) => [phoneTerm(phone.normalize("NFKC").replace(/\D/g, ""))],
  writer: (hash: string) => [hash],
  author: (name: string) => [
    ...spacings(name).flatMap((one) => storedSubjectKeys("author", one)),
    ...storedSubjectKeys("authorId", name),
  ],
  host: (host: string) => [hostTerm(hostOfSite(host) ?? host)],
  blog: blogTerms,
  reason: (code: string) => [reasonTerm(code)],
  verdict: (verdict: string) => [verdictTerm(verdict)],
};
type Criterion = keyof typeof TERMS;

export interface PostQuery extends Omit<PostSearch, "terms" | "orTerms">, Partial<Record<Criterion, string>> {
  /** Looked for everywhere. */
  q?: string;
  verdict?: Verdict;
}

export async function searchPosts(store: Store, query: PostQuery): Promise<QueuePage> {
  const { view, after, limit, brief, label, q } = query;
  const terms = (Object.keys(TERMS) as Criterion[]).flatMap((name) => (query[name] ? [TERMS[name](query[name])] : []));
  if (view === "spam" || view === "allow") terms.push(TERMS.verdict(view));
  const search = { view, after, limit, brief, label, terms, text: query.text };
  if (!q) return store.findPosts(search);

  const orTerms = (["id", "url", "phone", "author", "host", "blog"] as const).flatMap((name) => TERMS[name](q));
  const page = await store.findPosts({ ...search, text: q, orTerms });
  if (after || !page.next || runsFromOldest(search) || page.items.length >= limit) return page;
  // Reading text reaches only so far back at a time, but the index knows the whole log.
  const older = await store.findPosts({
    ...search,
    after: page.next,
    limit: limit - page.items.length,
    terms: [orTerms, ...terms],
  });
  return { items: [...page.items, ...older.items], next: page.next };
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
  const terms = blog ? [...own, blogTerms(blog)] : own;
  const { items, next } = await store.findPosts({ ...search, terms, text: kind === "phrase" ? value : undefined });
  return { items: items.filter(({ post }) => !(kind === "blog" && post && isComment(post))), next };
}
