// How the console says things.
import { decodeHTML } from "entities/decode";
import { unicodeHost } from "../../shared/base/unicode-host.ts";
import type { Label, Post } from "../../shared/post/post.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { QueueItem, ShownLabel } from "../http/schemas/posts.ts";
import type { Ring, WriterVerdict } from "../http/schemas/writers.ts";

export const VERDICT_WORDS: Record<Verdict, string> = { allow: "Allowed", review: "Held", spam: "Blocked" };

export const wordFor = (label: Label): string => (label === "spam" ? "spam" : "not spam");
export const number = (value: number): string => value.toLocaleString("en");
export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${number(count)} ${count === 1 ? noun : nouns}`;
export const dateAndTime = (time: string): string =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
export const shortDate = (time: string | number, timeZone?: string): string =>
  new Date(time).toLocaleDateString("en", { month: "short", day: "numeric", timeZone });

const UNITS: [name: string, minutes: number][] = [
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

export function ago(time: string): string {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  const [unit, size] = UNITS.find(([, size]) => minutes >= size) ?? [];
  return unit && size ? `${plural(Math.floor(minutes / size), unit)} ago` : "just now";
}

/** In both spellings, since a look-alike's Unicode would pass for the real site. */
export function hostName(host: string): string {
  const unicode = unicodeHost(host);
  return unicode ? `${unicode} (${host})` : host;
}

/** Tags inside a word part nothing. */
const withoutMarkup = (html: string): string =>
  decodeHTML(
    html.replace(/<\/?(?:[abiu]|em|strong|span|font|code)\b[^>]*>/gi, "").replace(/<\/?[a-z!][^>]*(?:>|$)/gi, " "),
  );

export function excerpt(post: Post | undefined, length: number): string {
  if (!post) return "(the text is not stored)";
  const [title, content] = [post.title ?? "", post.content].map((typed) =>
    post.format === "text" ? typed : withoutMarkup(typed),
  );
  const text = [title, content.trim() || post.content].filter(Boolean).join(" — ").replace(/\s+/g, " ").trim();
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text || "(empty)";
}

export function whoGave({ by, source, via }: Pick<ShownLabel, "by" | "source" | "via">, startsSentence = true): string {
  const role = source === "moderator" ? "a moderator" : via === "direct" ? "your host" : "a site";
  return by ?? (startsSentence ? role[0].toUpperCase() + role.slice(1) : role);
}

export function writerName({ post, writer }: Pick<QueueItem, "post" | "writer">): string {
  return (writer?.kind === "blog" ? post?.blog : (post?.author ?? post?.authorId)) ?? "";
}

export const nameOfWriter = (item: Pick<QueueItem, "post" | "writer">): string =>
  `the ${item.writer ? WRITER_NOUNS[item.writer.kind] : "writer"} ${writerName(item).slice(0, 60)}`.trim();

/** Near-copies start alike, so the author is named too. */
export function nameOfPosts(items: { post?: Post; hostId?: string | number }[], count: number = items.length): string {
  const [{ post, hostId } = {}] = items;
  const by = post?.author ? ` by ${post.author.slice(0, 30)}` : "";
  const first = post ? `“${excerpt(post, 40)}”${by}` : hostId === undefined ? "a post" : `the post ${hostId}`;
  return count > 1 ? `${first} and ${plural(count - 1, "other post")}` : first;
}

/** An error names a field as the API does, in quotes. `labels` has the form's own names. */
export const inFormsWords = (message: string, labels: Record<string, string>): string =>
  message.replace(/"(\w+)"/g, (quoted, field) => (Object.hasOwn(labels, field) ? `“${labels[field]}”` : quoted));

export function standingInWords({ allowed, blocked, labelledHam, labelledSpam }: WriterVerdict["standing"]): string {
  const counts = {
    "settled as real": allowed,
    "settled as spam": blocked,
    "labelled not spam": labelledHam,
    "labelled spam": labelledSpam,
  };
  return Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? `${number(count)} ${name}` : []))
    .join(", ");
}

export function tieInWords(tie: Ring["tie"]): string {
  if (!tie) return "one text, link or contact";
  if (!tie.value) return "one text";
  if (/^\d+$/.test(tie.value)) return `a number that ends in ${tie.value}`;
  return tie.kind === "contact" ? `the contact ${tie.value}` : `a link to ${hostName(tie.value)}`;
}

export const ACTION_VERBS = { deny: "Block", hold: "Hold", allow: "Allow" } as const;

export const WRITER_NOUNS = { blog: "blog", id: "account", name: "name" } as const;
