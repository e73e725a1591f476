// D1 bills each row that a statement reads or writes. docs/operating.md states these budgets.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { OUTBOX_CRON } from "../../edge/settings/keys.ts";
import { QUEUE_VIEWS } from "../../edge/store/reports.ts";
import { range } from "../../trainer/base/arrays.ts";
import { ADMIN_KEY, AKISMET_KEY } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { fillDatabase, logManyPosts } from "../support/full-database.js";
import { startIsolates } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";

const SIZE = { labels: 20_000, posts: 50_000, rules: 1999 };
const POSTS_A_DAY = 35_000;
const WAVE = 40;
/** What is counted afresh on each read depends on the minute, so the clock starts at a fixed one. */
const START = Date.parse("2030-01-15T12:09:00Z");
const [HOUR, DAY] = [3_600_000, 86_400_000];

const ROWS_READ = {
  "a new isolate": 300,
  "a refresh": 20,
  "POST /v1/score": 10,
  "POST /v1/score/batch": 1000,
  "POST /v1/score/blog": 1000,
  "POST /v1/feedback": 200,
  "GET /v1/labels": 8000,
  "GET /v1/admin/overview": 0,
  "POST /v1/admin/try": 0,
  "GET /v1/decisions/{id}": 20,
  "GET /v1/admin/queue": 4000,
  "a search": 15_000,
  "GET /v1/admin/counts": 1500,
  "GET /v1/admin/posts/{reference}": 50,
  "POST /v1/admin/rescore": 200,
  "GET /v1/admin/actions": 2000,
  "GET /v1/admin/summary": 3000,
  "POST /v1/admin/labels/batch": 30_000,
  "POST /v1/admin/rules/preview": 15_000,
  "GET /v1/admin/moderators": 10,
  "POST /v1/admin/moderators": 10,
  "DELETE /v1/admin/moderators/{id}": 10,
  "the outbox's job": 10,
  "a piece of learning": 2000,
  "POST /v1/admin/labels": 1500,
  "a whole writer": 4000,
  "DELETE /v1/admin/labels/{action}": 4000,
  "GET /v1/admin/comparison": 10_000,
  "GET /v1/admin/rules": 50,
  "POST /v1/admin/rules": 100,
  "DELETE /v1/admin/rules/{id}": 100,
  "POST /v1/admin/erasures": 110_000,
  Akismet: 200,
  "GET /health": 0,
  "GET /openapi.json": 0,
  "the scheduled job": 150_000,
};

let cluster;
let worker;
const costs = {};
const host = createServer((_, response) => response.end());

async function measure(name, call, isolate = worker) {
  await isolate.control();
  const answer = await call();
  const { rowsRead, rowsWritten, queries } = await isolate.control();
  costs[name] = {
    read: Math.max(rowsRead, costs[name]?.read ?? 0),
    written: Math.max(rowsWritten, costs[name]?.written ?? 0),
  };
  expect.soft(rowsRead, name).toBeLessThanOrEqual(ROWS_READ[name]);
  expect.soft(queries, name).toBeLessThanOrEqual(50);
  return answer;
}

/** What an action on many posts leaves to learn is done behind later requests. */
async function finishLearning() {
  while ((await cluster.rows("SELECT 1 FROM stale_subjects LIMIT 1")).length > 0)
    await measure("a piece of learning", () => worker.admin("POST", "try", HAM));
}

beforeAll(async () => {
  await once(host.listen(0, "127.0.0.1"), "listening");
  const config = { auditRate: 0.0001, webhookUrl: `http://127.0.0.1:${host.address().port}` };
  cluster = await startIsolates(range(2).map(() => ({ model: modelJson(), config })));
  [worker] = cluster.isolates;
  for (const isolate of cluster.isolates) await isolate.control({ skew: START - Date.now() });
  await fillDatabase(cluster.db, SIZE, START);
  // What follows a deploy is done once: the index, the tallies, and the lessons' revision.
  await worker.admin("GET", "comparison");
  await worker.runSchedule();
  await cluster.rows("UPDATE live_revision SET reached = NULL");
  await worker.control({ skew: 60_000 });
  await worker.admin("POST", "try", HAM);
});
afterAll(() => Promise.all([cluster.stop(), host.close().closeAllConnections()]));

