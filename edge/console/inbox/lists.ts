import type { QueuePage } from "../../http/schemas/posts.ts";
import type { Query } from "../state/api.ts";
import { api, withQuery } from "../state/api.ts";
import { afterSaves } from "../state/labelling.ts";
import type { PageOfRows } from "../state/use-pages.ts";

export const LISTS = {
  held: { name: "Held", waits: true, about: "These wait for you, the oldest first." },
  proposed: {
    name: "To confirm",
    waits: true,
    about: "A site pressed “Spam” or “Not spam” on these. Others' posts learn from that once you agree.",
  },
  sample: {
    name: "Sample",
    waits: true,
    about: "Nobody waits for these. They are picked at random, and your labels on them measure the filter.",
  },
  spam: { name: "Blocked", waits: false, about: "The newest first." },
  allow: { name: "Allowed", waits: false, about: "The newest first." },
  all: { name: "All", waits: false, about: "Every logged post, the newest first." },
};
export type ListName = keyof typeof LISTS;

/** A wave is grouped among the posts that are loaded, so a waiting list is loaded well past the screen. */
const WAITING_PAGES = 4;
/** A search reads a stretch of the log at a time, and goes on by itself this far while it has found little. */
const SEARCH_PAGES = 3;
const FEW = 10;

export async function loadPosts(
  query: Query,
  after: string | undefined,
): Promise<PageOfRows<QueuePage["items"][number]>> {
  await afterSaves();
  const { waits } = LISTS[query.view as ListName];
  const found = new Map<string, QueuePage["items"][number]>();
  let next = after;
  for (
    let page = 0;
    page === 0 || (next && (waits ? page < WAITING_PAGES : page < SEARCH_PAGES && found.size < FEW));
    page++
  ) {
    const answer: QueuePage = await api(
      "GET",
      withQuery("queue", { ...query, after: next, brief: "true", limit: waits ? "250" : "100" }),
    );
    for (const item of answer.items) found.set(item.cursor, item);
    next = answer.next;
  }
  return { rows: [...found.values()], next };
}
