import sql, { raw } from "sql-template-tag";
import { ARMS_COUNTED, countByArms, countHourly } from "../../edge/store/sql/parts/counts.ts";
import { WAITS_IN } from "../../edge/store/sql/parts/label-state.ts";
import { createStore } from "../../edge/store/store.ts";
import { gramFilterOf } from "../../shared/text/grams.ts";
import { storeManyLabels } from "./many-labels.js";
import { viewsOf } from "./views.js";

const numbers = (count) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
const HASH = (prefix, number) => `printf('${prefix}%015x', ${number})`;

/**
 * Logs `count` posts, `gap` milliseconds apart from `start` on, by 5,000 blogs. One in 30 is held, one in 175 is in the
 * sample, and one in 1,000 is blocked. Post i has the same key as label i of `storeManyLabels`.
 */
export function logManyPosts(driver, count, start, { length = 100, firstKey = 0, gap = 1000 } = {}) {
  const stance = "iif(i % 1000 = 1, 'spam', iif(i % 30, 'allow', 'lean-ham'))";
  // That of their letters. Their numbers cannot be searched for.
  const grams = gramFilterOf([viewsOf({ content: "x".repeat(length) })[0].text]);
  const added = raw("arm = 'new'");
  return driver.batch([
    raw(`${numbers(count)} INSERT INTO decisions (id, post_key, writer, sender, experiment, arm, verdict, picked, weight, lineup, stances, scores, grams, post, waits_in)
      SELECT *, ${WAITS_IN.sql} FROM (SELECT printf('%012x%020x', ${start} + ${gap} * i, i), printf('%016x', ${firstKey} + i) AS post_key,
        'blog:' || ${HASH("a", "i % 5000")}, ${HASH("b", "i % 5000")}, 'default', 'new', iif(i % 30, ${stance}, 'review'),
        iif(i % 30, iif(i % 175, NULL, 'audit'), 'held') AS picked, iif(i % 30, iif(i % 175, NULL, 175), 1), '{}',
        json_object('psvm', ${stance}, 'plr', ${stance}), '{}', '${grams}', json_object('content', printf('%d %.*c', i, ${length}, 'x')) FROM n) AS copy`),
    countHourly(added, { scored: 1, logged: 1 }),
    countByArms(sql`${added} AND id <= ${ARMS_COUNTED}`),
    raw("UPDATE decisions SET arm = 'old' WHERE arm = 'new'"),
  ]);
}

/** Stores the rules, through the store for the last, so that they are all in force. */
export async function storeRules(driver, rules) {
  await driver.query({
    sql: "INSERT INTO rules (action, kind, value, details) SELECT value ->> 'action', value ->> 'kind', value ->> 'value', '{}' FROM json_each(?)",
    values: [JSON.stringify(rules.slice(0, -1))],
  });
  await createStore(driver).addRule(rules.at(-1), rules.length + 1);
}

/** Records of twenty posts each, of which one in ten is a suspect. The first 5,000 are those of `logManyPosts`. */
export function storeManyRecords(driver, count, now) {
  const post = (n) => `json_array(${now} - ${n}, printf('%08x%08x', i, ${n}), 'allow', -5, '', '')`;
  const recent = `json_array(${Array.from({ length: 20 }, (_, n) => post(n))})`;
  return driver.query(
    raw(`${numbers(count)} INSERT INTO writers (writer, sender, since, last, last_allowed, recent, suspicion, is_suspect)
      SELECT 'blog:' || ${HASH("a", "i - 1")}, ${HASH("b", "i - 1")}, 0, ${now}, 0, ${recent}, iif(i % 10, -5, i), i % 10 = 0 FROM n`),
  );
}

/** A host's database after some months. Half of its labels came from the queue, and a tenth of those are disputed. */
export async function fillDatabase(driver, { labels, posts, writers = 1, rules, postsADay, model }, now) {
  const gap = 86_400_000 / postsADay;
  await storeManyLabels(driver, labels, 60, {
    model,
    at: `${now} - ${30 * gap} * (${labels} - i)`,
    via: "iif(i % 2, iif(i % 10 = 1, 'reported', 'direct'), 'queue')",
    stances: "json_object('psvm', 'lean-ham', 'plr', iif(i % 20, 'lean-ham', 'lean-spam'))",
  });
  await logManyPosts(driver, posts, now - gap * (posts + 1), { gap });
  await storeManyRecords(driver, writers, now);
  await storeRules(
    driver,
    Array.from({ length: rules }, (_, i) => ({ action: "deny", kind: "host", value: `h${i}.example` })),
  );
}
