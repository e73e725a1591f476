import "../../edge/node/base64.ts";
import { raw } from "sql-template-tag";
import { LessonSums } from "../../edge/moderation/live/sums.ts";
import { createStore } from "../../edge/store/store.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";

/** Fills a database as `count` labels by as many blogs leave it, with a snapshot that `tail` further lessons follow. The options are SQL. */
export async function storeManyLabels(
  driver,
  count,
  tail,
  { at = "i", via = "'direct'", stances = "NULL", model } = {},
) {
  const numbers = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
  const random = seededRandom(1);
  const marks = (length) => range(length).map(() => Math.floor(random() * 2 ** 51));
  const vector = (entries) => Uint8Array.from({ length: 3 * entries }, (_, at) => random() * (at % 3 === 2 ? 40 : 256));
  const tables = VARIANTS.map((variant) => `${model} ${variant}`);
  const lesson = (entries, i) => ({
    marks: marks(4),
    steps: tables.map((table) => ({ table, vector: 0, size: i % 2 ? 3 : -3 })),
    vectors: [vector(entries)],
  });
  await driver.batch(
    [
      `${numbers} INSERT INTO labels (at, action, label, source, via, experiment, weight, stances, post_key, writer, sender, stands, waits, verdict, post)
       SELECT ${at}, 'a' || i, iif(i % 3, 'ham', 'spam'), iif(${via} = 'reported', 'site', 'moderator'), ${via}, 'default', 1, ${stances}, printf('%016x', i), 'blog:' || i, printf('b%015x', i % 5000), 1, ${via} = 'reported', iif(${via} = 'queue', 'review', NULL),
         json_object('content', 'Post number ' || i || ' is about the garden.') FROM n`,
      `${numbers} INSERT INTO lessons (subject, label_seq, has_steps, body)
       SELECT printf('%016x', i), i, 0, iif(i <= ${count - tail}, '{"marks":[],"steps":[],"vectors":[]}', NULL) FROM n`,
      `INSERT INTO sqlite_sequence VALUES ('lesson_changes', ${count})`,
    ].map(raw),
  );
  const sums = new LessonSums();
  // A mark for each post and each writer, and two more for the one label in ten that keeps a step.
  const all = { ...lesson(40_000, 0), marks: marks(2.2 * count).sort((a, b) => a - b) };
  sums.add(all);
  const store = createStore(driver);
  await store.saveSnapshot({ through: count, bytes: sums.toBytes() });
  await store.addLessons(
    range(tail).map((i) => [count - i, lesson(300, i)]),
    count,
  );
  await driver.batch([
    raw(`INSERT OR REPLACE INTO state (name, number, text) VALUES ('relearning', ${count}, '${tables.toSorted()}')`),
  ]);
}
