// What is kept of a blog or a verified account, and what that says for or against its next post.
import { SETTLES_AFTER } from "../../base/time.ts";
import type { Label } from "../../post/post.ts";
import type { Tie } from "../../promotion/tie.ts";
import { MAX_PROMOTED_TIES } from "../../promotion/tie.ts";
import type { PostGist } from "../blog.ts";
import type { Standing } from "./term.ts";

export const MAX_RECENT_POSTS = 20;

export interface RecentPost extends PostGist {
  at: number;
  /** The hashes of what it promoted. */
  promoted: string[];
}

export interface WriterRecord {
  /** The oldest first. */
  recent: RecentPost[];
  /** Its posts that had settled by the time that they left `recent`. */
  earlier: Record<Label, number>;
  /** The latest that stand on its posts. */
  labels: { key: string; label: Label; ties: string[] }[];
}

export const NO_RECORD: WriterRecord = { recent: [], earlier: { spam: 0, ham: 0 }, labels: [] };

/** A post that is sent again counts once. */
export function withPost<Kept extends WriterRecord>(record: Kept, post: RecentPost): Kept {
  if (record.recent.some(({ key }) => key === post.key)) return record;
  return { ...record, recent: [...record.recent, post].slice(-MAX_RECENT_POSTS) };
}

export interface History {
  standing: Standing;
  /** A post of the last two days was held or blocked, and has no label. */
  isInDoubt: boolean;
  /** What its real posts have promoted. */
  known: Set<string>;
}

/** A post that is scored again is no part of its own history, so its key is given as `apart`. */
export function historyOf({ recent, earlier, labels: all }: WriterRecord, now: number, apart?: string): History {
  const labels = all.filter(({ key }) => key !== apart);
  const unlabelled = recent.filter((post) => post.key !== apart && !labels.some(({ key }) => key === post.key));
  const settled = unlabelled.filter(({ at }) => at <= now - SETTLES_AFTER);
  const allowed = settled.filter(({ verdict }) => verdict === "allow");
  const real = labels.filter(({ label }) => label === "ham");
  return {
    standing: {
      allowed: earlier.ham + allowed.length,
      blocked: earlier.spam + settled.filter(({ verdict }) => verdict === "spam").length,
      labelledHam: real.length,
      labelledSpam: labels.length - real.length,
    },
    isInDoubt: unlabelled.some(({ verdict, at }) => verdict !== "allow" && at > now - SETTLES_AFTER),
    known: new Set([...allowed.flatMap(({ promoted }) => promoted), ...real.flatMap(({ ties }) => ties)]),
  };
}

export const hasRealPosts = ({ allowed, labelledHam }: Standing): boolean => allowed + labelledHam > 0;

/**
 * The counts that bear on a post. Real posts do not cover one that promotes something new, or that follows one that was
 * stopped. And blocks may be mistakes, so they do not count against a writer who has real posts.
 */
export function standingFor({ standing, isInDoubt, known }: History, ties: Tie[], isWhole: boolean): Standing {
  const promoted = ties.filter(({ kind }) => kind !== "text");
  // The ties of a very long post are those of its first part.
  const areAll = isWhole && promoted.length < MAX_PROMOTED_TIES;
  const vouches = !isInDoubt && areAll && promoted.every(({ hash }) => known.has(hash));
  return {
    ...standing,
    ...(!vouches && { allowed: 0, labelledHam: 0 }),
    ...(hasRealPosts(standing) && { blocked: 0 }),
  };
}
