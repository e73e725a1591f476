// What the log keeps. A held post stays until it is labelled, whatever its age.

import { DAY, HOUR } from "../../shared/base/time.ts";
import type { Config } from "../settings/config.ts";
import type { PostSize } from "../store/records.ts";
import type { Store } from "../store/store.ts";

/** Labels have this much besides, which keeps the default within the free plan's 500 MB. Then they take the log's room. */
const BYTES_FOR_LABELS = 150e6;
/** Of its limit, the log keeps this share whatever labels and held posts take. So do blocked posts, where a wronged writer's is found. */
const LEAST_SHARE = 0.1;
/** A flood may fill the database between two scheduled jobs. So a request prunes once it has grown by this share of the limit. */
const GROWTH_SHARE = 0.1;
const GROWTH_BYTES = { least: 1e6, most: 20e6 };
/** One run stays within D1's time and its 50 queries. */
const POSTS_AT_ONCE = 1000;
const MAX_ROUNDS = 8;

/** The first of them that together free `bytes`. */
function freeing(bytes: number, posts: PostSize[]): string[] {
  let left = bytes;
  return posts.flatMap((post) => {
    left -= post.bytes;
    return left + post.bytes > 0 ? post.id : [];
  });
}

export class Pruner {
  private readonly config: Config;
  /** The least that the database has taken since a request last pruned it. */
  private leastBytes = Infinity;

  constructor(config: Config) {
    this.config = config;
  }

  /** Each hour, and at once after a run that left work. */
  async isDue(store: Store, now: number): Promise<boolean> {
    return Math.abs(now - (await store.lastPruned())) >= HOUR;
  }

  async prune(store: Store, now: number): Promise<void> {
    // Once a day, since records have no index by time.
    if (Math.floor(now / DAY) !== Math.floor((await store.lastPruned()) / DAY))
      await store.pruneRecords(now - this.config.retentionDays * DAY);
    for (let round = 0; round < MAX_ROUNDS; round++)
      if (!(await this.pruneOld(store, now)) && !(await this.makeRoom(store))) return store.finishPruning(now);
  }

  async pruneIfFull(store: Store, storeBytes: number, now: number): Promise<void> {
    const most = this.config.maxLogMegabytes * 1e6;
    const growth = Math.min(GROWTH_BYTES.most, Math.max(GROWTH_BYTES.least, GROWTH_SHARE * most));
    this.leastBytes = Math.min(this.leastBytes, storeBytes);
    if (storeBytes <= Math.max(most, this.leastBytes) + growth) return;
    this.leastBytes = storeBytes;
    await this.prune(store, now);
  }

  /** This and the next say whether there may be more to do. */
  private async pruneOld(store: Store, now: number): Promise<boolean> {
    const old = await store.oldestPosts({ before: now - this.config.retentionDays * DAY }, POSTS_AT_ONCE);
    if (old.length > 0) await store.prunePosts(old.map(({ id }) => id));
    return old.length === POSTS_AT_ONCE;
  }

  private async makeRoom(store: Store): Promise<boolean> {
    const most = this.config.maxLogMegabytes * 1e6;
    const { database, log, held, blocked, firstBlockedAt } = await store.logSizes();
    // A flood of held posts must not leave the labels without room, so the longest then lose their text.
    const heldExcess = held - Math.max(most, BYTES_FOR_LABELS);
    const longest = heldExcess > 0 ? freeing(heldExcess, await store.longestHeldPosts(POSTS_AT_ONCE)) : [];
    if (longest.length > 0) await store.dropTexts(longest);

    const room = Math.max(LEAST_SHARE * most, most - held - Math.max(0, database - log - BYTES_FOR_LABELS));
    const excess = log - held - room;
    if (excess <= 0) return longest.length > 0;
    const blockedExcess = Math.min(excess, blocked - LEAST_SHARE * most);
    const first = blockedExcess > 0 ? await store.oldestPosts({ blockedFrom: firstBlockedAt }, POSTS_AT_ONCE) : [];
    const ids =
      first.length > 0 ? freeing(blockedExcess, first) : freeing(excess, await store.oldestPosts({}, POSTS_AT_ONCE));
    await store.prunePosts(ids);
    return ids.length > 0;
  }
}