describe("with 20,000 labels, 50,000 logged posts and 2,000 rules", { shuffle: false }, () => {
  test("every route keeps its budget", async () => {
    const fresh = cluster.isolates[1];
    await measure("a new isolate", () => fresh.score(HAM), fresh);
    await worker.control({ skew: 60_000 });
    await measure("a refresh", () => worker.admin("POST", "try", HAM));
    const posts = range(100).map((i) => ({ content: `${HAM.content} ${i}` }));
    await measure("POST /v1/score/batch", () => worker.post("/v1/score/batch", { posts }));
    await measure("POST /v1/score/blog", () => worker.post("/v1/score/blog", { blog: "b.example", posts }));
    const { decision } = await measure("POST /v1/score", () => worker.score({ ...SPAM, blog: "c.example" }));
    await measure("POST /v1/feedback", () => worker.feedback({ post: { ...HAM, blog: "d.example" }, label: "spam" }));
    await measure("POST /v1/feedback", () => worker.feedback({ decision, label: "ham" }));
    for (const path of ["health", "openapi.json"]) await measure(`GET /${path}`, () => worker.send("GET", `/${path}`));
    for (const after of ["e:", "l:10000", "u:"])
      await measure("GET /v1/labels", () =>
        worker
          .send("GET", `/v1/labels?unlabelledDays=1&after=${after}`, undefined, ADMIN_KEY)
          .then((response) => response.text()),
      );
    await measure("POST /v1/admin/try", () => worker.admin("POST", "try", HAM));

    const pages = {};
    for (const view of QUEUE_VIEWS) {
      pages[view] = (await measure("GET /v1/admin/queue", () => worker.admin("GET", `queue?view=${view}`))).items;
      const next = await measure("GET /v1/admin/queue", () =>
        worker.admin("GET", `queue?view=${view}&after=${pages[view].at(-1).cursor}`),
      );
      expect(new Set([...pages[view], ...next.items].map(({ cursor }) => cursor)).size, view).toBe(50);
    }
    const searches = ["q=nowhere", "text=nowhere", "blog=c.example", "host=no.example", "label=spam", "reason=rule"];
    for (const query of [...searches, "verdict=allow&label=none&text=nowhere"])
      for (const view of ["all", "held"])
        await measure("a search", () => worker.admin("GET", `queue?view=${view}&${query}&limit=100&brief=true`));
    for (const [kind, value] of Object.entries({ phrase: "nowhere", host: "no.example" }))
      await measure("POST /v1/admin/rules/preview", () =>
        worker.admin("POST", "rules/preview", { action: "deny", kind, value }),
      );
    const { items } = await measure("GET /v1/admin/queue", () =>
      worker.admin("GET", "queue?view=held&limit=250&brief=true"),
    );
    const wave = items.slice(-WAVE).map(({ key, decision }) => ({ key, decision, seen: SIZE.labels }));
    const batch = await measure("POST /v1/admin/labels/batch", () =>
      worker.admin("POST", "labels/batch", { label: "spam", fromQueue: true, posts: wave }),
    );
    expect(batch.labelled).toBe(WAVE);
    await finishLearning();
    await measure("GET /v1/decisions/{id}", () =>
      worker.send("GET", `/v1/decisions/${decision}`, undefined, ADMIN_KEY),
    );
    await measure("GET /v1/admin/posts/{reference}", () => worker.admin("GET", `posts/${decision}`));
    await measure("POST /v1/admin/rescore", () =>
      worker.admin("POST", "rescore", { decisions: items.slice(0, 8).map((item) => item.decision) }),
    );
    const { id } = await measure("POST /v1/admin/moderators", () => worker.admin("POST", "moderators", { name: "A" }));
    await measure("DELETE /v1/admin/moderators/{id}", () => worker.admin("DELETE", `moderators/${id}`));
    await measure("the outbox's job", () => worker.runSchedule(OUTBOX_CRON));

    const [first, second] = pages.queue;
    const whole = await measure("a whole writer", () =>
      worker.admin("POST", "labels", { decision: second.decision, label: "spam", wholeWriter: true }),
    );
    expect(whole.labelled).toBe(7);
    await measure("DELETE /v1/admin/labels/{action}", () => worker.admin("DELETE", `labels/${whole.action}`));
    await finishLearning();
    await measure("POST /v1/admin/labels", () =>
      worker.admin("POST", "labels", { decision: first.decision, label: "spam", fromQueue: true }),
    );
    for (const path of ["overview", "comparison", "rules", "counts", "actions", "summary", "moderators"])
      await measure(`GET /v1/admin/${path}`, () => worker.admin("GET", path));
    const rule = await measure("POST /v1/admin/rules", () =>
      worker.admin("POST", "rules", { action: "deny", kind: "host", value: "last.example" }),
    );
    await measure("DELETE /v1/admin/rules/{id}", () => worker.admin("DELETE", `rules/${rule.id}`));
    for (const call of ["verify-key", "comment-check", "submit-spam", "submit-ham"])
      await measure("Akismet", () =>
        worker.send(
          "POST",
          `/1.1/${call}`,
          `api_key=${AKISMET_KEY}&blog=e.example&comment_author=Al&comment_content=Hi`,
        ),
      );
    for (const whose of [{ author: "Al" }, { authorId: "u1" }, { blog: "c.example" }])
      await measure("POST /v1/admin/erasures", () => worker.admin("POST", "erasures", whose));

    const { paths } = await (await worker.send("GET", "/openapi.json")).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(routes.filter((route) => !route.includes("/1.1/") && !costs[route])).toEqual([]);
  });

  test("so does the scheduled job, and a whole day fits the free plan", async () => {
    // A quarter of a day's posts arrive, and as many grow too old.
    const quarter = POSTS_A_DAY / 4;
    const { meta } = await logManyPosts(cluster.db, quarter, START + HOUR, { firstKey: SIZE.posts });
    const [{ id }] = await cluster.rows("SELECT id FROM decisions ORDER BY id LIMIT 1 OFFSET ?", quarter);
    const { skew } = await worker.control();
    await worker.control({ skew: Number.parseInt(id.slice(0, 12), 16) + 30 * DAY - Date.now() - skew - 900 });
    await measure("the scheduled job", () => worker.runSchedule());
    expect((await cluster.rows("SELECT min(id) AS id FROM decisions"))[0].id >= id).toBe(true);

    const labels = POSTS_A_DAY / 30;
    const day = [
      [POSTS_A_DAY, { read: costs["POST /v1/score"].read, written: meta.rows_written / quarter }],
      [4, costs["the scheduled job"]],
      [labels / 2, costs["POST /v1/feedback"]],
      [labels / 2 - 20 * 7 - 3 * WAVE, costs["POST /v1/admin/labels"]],
      [3, costs["POST /v1/admin/labels/batch"]],
      [30, costs["a piece of learning"]],
      [labels / 10, costs["GET /v1/admin/queue"]],
      [labels / 10, costs["GET /v1/admin/counts"]],
      [labels, costs["GET /v1/admin/posts/{reference}"]],
      [labels, costs["POST /v1/admin/rescore"]],
      [50, costs["a search"]],
      [30, costs["GET /v1/admin/summary"]],
      [720, costs["the outbox's job"]],
      // Posts come between a moderator's labels, so each label indexes the newest again.
      [labels / 2, { read: 400, written: 2 }],
      // The count of each post that joins the sample.
      [200, { read: 4, written: 1 }],
      [20, costs["a whole writer"]],
      [10, costs["DELETE /v1/admin/labels/{action}"]],
      [30, costs["GET /v1/admin/comparison"]],
      [5, costs["POST /v1/admin/erasures"]],
      [SIZE.labels / 500, costs["GET /v1/labels"]],
      [3000, { ...costs["a new isolate"], written: 0 }],
      [POSTS_A_DAY, costs["a refresh"]],
    ];
    const total = (kind) => day.reduce((sum, [count, cost]) => sum + count * cost[kind], 0);
    if (process.env.SHOW_COSTS) console.log(costs, meta.rows_written / quarter, total("read"), total("written"));
    expect(total("read")).toBeLessThan(5_000_000);
    expect(total("written")).toBeLessThan(100_000);
  });
});
