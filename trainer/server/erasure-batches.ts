import { MAX_ERASURES } from "../../edge/http/schemas/limits.ts";
import type { Erasure } from "../../shared/post/erasure.ts";

/** Of an erasure's posts, in one entry and in one call. That keeps a call well within 2 MB. */
const MAX_POSTS = 20_000;

/** Lists that each fit one call. An erasure of very many posts comes in several. */
export function inBatches(erasures: Erasure[]): Erasure[][] {
  const batches: Erasure[][] = [];
  let room = 0;
  for (const { posts = [], ...erasure } of erasures) {
    for (let from = 0; from === 0 || from < posts.length; from += MAX_POSTS) {
      const part = posts.slice(from, from + MAX_POSTS);
      if (batches.length === 0 || part.length > room || batches[batches.length - 1].length === MAX_ERASURES) {
        batches.push([]);
        room = MAX_POSTS;
      }
      batches[batches.length - 1].push({ ...erasure, posts: part });
      room -= part.length;
    }
  }
  return batches;
}
