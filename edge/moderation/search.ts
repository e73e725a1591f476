// What a moderator asks for. The store finds the posts that may fit, and where it cannot be sure they are read here.
import { hostOfSite } from "../../shared/markup/url.ts";
import type { Post } from "../../shared/post/post.ts";
import { soughtKeys, storedSubjectKeys } from "../../shared/post/subjects.ts";
import { gramsIn } from "../../shared/text/grams.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import type { OneBlog, Rule } from "../store/records.ts";
import type { PostSearch, QueueItem, QueuePage } from "../store/reports.ts";
import { BRIEF_LENGTHS, TYPED_FIELDS } from "../store/reports.ts";
import { hostTerm, idTerm, MORE_TERMS, phoneTerm, reasonTerm, tieTerm, urlTerm } from "../store/search-terms.ts";
import { required } from "../store/store.ts";
import type { Moderation } from "./moderation.ts";
import { hasWords, wordsOf } from "./read-text.ts";
import { hostAndPlace } from "./rule-addresses.ts";
import { RuleSet } from "./rule-set.ts";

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

export interface PostQuery extends Omit<PostSearch, "terms" | "grams">, Partial<Record<Criterion, string>> {
  /** Words, in the title or the content. */
  text?: string;
  /** Looked for everywhere. */
  q?: string;
}

/** What a request has time to parse. */
const MAX_PARSED = 150_000;
/** Starts a cursor once the posts that have `q` as a whole value have all been given. */
const IN_TEXT = "text:";

function briefly({ reasons: _, post, ...item }: QueueItem): QueueItem {
  const cut = (field: "title" | "content"): string | undefined =>
    post?.[field]?.slice(0, BRIEF_LENGTHS[field]).toWellFormed();
  return { ...item, post: post && { ...post, title: cut("title"), content: cut("content") ?? "" } };
}

/** `fits` decides on each post that has its text. */
async function findAndRead(
  { store, workspaces }: Moderation,
  search: PostSearch,
  fits: (post: Post, parse: () => ParsedPost) => boolean,
): Promise<QueuePage> {
  const { items, ...rest } = await required(store).findPosts({ ...search, brief: false, characters: MAX_PARSED });
  const found = items.filter(
    ({ post }) => !post || workspaces.lend((workspace) => fits(post, () => new ParsedPost(post, workspace))),
  );
  return { items: search.brief ? found.map(briefly) : found, ...rest };
}

function findText(moderation: Moderation, search: PostSearch, text: string): Promise<QueuePage> {
  const words = moderation.workspaces.lend((workspace) => wordsOf(text, workspace));
  const typed = search.orTyped?.toLowerCase();
  return findAndRead(
    moderation,
    { ...search, grams: words.flatMap(gramsIn) },
    (post, parse) =>
      (typed &&
        TYPED_FIELDS.some((field) =>
          String(post[field] ?? "")
            .toLowerCase()
            .includes(typed),
        )) ||
      hasWords(parse(), words),
  );
}

export async function searchPosts(
  moderation: Moderation,
  { q, text, ...query }: PostQuery,
  only?: OneBlog,
): Promise<QueuePage> {
  const store = required(moderation.store);
  const terms = CRITERIA.flatMap((name) => (query[name] ? [TERMS[name](query[name])] : []));
  if (only) terms.push(only);
  if (!q) return text ? findText(moderation, { ...query, terms }, text) : store.findPosts({ ...query, terms });

  // Whole values come first, as they are found in all of the log at once. Text is read a stretch at a time.
  const values = CRITERIA.flatMap((name) => (name === "reason" || name === "ring" ? [] : TERMS[name](q)));
  const after = query.after?.startsWith(IN_TEXT) ? query.after.slice(IN_TEXT.length) : undefined;
  const first = after === undefined ? await store.findPosts({ ...query, terms: [...terms, values] }) : { items: [] };
  if (first.next) return first;
  const limit = query.limit - first.items.length;
  const { items, next } = await findText(
    moderation,
    { ...query, after, limit, terms, withoutTerms: values, orTyped: q },
    q,
  );
  return { items: [...first.items, ...items], next: next && IN_TEXT + next };
}

/** A post that the rule matches has one of these. */
function termsFor({ kind, value }: Rule): string[][] {
  if (kind === "phrase") return [];
  if (kind === "author" || kind === "authorId") return [storedSubjectKeys(kind, value)];
  return [kind === "blog" ? TERMS.blog(value) : [...TERMS[kind](hostAndPlace(value)[0]), MORE_TERMS]];
}

/** The logged posts that a normalised rule matches, by the code that applies it. */
export function postsMatching(
  moderation: Moderation,
  rule: Rule,
  page: Pick<PostSearch, "after" | "limit">,
): Promise<QueuePage> {
  const terms = [...termsFor(rule), ...(rule.blog ? [TERMS.blog(rule.blog)] : [])];
  const grams = rule.kind === "phrase" ? gramsIn(rule.value) : undefined;
  const rules = new RuleSet([rule]);
  const readsText = grams || rule.kind === "host" || rule.kind === "phone";
  return findAndRead(
    moderation,
    { ...page, view: "all", brief: true, terms, grams },
    (post, parse) => (readsText ? rules.on(parse()).rules : rules.onSender(post)).length > 0,
  );
}
