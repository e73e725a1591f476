// A host of any size, made of copies of one that really scored and labelled the corpus's posts.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { raw } from "sql-template-tag";
import { migrate } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { idAt } from "../../edge/store/decision-id.ts";
import { countByArms, countHourly } from "../../edge/store/sql/parts/counts.ts";
import { setState } from "../../edge/store/sql/parts/state.ts";
import { DAY } from "../../shared/base/time.ts";
import { tablesOf } from "../../trainer/server/backup-file.ts";
import { serveIn } from "../support/serve.js";

/** Of one copy. */
export const HOST = { posts: 10_000, labels: 1000, writers: 1000 };
const DAYS = 20;
const DATABASE = ".splogsieve/splogsieve.sqlite";

export const blogOf = (i) => `b${i % HOST.writers}.example`;

function hostFolder({ modelPath }, cwd) {
  mkdirSync(join(cwd, ".splogsieve"), { recursive: true });
  copyFileSync(modelPath, join(cwd, "model.json"));
  writeFileSync(join(cwd, "splogsieve.json"), JSON.stringify({ maxLogMegabytes: 10_000 }));
  return cwd;
}

/** Each blog's posts are of one class, and one post in ten is labelled. */
async function seedHost(bench) {
  const cwd = hostFolder(bench, join(bench.scratch, "seed"));
  const served = await serveIn(cwd, []);
  const classes = ["spam", "ham", "ham", "ham"].map((label) => bench.test.filter((row) => row.label === label));
  for (let start = 0; start < HOST.posts; start += 100) {
    const rows = Array.from({ length: 100 }, (_, n) => start + n).map((i) => {
      const { label, title, content } = classes[i % 4][Math.floor((i * classes[i % 4].length) / HOST.posts)];
      return { label, post: { id: i, type: "blog-post", blog: blogOf(i), title, content } };
    });
    const { results } = await (await served.post("/v1/score/batch", { posts: rows.map(({ post }) => post) })).json();
    for (const [n, { label }] of rows.entries())
      if ((n + start / 100) % 11 === 0 || n === 99)
        await served.admin("POST", "labels", { decision: results[n].decision, label, fromQueue: true });
  }
  await served.stop();
  return join(cwd, DATABASE);
}

/** The first copy keeps its hashes, so that its blogs can be found by name. */
const another = (hash, digits = 16) =>
  `iif(copy = 0, ${hash}, substr(${hash}, 1, length(${hash}) - ${digits}) || printf('%04x', copy) || substr(${hash}, -${digits - 4}))`;

/** The folder of a host with `copies` times the posts, labels and writers, over the last twenty days. */
export async function growHost(bench, copies) {
  const cwd = join(bench.hostsFolder ?? bench.scratch, `host-${copies}`);
  if (existsSync(cwd)) return cwd;
  bench.seed ??= await seedHost(bench);
  hostFolder(bench, cwd);
  const driver = new SqliteDriver(join(cwd, DATABASE));
  await migrate(driver);
  const columns = Object.fromEntries(tablesOf(driver).map(({ name, columns }) => [name, columns]));
  const now = Date.now();
  const time = `CAST(${now - DAYS * DAY} + (place * ${copies} + copy) * ${(DAYS * DAY) / (HOST.posts * copies + copies)} AS INTEGER)`;
  const id = `printf('%012x%020x', ${time}, copy)`;
  const own = {
    ...{ post_key: another("post_key"), writer: another("writer"), sender: another("sender") },
    post: "iif(copy = 0, post, json_set(post, '$.blog', copy || (post ->> 'blog'), '$.content', (post ->> 'content') || ' ' || copy))",
  };
  const fill = (table, from, values) =>
    driver.exec(`INSERT OR IGNORE INTO ${table} (${columns[table]}) SELECT ${columns[table].map((name) => values[name] ?? own[name] ?? `one.${name}`)}
      FROM seed.${table} AS one ${from} CROSS JOIN copies`);
  driver.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; ATTACH '${bench.seed}' AS seed;
    CREATE TEMP TABLE copies AS WITH RECURSIVE n(copy) AS (SELECT 0 UNION ALL SELECT copy + 1 FROM n WHERE copy + 1 < ${copies}) SELECT * FROM n;
    CREATE TEMP TABLE places (was TEXT PRIMARY KEY, place INTEGER);
    INSERT INTO places SELECT id, row_number() OVER (ORDER BY id) FROM seed.decisions`);
  fill("decisions", "CROSS JOIN places ON was = id", { id });
  fill("labels", "CROSS JOIN places ON was = decision", {
    seq: "NULL",
    action: "action || copy",
    at: time,
    decision: id,
  });
  fill("writers", "", {});
  // What the labels taught is that of one copy.
  driver.exec(`INSERT OR IGNORE INTO lessons (subject, label_seq, body) SELECT post_key, seq, '{"marks":[],"steps":[],"vectors":[]}' FROM labels WHERE stands;
    INSERT INTO live_sums SELECT * FROM seed.live_sums WHERE name = 'served'; INSERT INTO lesson_changes SELECT * FROM seed.lesson_changes;
    INSERT OR REPLACE INTO state SELECT name, (SELECT max(id) FROM main.lessons), text FROM seed.state WHERE name = 'relearning'`);
  const all = raw("1");
  await driver.batch([
    countHourly(all, { scored: 1, logged: 1 }),
    countByArms(all),
    setState("arms counted", undefined, idAt(now)),
  ]);
  driver.exec("DETACH seed");
  driver.close();
  return cwd;
}
