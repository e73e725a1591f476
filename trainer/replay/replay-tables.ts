import type { Label } from "../../shared/post/post.ts";
import { outOf } from "../base/format.ts";
import { MUCH_HELD } from "../report/advice.ts";
import type { Table } from "../report/table.ts";
import type { Replayed } from "./replay.ts";

const RETRAIN = "A model trained on these posts would hold less: try --train-on 0.3.";
/** Of each class. With fewer, the oldest 30% are too few to train on. */
const ENOUGH_TO_TRAIN = 100;

const of = (count: number, total: number): string => `${count} of ${total}`;

/** The summary, the periods, and then up to `listed` mistakes of each kind. */
export function replayTables(
  { total, periods, mistakes, retrainings }: Replayed,
  isDated: boolean,
  listed = Infinity,
): Table[] {
  const last = periods[periods.length - 1];
  const canTrain = Math.min(total.spam, total.ham) >= ENOUGH_TO_TRAIN;
  const mistakesOn = (label: Label, title: string, count: number): Table[] => {
    const rows = mistakes.filter((mistake) => mistake.label === label).slice(0, listed);
    if (rows.length === 0) return [];
    return [
      {
        title: rows.length < count ? `${title}: the first ${of(rows.length, count)}` : title,
        head: ["post", "id", "probability"],
        rows: rows.map(({ text, id = "", probability }) => [text, id, probability.toFixed(3)]),
      },
    ];
  };
  return [
    {
      title: `${total.posts} posts in ${isDated ? "time" : "the files'"} order: ${total.spam} spam, ${total.ham} ham and ${total.posts - total.spam - total.ham} unlabelled`,
      head: ["", "posts"],
      rows: [
        ["ham blocked", outOf(total.blocked, total.ham)],
        ["spam published", outOf(total.published, total.spam)],
        ["spam that Akismet clients would publish", outOf(total.akismetPublished, total.spam)],
        ["held for a moderator", outOf(total.held, total.posts)],
        ["labels that the moderator gave", outOf(total.labels, total.posts)],
        ["errors at probability 0.5", outOf(total.errors, total.spam + total.ham)],
      ],
      note: canTrain && last.held > MUCH_HELD * last.posts ? `Much is still held at the end. ${RETRAIN}` : undefined,
    },
    {
      title: "Over time",
      head: ["from", "posts", "ham blocked", "spam published", "held"],
      rows: periods.map((period, i) => [
        period.from ?? `post ${i * periods[0].posts + 1}`,
        period.posts,
        of(period.blocked, period.ham),
        of(period.published, period.spam),
        outOf(period.held, period.posts),
      ]),
    },
    ...(retrainings.length > 0
      ? [
          {
            title: "Retraining",
            head: ["outcome", "after posts"],
            rows: retrainings.map(({ after, text }) => [text.split(/ On \d|, since/)[0], after]),
          },
        ]
      : []),
    ...mistakesOn("ham", "Ham that was blocked", total.blocked),
    ...mistakesOn("spam", "Spam that was published", total.published),
  ];
}
