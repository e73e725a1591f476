// What a running splogsieve has served, from its log. None of it is kept, so erasure and retention reach it there.

import { idAt } from "../../edge/store/decision-id.ts";
import type { ListCounts, QueueItem, QueuePage } from "../../edge/store/reports.ts";
import { SETTLES_AFTER } from "../../shared/base/time.ts";
import type { Label, Post } from "../../shared/post/post.ts";
import type { Server } from "../server/calls.ts";
import { admin } from "../server/calls.ts";

/** Real posts are more varied than spam, which comes in waves. */
const MAX_SETTLED = { allow: 10_000, spam: 5000 };
const MAX_SETTLED_OF_A_WRITER = 100;
/** The gate tests on the latest quarter of the log, up to this many posts. */
const TESTED_SHARE = 0.25;
const MAX_TESTED = 3000;
/** Bounds on what is read of one list, whatever is in it. */
const PAGE = 250;
const MAX_PAGES = 100;
const MAX_CHARACTERS = 50e6;

export type ServedPost = QueueItem & { post: Post };

/** What a post is taken for, if nobody has contested its verdict. A label that was undone leaves it in doubt. */
export function settledAs({ verdict, history }: QueueItem): Label | undefined {
  if (history.length > 0 || verdict === "review") return undefined;
  return verdict === "spam" ? "spam" : "ham";
}

const HOLDS = ["ring", "known-spam", "honeypot"];

/** A verdict by a rule, a remembered label or one of those says nothing of the text. */
function isFiltersOwn(item: QueueItem): item is ServedPost {
  const isOverruled = item.reasons?.some(
    (reason) =>
      reason.code === "rule" ||
      reason.code === "labelled" ||
      (reason.code === "incomplete" && reason.missing.join() !== "standing") ||
      (item.verdict === "review" && HOLDS.includes(reason.code)),
  );
  return item.post !== undefined && !isOverruled;
}

/** The newest from before a time. */
async function readList(
  server: Server,
  view: string,
  before: number,
  most: number,
  keeps: (item: ServedPost) => boolean,
): Promise<ServedPost[]> {
  const kept: ServedPost[] = [];
  let [after, characters]: [string | undefined, number] = [idAt(before), 0];
  for (let page = 0; after && page < MAX_PAGES && kept.length < most && characters < MAX_CHARACTERS; page++) {
    const { items, next }: QueuePage = await admin(
      server,
      `queue?${new URLSearchParams({ view, after, limit: String(PAGE) })}`,
    );
    kept.push(...items.filter(isFiltersOwn).filter(keeps));
    characters += items.reduce((sum, { post }) => sum + (post?.content.length ?? 0), 0);
    after = next;
  }
  return kept.slice(0, most);
}

/** Allowed and blocked posts that nobody has labelled or clicked on. A flood by one writer does not crowd out the rest. */
export async function settledPosts(server: Server, now: number): Promise<ServedPost[]> {
  const posts: ServedPost[] = [];
  for (const [view, most] of Object.entries(MAX_SETTLED)) {
    const [seen, byWriter] = [new Set<string>(), new Map<string, number>()];
    const keeps = ({ key, writer, history }: ServedPost): boolean => {
      if (history.length > 0 || seen.has(key)) return false;
      seen.add(key);
      const count = (byWriter.get(writer?.key ?? key) ?? 0) + 1;
      byWriter.set(writer?.key ?? key, count);
      return count <= MAX_SETTLED_OF_A_WRITER;
    };
    posts.push(...(await readList(server, view, now - SETTLES_AFTER, most, keeps)));
  }
  return posts;
}

/** The latest posts whose verdicts have had time to be contested, in time order. There are at least `least`, if the log has them. */
export async function testedPosts(server: Server, now: number, least: number): Promise<ServedPost[]> {
  const { all } = await admin<ListCounts>(server, "counts");
  const most = Math.max(least, Math.min(MAX_TESTED, Math.round(TESTED_SHARE * all)));
  return (await readList(server, "all", now - SETTLES_AFTER, most, () => true)).reverse();
}

/** How many of the very latest posts the model has scored. */
export async function scoredBy(server: Server, model: string, most: number): Promise<number> {
  const { items } = await admin<QueuePage>(server, `queue?view=all&brief=true&limit=${most}`);
  return items.filter(({ scores }) => Object.values(scores).some((score) => score.model === model)).length;
}
