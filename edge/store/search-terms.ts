// What a logged post can be found by. A term is a hash or a code, so that it holds no text. Stored data depends on them.
import { fingerprint } from "../../shared/base/hash.ts";
import { domainsOf } from "../../shared/markup/url.ts";
import type { Post } from "../../shared/post/post.ts";
import { blogKey, withoutWww } from "../../shared/post/subjects.ts";
import type { Tie } from "../../shared/promotion/tie.ts";
import { TIE_DIGITS } from "../../shared/promotion/tie.ts";
import type { Reason } from "../../shared/scoring/result.ts";
import type { Contacts } from "../../shared/text/contacts.ts";
import { phoneEnding } from "../../shared/text/phone-numbers.ts";

export const SEARCHED_REASONS = [
  "rule",
  "labelled",
  "passage",
  "hidden",
  "unfamiliar",
  "spared",
  "starter",
  "writer",
  "ring",
  "known-spam",
  "honeypot",
  "incomplete",
] as const;

const HASH_DIGITS = 7;
/** Of each kind, for one post. */
const MAX_TERMS = 30;

const hashed = (kind: string, value: string): string => `~${fingerprint(`${kind}:${value}`).slice(0, HASH_DIGITS)}`;

/** Marks a post with more hosts or numbers than it has terms for. */
export const MORE_TERMS = "+";

export const reasonTerm = (code: string): string => `!${code}`;
export const idTerm = (id: string | number): string => hashed("id", String(id));
/** A browser copies an address with its letters percent-encoded. */
const encoded = (url: string): string =>
  url
    .toWellFormed()
    .replace(/[^!-~]+/gu, encodeURIComponent)
    .toLowerCase();
export const urlTerm = (url: string): string => hashed("url", withoutWww(blogKey(encoded(url.trim().split("#")[0]))));
export const hostTerm = (host: string): string => hashed("host", withoutWww(host));
export const phoneTerm = (digits: string): string => hashed("phone", phoneEnding(digits));

export const tieTerm = (hash: string): string => `^${hash}`;
/** A tie that is only cited makes no ring, and is still remembered if the post is labelled. */
export const termsOfTies = (ties: Tie[]): string =>
  ties.map(({ hash, isCited }) => (isCited ? `*${hash}` : tieTerm(hash))).join("");
export const tiesIn = (terms: string): string[] => terms.match(/(?<=[*^])\w+/g) ?? [];

export const RING_MARK = "&";
export const RING_TERM_LENGTH: number = 1 + TIE_DIGITS;
export const PERSON_DIGITS = 7;

/** What the counters of rings need of a post: its ties that are not cited, who sent it, and the ring that it was found in. */
export interface Sighting {
  shared: string[];
  person?: string;
  isNew: boolean;
  ring?: string;
}

export function termsOfSighting({ shared, person, isNew, ring }: Sighting): string {
  return (person && shared.length > 0 ? (isNew ? "@" : "=") + person : "") + (ring ? RING_MARK + ring : "");
}

export function sightingIn(terms: string): Sighting {
  const [person, ring] = [/(?<=[@=])\w+/, /(?<=&)\w+/].map((pattern) => pattern.exec(terms)?.[0]);
  return { shared: terms.match(/(?<=\^)\w+/g) ?? [], person, isNew: terms.includes("@"), ring };
}

/** Beside its writer, its sender and its verdict, which the log has anyway. */
export function termsOf({ id, url }: Post, { hosts, phones }: Contacts, reasons: Reason[]): string {
  const domains = new Set([...hosts].slice(0, MAX_TERMS).flatMap((host) => domainsOf(withoutWww(host))));
  return [
    id === undefined ? "" : idTerm(id),
    url ? urlTerm(url) : "",
    ...[...domains].slice(0, MAX_TERMS).map(hostTerm),
    ...[...phones].slice(0, MAX_TERMS).map(phoneTerm),
    Math.max(hosts.size, domains.size, phones.size) > MAX_TERMS ? MORE_TERMS : "",
    ...SEARCHED_REASONS.filter((code) => reasons.some((reason) => reason.code === code)).map(reasonTerm),
  ].join("");
}
