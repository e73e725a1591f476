import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { postKey } from "../../shared/post/same-post.ts";
import { seededRandom, shuffle } from "../base/random.ts";

/** The `source` of the starter's own rows. */
export const STARTER_SOURCE = "starter";
export const isOwnHam = ({ label, source }: Row): boolean => label === "ham" && source !== STARTER_SOURCE;

/** The host's ham may be at most this many times the starter's. */
const MAX_HAM_RATIO = 0.25;

/**
 * The starter's posts, and a host's own. Beside only invented spam, all of a host's ham would teach that whatever is
 * real is ham, so past a share it goes unlabelled.
 */
export function withStarterPosts(own: Row[], starter: Row[], seed: number): Row[] {
  const known = new Set(starter.map((row) => postKey(row)));
  const fresh = shuffle(
    own.filter((row) => !known.has(postKey(row))),
    seededRandom(seed),
  );
  const count = (rows: Row[], label: Label): number => rows.filter((row) => row.label === label).length;
  let room = MAX_HAM_RATIO * count(starter, "ham") + count(fresh, "spam");
  return [
    ...starter.map((row) => ({ ...row, source: STARTER_SOURCE })),
    ...fresh.map((row) => (row.label === "ham" && room-- <= 0 ? { ...row, label: undefined } : row)),
  ];
}
