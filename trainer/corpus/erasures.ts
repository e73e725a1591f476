import { earliestTimeOf } from "../../shared/post/date.ts";
import type { Erasure } from "../../shared/post/erasure.ts";
import { erasureKeys, siteOf, UNKNOWN_SITE, unsignedKey, visitorKey } from "../../shared/post/erasure.ts";
import type { Row } from "../../shared/post/row.ts";
import { postKey } from "../../shared/post/same-post.ts";
import type { Subject } from "../../shared/post/subjects.ts";
import { storedSubjectKeys, subjectKey } from "../../shared/post/subjects.ts";
import { accountsOf } from "./merge.ts";
import type { ReadOptions } from "./options.ts";
import { rowKeys } from "./row-keys.ts";

export interface Corpus {
  rows: Row[];
  erasures: Erasure[];
}

interface JoinedErasure {
  at: string;
  posts: Set<string>;
}

function joinErasures(erasures: Erasure[]): Map<string, JoinedErasure> {
  const joined = new Map<string, JoinedErasure>();
  for (const { erased, at, posts = [] } of erasures) {
    const erasure = joined.get(erased) ?? { at, posts: new Set() };
    joined.set(erased, erasure);
    if (at > erasure.at) erasure.at = at;
    for (const key of posts) erasure.posts.add(key);
  }
  return joined;
}

/** Each post's copies, the first first. */
function copiesByPost(rows: Row[]): Row[][] {
  const copies = new Map<string, Row[]>();
  for (const [i, key] of rowKeys(rows).entries()) copies.get(key)?.push(rows[i]) ?? copies.set(key, [rows[i]]);
  return [...copies.values()];
}

/** A post with no date is taken to be older than any erasure. */
function isOlderThan([first]: Row[], { at }: JoinedErasure): boolean {
  return !((first.storedAt ? Date.parse(first.storedAt) : earliestTimeOf(first)) > Date.parse(at));
}

const hasAccount = (copies: Row[]): boolean => copies.some((row) => accountsOf(row).length > 0);
const visitorOn = (site: string, { author = "" }: Row): string => visitorKey(site, subjectKey("author", author));

/** A name does not reach a post that was ever sent with an account. */
function erasureKeysOf(copies: Row[]): string[] {
  const keys = copies.flatMap((row) => [...erasureKeys(row), ...accountsOf(row)]);
  const visitors = hasAccount(copies) ? copies.map((row) => visitorOn(siteOf(row), row)) : [];
  return keys.filter((key) => !visitors.includes(key));
}

/** Notes the keys that the post has, or would have with its author or its blog left out. */
function take(copies: Row[], { posts }: JoinedErasure): void {
  for (const row of copies)
    for (const key of [postKey(row), unsignedKey(row), row.author && postKey({ ...row, blog: undefined })])
      if (key) posts.add(key);
}

/** The Worker had no post by this name, and so could not tell its site. It is one writer if the corpus has it on one site. */
function takeNamesWithoutSite(posts: Row[][], erasures: Map<string, JoinedErasure>, warn: ReadOptions["warn"]): void {
  const found = new Map<JoinedErasure, Row[][]>();
  for (const copies of posts.filter((copies) => copies[0].author && copies[0].blog && !hasAccount(copies))) {
    const erasure = erasures.get(visitorOn(UNKNOWN_SITE, copies[0]));
    if (erasure?.posts.size === 0 && isOlderThan(copies, erasure))
      found.get(erasure)?.push(copies) ?? found.set(erasure, [copies]);
  }
  for (const [erasure, theirs] of found) {
    const sites = new Set(theirs.map(([row]) => siteOf(row))).size;
    if (sites === 1) for (const copies of theirs) take(copies, erasure);
    else
      warn?.(
        `A name that was erased at ${erasure.at} is on ${sites} sites here, so its posts stay. Erase it again with its blog.`,
      );
  }
}

/**
 * The copies that go, of a post that the erasures with these keys have noted. Two accounts with one name can send the same
 * post, so a copy that another account sent stays, and only loses what tells of the erased one.
 */
function goneOf(copies: Row[], keys: string[]): Row[] {
  const isErased = (hash: string): boolean => keys.includes(hash);
  const hasErased = (row: Row, subject: Subject): boolean =>
    storedSubjectKeys(subject, row[subject] ?? "").some(isErased);
  if (copies.some((row) => hasErased(row, "blog") || hasErased(row, "author"))) return copies;
  return copies.filter((row) => {
    const accounts = row.accounts?.filter((hash) => !isErased(hash));
    row.accounts = accounts?.length ? accounts : undefined;
    if (hasErased(row, "authorId"))
      for (const field of ["authorId", "authorUrl", "id", "url", "date", "signals"] as const) row[field] = undefined;
    return !hasAccount([row]);
  });
}

/** Drops every post that an erasure has taken, or takes now. */
export function applyErasures(entries: (Row | Erasure)[], warn?: ReadOptions["warn"]): Corpus {
  const erasures = joinErasures(entries.filter((entry) => "erased" in entry));
  const rows = entries.filter((entry): entry is Row => !("erased" in entry));
  if (erasures.size === 0) return { rows, erasures: [] };
  const posts = copiesByPost(rows);
  for (const copies of posts)
    for (const erasure of erasureKeysOf(copies).map((key) => erasures.get(key)))
      if (erasure && isOlderThan(copies, erasure)) take(copies, erasure);
  takeNamesWithoutSite(posts, erasures, warn);
  const takers = new Map<string, string[]>();
  for (const [key, { posts }] of erasures)
    for (const post of posts) takers.set(post, [...(takers.get(post) ?? []), key]);
  const gone = new Set(
    posts.flatMap((copies) => {
      const keys = copies.flatMap((row) => takers.get(postKey(row)) ?? []);
      return keys.length > 0 ? goneOf(copies, keys) : [];
    }),
  );
  return {
    rows: rows.filter((row) => !gone.has(row)),
    erasures: Array.from(erasures, ([erased, { at, posts }]) => ({
      erased,
      at,
      posts: posts.size > 0 ? [...posts] : undefined,
    })),
  };
}
