import { trainingLabel } from "../../shared/post/history.ts";
import type { Row } from "../../shared/post/row.ts";
import { subjectKey } from "../../shared/post/subjects.ts";
import { historyOfRow, joinHistories } from "./history.ts";
import { rowKeys } from "./row-keys.ts";

export function accountsOf({ authorId, accounts = [] }: Row): string[] {
  return authorId ? [subjectKey("authorId", authorId), ...accounts] : accounts;
}

/** One row for two copies of a post. The first keeps its fields, and only a missing blog or signals are filled in. */
function joinRows(earlier: Row, later: Row, now: string): Row {
  const history = joinHistories(historyOfRow(earlier), historyOfRow(later), now);
  const standing = trainingLabel(history);
  const accounts = [...new Set([...accountsOf(earlier), ...accountsOf(later)])].slice(earlier.authorId ? 1 : 0);
  return {
    ...earlier,
    blog: earlier.blog ?? later.blog,
    signals: earlier.signals ?? later.signals,
    label: standing?.label,
    category: (later.label === standing?.label && later.category) || earlier.category,
    source: standing?.source === "moderator" || standing?.source === "site" ? standing.source : undefined,
    history: history.length > 0 ? history : undefined,
    accounts: accounts.length > 0 ? accounts : undefined,
  };
}

/** One row for each post, in the order first seen; and for each given row, the place of its post. */
export function mergePosts(rows: Row[]): { posts: Row[]; places: number[] } {
  const now = new Date().toISOString();
  const posts: Row[] = [];
  const placeOf = new Map<string, number>();
  const places = rowKeys(rows).map((key, i) => {
    const place = placeOf.get(key) ?? posts.length;
    placeOf.set(key, place);
    posts[place] = posts[place] ? joinRows(posts[place], rows[i], now) : rows[i];
    return place;
  });
  return { posts, places };
}

export const mergeRows = (rows: Row[]): Row[] => mergePosts(rows).posts;
