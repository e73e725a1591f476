// The names on a post that a rule or an erasure can refer to. Stored data depends on these keys.
import { fingerprint } from "../base/hash.ts";
import type { Post } from "./post.ts";

const EMAIL_OR_IP =
  /[^\s@]@[^\s@]+\.[a-z]|^\s*(?:\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[\da-f]{0,4}(?::[\da-f.]{0,15}){2,7}(?:\](?::\d+)?)?)\s*$/i;

const hashOfAddress = (address: string): string => `anon-${fingerprint(address.trim().toLowerCase())}`;

/** Some hosts use an email or IP address as a name or an id. It is kept only as a hash. */
function withoutAddress(name: string): string {
  return EMAIL_OR_IP.test(name) ? hashOfAddress(name) : name;
}

/** A signal may be a whole header, or a range of addresses. */
const HAS_EMAIL_OR_IP = /[^\s@]@[^\s@]+\.[a-z]|\d{1,3}(?:\.\d{1,3}){3}|[\da-f]::|::[\da-f]|(?:[\da-f]{1,4}:){5}/i;

export function anonymisedSignals(signals: Post["signals"]): Post["signals"] {
  const safe = <T>(given: T): T | string =>
    typeof given === "string" && HAS_EMAIL_OR_IP.test(given) ? hashOfAddress(given) : given;
  return signals && Object.fromEntries(Object.entries(signals).map(([name, value]) => [safe(name), safe(value)]));
}

export function anonymised<T extends Post>(post: T): T {
  return {
    ...post,
    author: post.author && withoutAddress(post.author),
    authorId: post.authorId && withoutAddress(post.authorId),
    // People type their email into the box for a site.
    authorUrl: post.authorUrl?.replace(/^((?:https?:\/\/)?)[^/@]*@/i, "$1"),
    signals: anonymisedSignals(post.signals),
  };
}

export const SUBJECTS = ["blog", "author", "authorId"] as const;
export type Subject = (typeof SUBJECTS)[number];

/** One spelling for a blog's address: clients differ in scheme, case and the closing slash. */
export function blogKey(blog: string): string {
  const bare = blog.trim().replace(/^https?:\/\//i, "");
  return (bare.endsWith("/") ? bare.slice(0, -1) : bare).toLowerCase().normalize();
}

/** For rules and searches, where `www.` makes no difference. */
export const withoutWww = (address: string): string => address.replace(/^www\.(?=[^./]+\.)/, "");

export function normalise(subject: Subject, value: string): string {
  if (subject === "blog") return blogKey(value);
  return (subject === "author" ? withoutAddress(value).trim().toLowerCase() : withoutAddress(value)).normalize();
}

/** A hash, so that an erasure can be passed on without the name that it erases. */
export function subjectKey(subject: Subject, value: string): string {
  return fingerprint(`${subject}:${normalise(subject, value)}`);
}

/** Every hash that stored data may have for it: a name that came with its accents apart was once hashed that way. */
export function storedSubjectKeys(subject: Subject, value: string): string[] {
  const composed = `${subject}:${normalise(subject, value)}`;
  return [...new Set([composed, composed.normalize("NFD")])].map(fingerprint);
}

const SPELLINGS: Record<Subject, (value: string) => string[]> = {
  blog: (blog) => ["", "www."].map((prefix) => prefix + withoutWww(blogKey(blog))),
  // A Japanese name is typed with a wide space, a narrow one or none.
  author: (name) => [name, ...[" ", "\u3000", ""].map((space) => name.replace(/\s+/g, space))],
  authorId: (id) => [id],
};

/** The hashes that a search for it finds, and so that its erasure takes. */
export function soughtKeys(subject: Subject, value: string): string[] {
  return [...new Set(SPELLINGS[subject](value).flatMap((spelling) => storedSubjectKeys(subject, spelling)))];
}

export function subjectKeys(post: Post): string[] {
  return SUBJECTS.flatMap((subject) => (post[subject] ? subjectKey(subject, post[subject]) : []));
}
