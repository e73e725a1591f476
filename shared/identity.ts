// How stored posts and their writers are told apart. Stored data depends on these keys.
import { fingerprint } from "./hash.ts";
import { blogKey, type Post } from "./post.ts";

const EMAIL_OR_IP =
  /[^\s@]@[^\s@]+\.[a-z]|^\s*(?:\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[\da-f]{0,4}(?::[\da-f.]{0,15}){2,7}(?:\](?::\d+)?)?)\s*$/i;

/** Some hosts use an email or IP address as a name or an id. It is kept only as a hash. */
function withoutAddress(name: string): string {
  return EMAIL_OR_IP.test(name) ? `anon-${fingerprint(name.trim().toLowerCase())}` : name;
}

export function anonymised<T extends Post>(post: T): T {
  return {
    ...post,
    author: post.author && withoutAddress(post.author),
    authorId: post.authorId && withoutAddress(post.authorId),
    // People type their email into the box for a site.
    authorUrl: post.authorUrl?.replace(/^((?:https?:\/\/)?)[^/@]*@/i, "$1"),
  };
}

export const SUBJECTS = ["blog", "author", "authorId"] as const;
export type Subject = (typeof SUBJECTS)[number];

export function normalise(subject: Subject, value: string): string {
  if (subject === "blog") return blogKey(value);
  return subject === "author" ? withoutAddress(value).trim().toLowerCase() : withoutAddress(value);
}

/** A hash, so that an erasure can be passed on without the name that it erases. */
export function subjectKey(subject: Subject, value: string): string {
  return fingerprint(`${subject}:${normalise(subject, value)}`);
}

export function subjectKeys(post: Post): string[] {
  return SUBJECTS.flatMap((subject) => (post[subject] ? subjectKey(subject, post[subject]) : []));
}

/** Text as it is whichever system saved it. */
export function plainLines(text = ""): string {
  return text.replace(/\r\n?/g, "\n").trim();
}

/** The same text by the same author on the same blog is one post, whatever id it is sent with. */
export function postKey(post: Post): string {
  const author = post.author ? normalise("author", post.author) : normalise("authorId", post.authorId ?? "");
  return fingerprint([blogKey(post.blog ?? ""), author, plainLines(post.title), plainLines(post.content)].join("\0"));
}
