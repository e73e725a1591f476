import type { Row } from "../../shared/post/row.ts";
import { writerOf } from "../../shared/post/writer.ts";
import type { Random } from "../base/random.ts";
import { shuffle } from "../base/random.ts";

const ALWAYS_KEPT = 50;
/** Of the other writers' rows with the same label, so that one writer has at most a fifth of a class. */
const MAX_RATIO = 0.25;
/** With fewer rows by others, the class has nothing else to learn from. */
const MIN_OTHERS = 10;

/** Keeps a random sample of a prolific writer's rows, so that a flood cannot dominate the words, the topics or the thresholds. */
export function capWriters<T extends Row>(rows: T[], random: Random): T[] {
  const totals = new Map<string | undefined, number>();
  const byWriter = new Map<string, Row[]>();
  for (const row of rows) {
    totals.set(row.label, (totals.get(row.label) ?? 0) + 1);
    const writer = writerOf(row)?.key;
    if (!writer) continue;
    const key = `${row.label} ${writer}`;
    if (!byWriter.has(key)) byWriter.set(key, []);
    byWriter.get(key)?.push(row);
  }
  const dropped = new Set(
    [...byWriter.values()].flatMap((own) => {
      const others = (totals.get(own[0].label) as number) - own.length;
      const limit = Math.max(ALWAYS_KEPT, Math.floor(MAX_RATIO * others));
      return own.length > limit && others >= MIN_OTHERS ? shuffle(own, random).slice(limit) : [];
    }),
  );
  return rows.filter((row) => !dropped.has(row));
}
