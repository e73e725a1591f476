import { DAY, HOUR } from "../../../shared/base/time.ts";
import type { QueuePage } from "../../http/schemas/posts.ts";
import type { Query } from "../state/api.ts";
import { api, withQuery } from "../state/api.ts";
import { afterSaves, changes } from "../state/saving.ts";
import type { ListedPost } from "../state/tab-labels.ts";
import type { PageOfRows } from "../state/use-pages.ts";
import { enoughRows } from "../state/use-pages.ts";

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

/** Each has the greatest and the least age of its posts. */
export const SPANS: Record<string, { name: string; since?: number; until?: number }> = {
  hour: { name: "in the last hour", since: HOUR },
  day: { name: "in the last day", since: DAY },
  week: { name: "in the last week", since: 7 * DAY },
  "before-day": { name: "over a day ago", until: DAY },
  "before-week": { name: "over a week ago", until: 7 * DAY },
};

const FEW = 10;

export function loadPosts({ came = "", ...query }: Query, first: string | undefined): Promise<PageOfRows<ListedPost>> {
  const [since, until] = [SPANS[came]?.since, SPANS[came]?.until].map((age) =>
    age ? new Date(Date.now() - age).toISOString() : undefined,
  );
  const limit = LISTS[query.view as ListName].waits ? "250" : "100";
  const load = async (after?: string): Promise<PageOfRows<ListedPost>> => {
    await afterSaves();
    const asOf = changes.value;
    const { items, ...rest } = await api<QueuePage>(
      "GET",
      withQuery("queue", { ...query, since, until, after, brief: "true", limit }),
    );
    return { rows: items.map((item) => ({ ...item, asOf })), ...rest };
  };
  return enoughRows(load, first, FEW);
}
