// Who answers for a post. Arms, folds, splits, the log and the console all go by this.

import { fingerprint } from "../base/hash.ts";
import type { Post } from "./post.ts";
import { isComment } from "./post.ts";
import { postKey, textKey } from "./same-post.ts";
import { blogKey, normalise, subjectKey, subjectKeys } from "./subjects.ts";

export const WRITER_KINDS = ["blog", "id", "name"] as const;
export type WriterKind = (typeof WRITER_KINDS)[number];

export interface Writer {
  kind: WriterKind;
  /** The same for all of one writer's posts, and for no one else's. */
  key: string;
}

/** A post's blog; or for a comment its author, since a site's comments share one `blog`. */
export function writerOf(post: Post): Writer | undefined {
  if (post.blog && !isComment(post)) return { kind: "blog", key: `blog:${blogKey(post.blog)}` };
  if (post.authorId) return { kind: "id", key: `id:${normalise("authorId", post.authorId)}` };
  const name = normalise("author", post.author ?? "");
  if (!name) return undefined;
  // Many people type the same name, so it is one writer only within a site.
  return { kind: "name", key: post.blog ? `name:${name}\0${blogKey(post.blog)}` : `name:${name}` };
}

/** What keeps posts together when they are dealt by a hash: their writer, or with none, their text. */
export function writerOrText(post: Post): string {
  return writerOf(post)?.key ?? textKey(post);
}

/** The writer as a database keeps it: the kind, then hashes in place of names. A post with no writer is its own, by its `key`. */
export function writerHash(post: Post, key?: string): string {
  const writer = writerOf(post);
  if (!writer) return `post:${fingerprint(`post:${key ?? postKey(post)}`)}`;
  // A typed name's subjects are its site and the name, and every stored row has them.
  return `${writer.kind}:${writer.kind === "name" ? subjectKeys(post).join(" ") : fingerprint(writer.key)}`;
}

/** The `writerHash` of a blog or an account. Anyone can type a name, so that has no record. */
export function recordKey(post: Post): string | undefined {
  const kind = writerOf(post)?.kind;
  return kind && kind !== "name" ? writerHash(post) : undefined;
}

/** What forms fill in, or people type, in place of a name. */
const NO_NAMES =
  "anonymous,anon,anonym,anonyme,anónimo,anônimo,anonimo,anonim,guest,visitor,unknown,user,someone,no name,noname,n/a,-,匿名,匿名希望,匿名さん,名無し,名無しさん,ななし,ななしさん,通りすがり,ゲスト,游客,访客,익명,аноним,гость";
const NO_NAME_HASHES = new Set(NO_NAMES.split(",").map((name) => subjectKey("author", name)));

/** Whether the posts with this `writerHash` may be judged together. Those of every "Anonymous" may not. */
export function isOneWriter(hash: string): boolean {
  const kind = kindOfWriterHash(hash);
  return kind === "name" ? !NO_NAME_HASHES.has(hash.split(/[: ]/).at(-1) as string) : kind !== undefined;
}

export function kindOfWriterHash(hash: string): WriterKind | undefined {
  const kind = hash.slice(0, hash.indexOf(":"));
  return kind === "post" ? undefined : (kind as WriterKind);
}
