import { storeManyLabels } from "./many-labels.js";

const numbers = (count) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
const HASH = (prefix, number) => `printf('${prefix}%015x', ${number})`;

/**
 * Logs `count` posts, a second apart from `start` on, by 5,000 blogs. One in 30 is held, one in 175 is in the
 * sample, and one in 1,000 is blocked.
 * Post i has the same key as label i of `storeManyLabels`.
 */
export function logManyPosts(db, count, start, { length = 100, firstKey = 0 } = {}) {
  const stance = "iif(i % 1000 = 1, 'spam', iif(i % 30, 'allow', 'lean-ham'))";
  return db
    .prepare(
      `${numbers(count)} INSERT INTO decisions (id, bytes, post_key, writer, subjects, experiment, arm, verdict, picked, weight, stances, scores, post)
       SELECT printf('%012x%020x', ${start} + 1000 * i, i), 0, printf('%016x', ${firstKey} + i), 'blog:' || ${HASH("a", "i % 5000")},
         ${HASH("b", "i % 5000")}, 'default', 'psvm', iif(i % 30, ${stance}, 'review'),
         iif(i % 30, iif(i % 175, NULL, 'audit'), 'held'), iif(i % 30, iif(i % 175, NULL, 175), 1),
         json_object('psvm', ${stance}, 'plr', ${stance}), '{}', json_object('content', printf('%d %.*c', i, ${length}, 'x')) FROM n`,
    )
    .run();
}

/** A host's database after some months. Half of its labels came from the queue, and a tenth of those are disputed. */
export async function fillDatabase(db, { labels, posts, rules }, now) {
  await storeManyLabels(db, labels, 60, {
    via: "iif(i % 2, iif(i % 10 = 1, 'reported', 'direct'), 'queue')",
    stances: "json_object('psvm', 'lean-ham', 'plr', iif(i % 20, 'lean-ham', 'lean-spam'))",
  });
  await logManyPosts(db, posts, now - 1000 * (posts + 60));
  await db
    .prepare(
      `${numbers(rules)} INSERT INTO rules (action, kind, value) SELECT 'deny', 'host', 'h' || i || '.example' FROM n`,
    )
    .run();
}
