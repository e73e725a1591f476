import { outOf } from "../base/format.ts";
import { MUCH_HELD } from "../report/advice.ts";
import type { Table } from "../report/table.ts";
import type { Replayed } from "./replay.ts";

const RETRAIN = "A model trained on these posts would hold less: try --train-on 0.3, and retrain nightly in use.";
const DAY_LENGTH = "2026-01-31".length;

export function replayTables({ total, periods }: Replayed): Table[] {
  const last = periods[periods.length - 1];
  return [
    {
      title: `${total.posts} posts in time order: ${total.spam} spam, ${total.ham} ham and ${total.posts - total.spam - total.ham} unlabelled`,
      head: ["", "posts"],
      rows: [
        ["ham blocked", outOf(total.blocked, total.ham)],
        ["spam published", outOf(total.published, total.spam)],
        ["spam that Akismet clients would publish", outOf(total.akismetPublished, total.spam)],
        ["held for a moderator", outOf(total.held, total.posts)],
        ["labels that the moderator gave", outOf(total.labels, total.posts)],
        ["errors at probability 0.5", outOf(total.errors, total.spam + total.ham)],
      ],
      note: last.held > MUCH_HELD * last.posts ? `Much is still held at the end. ${RETRAIN}` : undefined,
    },
    {
      title: "Over time",
      head: ["from", "posts", "ham blocked", "spam published", "held"],
      rows: periods.map((period, i) => [
        period.from?.slice(0, DAY_LENGTH) ?? `post ${i * periods[0].posts + 1}`,
        period.posts,
        outOf(period.blocked, period.ham),
        outOf(period.published, period.spam),
        outOf(period.held, period.posts),
      ]),
    },
  ];
}
