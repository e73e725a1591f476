// D1 bills each row that a statement reads or writes. docs/operating.md states these budgets.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { QUEUE_VIEWS } from "../../edge/store/reports.ts";
import { range } from "../../trainer/base/arrays.ts";
import { ADMIN_KEY, AKISMET_KEY } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { isLearning } from "../support/database.js";
import { fillDatabase, logManyPosts } from "../support/full-database.js";
import { startIsolates } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";

const POSTS_A_DAY = 10_000;
/** The default limit of the log holds about this many posts. */
const SIZE = { labels: 20_000, posts: 60_000, writers: 30_000, rules: 1999, postsADay: POSTS_A_DAY };
const WAVE = 40;
/** Counts are kept by the hour, so the clock starts at a fixed one. */
const START = Date.parse("2030-01-15T12:09:00Z");
const [HOUR, DAY] = [3_600_000, 86_400_000];

const ROWS_READ = {
  "a new isolate": 400,
  "a refresh": 20,
  "POST /v1/score": 20,
  "POST /v1/score/batch": 1500,
  "POST /v1/score/blog": 1500,
  "POST /v1/feedback": 200,
  "GET /v1/labels": 8000,
  "GET /v1/admin/overview": 0,
  "POST /v1/admin/try": 0,
  "GET /v1/decisions/{id}": 20,
  "GET /v1/admin/queue": 5000,
  "a search": 80_000,
  "the Blocked list, where few are": 30_000,
  "GET /v1/admin/counts": 5000,
  "GET /v1/admin/posts/{reference}": 50,
  "POST /v1/admin/rescore": 200,
  "GET /v1/admin/actions": 2000,
  "GET /v1/admin/summary": 30_000,
  "POST /v1/admin/labels/batch": 10_000,
  "POST /v1/admin/rules/preview": 80_000,
  "GET /v1/admin/moderators": 10,
  "POST /v1/admin/moderators": 10,
  "DELETE /v1/admin/moderators/{id}": 10,
  "GET /v1/admin/models": 50,
  "POST /v1/admin/retrainings": 10,
  "an idle tick": 25,
  "a piece of learning": 2000,
  "POST /v1/admin/labels": 300,
  "a whole writer": 1500,
  "one label in the console": 5000,
  "DELETE /v1/admin/labels/{action}": 1500,
  "POST /v1/admin/labels/{action}/redo": 2000,
  "the waiting lists' counts": 4000,
  "GET /v1/admin/comparison": 45_000,
  "GET /v1/admin/rules": 2100,
  "POST /v1/admin/rules": 4100,
  "DELETE /v1/admin/rules/{id}": 2100,
  "POST /v1/admin/erasures": 200_000,
  "POST /v1/admin/erasures/preview": 170_000,
  "POST /v1/admin/erasures/import": 400_000,
  "a held post": 20,
  "a known writer's post": 20,
  "GET /v1/standing": 50,
  "POST /v1/report": 50,
  "GET /v1/admin/writers": 600,
  "writers that are no suspects, or a filter that few pass": 65_000,
  "GET /v1/admin/rings": 35_000,
  "a day's first pruning": 45_000,
  Akismet: 250,
  "GET /health": 0,
  "GET /openapi.json": 0,
  "an hour's pruning": 12_000,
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

/** Labels are learnt in their order behind later requests. */
async function finishLearning() {
  while (await isLearning(cluster)) await measure("a piece of learning", () => worker.admin("POST", "try", HAM));
}

beforeAll(async () => {
  await once(host.listen(0, "127.0.0.1"), "listening");
  const config = { auditRate: 0.0001, webhookUrl: `http://127.0.0.1:${host.address().port}` };
  cluster = await startIsolates(range(2).map(() => ({ model: modelJson(), config })));
  [worker] = cluster.isolates;
  for (const isolate of cluster.isolates) await isolate.control({ now: START });
  await fillDatabase(cluster.driver, { ...SIZE, model: modelJson().id }, START);
  for (const _ of range(2)) await worker.tick();
  await worker.control({ skew: 60_000 });
  await worker.admin("POST", "try", HAM);
});
afterAll(() => Promise.all([cluster.stop(), host.close().closeAllConnections()]));

describe("with 20,000 labels, 60,000 logged posts, 30,000 writers and 2,000 rules", { shuffle: false }, () => {
  test("every route keeps its budget", async () => {
    const fresh = cluster.isolates[1];
    await measure("a new isolate", () => fresh.score(HAM), fresh);
    await worker.control({ skew: 60_000 });
    await measure("a refresh", () => worker.admin("POST", "try", HAM));
    const posts = range(100).map((i) => ({ content: `${HAM.content} ${i}` }));
    await measure("POST /v1/score/batch", () => worker.post("/v1/score/batch", { posts }));
    await measure("POST /v1/score/blog", () => worker.post("/v1/score/blog", { blog: "b.example", posts }));
    const { decision } = await measure("POST /v1/score", () => worker.score({ ...SPAM, blog: "c.example" }));
    const held = {
      type: "comment",
      blog: "c.example",
      author: "Bo",
      authorId: "u2",
      id: 1,
      content: "бонус 5000 http://win.example",
    };
    expect((await measure("a held post", () => worker.score(held))).verdict).toBe("review");
    expect(costs["a held post"].written).toBeLessThanOrEqual(8);
    await worker.score({ ...HAM, blog: "known.example" });
    await measure("a known writer's post", () =>
      worker.score({ content: `${HAM.content} Again.`, blog: "known.example" }),
    );
    await measure("GET /v1/standing", () =>
      worker.send("GET", "/v1/standing?blog=known.example", undefined, ADMIN_KEY),
    );
    await measure("POST /v1/report", () => worker.post("/v1/report", { decision }));
    await worker.post("/v1/score/batch", { posts: range(WAVE).map((i) => ({ ...SPAM, blog: `ring${i}.example` })) });
    expect((await measure("GET /v1/admin/rings", () => worker.admin("GET", "rings"))).rings).toHaveLength(1);
    await measure("GET /v1/admin/writers", () => worker.admin("GET", "writers"));
    for (const query of ["after=others 1 a", "allowed=true"])
      await measure("writers that are no suspects, or a filter that few pass", () =>
        worker.admin("GET", `writers?${query}`),
      );
    await measure("POST /v1/feedback", () => worker.feedback({ post: { ...HAM, blog: "d.example" }, label: "spam" }));
    await measure("POST /v1/feedback", () => worker.feedback({ decision, label: "ham" }));
    for (const path of ["health", "openapi.json"]) await measure(`GET /${path}`, () => worker.send("GET", `/${path}`));
    for (const after of ["e:", "l:10000", "u:"])
      await measure("GET /v1/labels", () =>
        worker
          .send("GET", `/v1/labels?unlabelledDays=1&after=${after}`, undefined, ADMIN_KEY)
          .then((response) => response.text()),
      );
    await finishLearning();
    await measure("POST /v1/admin/try", () => worker.admin("POST", "try", HAM));

    const pages = {};
    for (const view of QUEUE_VIEWS) {
      const name = view === "spam" ? "the Blocked list, where few are" : "GET /v1/admin/queue";
      pages[view] = (await measure(name, () => worker.admin("GET", `queue?view=${view}`))).items;
      const next = await measure(name, () =>
        worker.admin("GET", `queue?view=${view}&after=${pages[view].at(-1).cursor}`),
      );
      expect(new Set([...pages[view], ...next.items].map(({ cursor }) => cursor)).size, view).toBe(50);
    }
    const searches = [
      "q=nowhere",
      "text=nowhere",
      "blog=c.example",
      "host=no.example",
      "label=spam",
      "reason=rule",
      `like=${"0".repeat(32)}`,
      "until=2000-01-01",
    ];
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
    await measure("POST /v1/admin/retrainings", () =>
      worker.admin("POST", "retrainings", { replaced: false, text: "It stays." }),
    );
    await measure("an idle tick", () => worker.tick());

    const [first, second] = pages.queue;
    const whole = await measure("a whole writer", () =>
      worker.admin("POST", "labels", { decision: second.decision, label: "spam", wholeWriter: true }),
    );
    expect(whole.labelled).toBe(9);
    await measure("DELETE /v1/admin/labels/{action}", () => worker.admin("DELETE", `labels/${whole.action}`));
    await finishLearning();
    await measure("POST /v1/admin/labels", () =>
      worker.admin("POST", "labels", { decision: first.decision, label: "spam", fromQueue: true }),
    );
    await measure("one label in the console", () =>
      worker.admin("POST", "labels/batch", {
        label: "ham",
        fromQueue: true,
        posts: [{ ...items[9], seen: SIZE.labels }],
      }),
    );
    for (const path of ["overview", "comparison", "rules", "counts", "actions", "summary", "moderators", "models"])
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
      for (const path of ["erasures/preview", "erasures"])
        await measure(`POST /v1/admin/${path}`, () => worker.admin("POST", path, whose));
    const erasures = (await worker.exported()).filter(({ erased }) => erased);
    await measure("POST /v1/admin/erasures/import", () => worker.admin("POST", "erasures/import", { erasures }));

    await measure("the waiting lists' counts", () => worker.admin("GET", "counts?waiting=true"));
    await measure("POST /v1/admin/labels/{action}/redo", () => worker.admin("POST", `labels/${whole.action}/redo`));

    const { paths } = await (await worker.send("GET", "/openapi.json")).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(routes.filter((route) => !route.includes("/1.1/") && !costs[route])).toEqual([]);
  });

  test("so does the scheduled job, and a whole day fits the free plan", async () => {
    // An hour's posts arrive, and as many grow too old.
    const hourly = Math.ceil(POSTS_A_DAY / 24);
    await logManyPosts(cluster.driver, hourly, START + HOUR, { firstKey: SIZE.posts });
    const [{ id }] = await cluster.rows("SELECT id FROM decisions ORDER BY id LIMIT 1 OFFSET ?", hourly);
    await worker.control({ now: Number.parseInt(id.slice(0, 12), 16) + 30 * DAY });
    await measure("a day's first pruning", () => worker.tick());
    await worker.control({ skew: HOUR });
    await measure("an hour's pruning", () => worker.tick());
    expect((await cluster.rows("SELECT min(id) AS id FROM decisions"))[0].id >= id).toBe(true);

    const labels = POSTS_A_DAY / 30;
    const day = [
      // Every post has a blog. One in five is a suspect's, and one in three is a writer's only post, whose record is pruned.
      [POSTS_A_DAY / 5, costs["POST /v1/score"]],
      [(4 * POSTS_A_DAY) / 5 - labels - 200, costs["a known writer's post"]],
      [POSTS_A_DAY / 3, { read: 0, written: 1 }],
      [1, costs["a day's first pruning"]],
      [5, costs["GET /v1/admin/writers"]],
      [5, costs["GET /v1/admin/rings"]],
      // A post that joins the sample waits as a held one does, and is counted besides.
      [labels + 200, costs["a held post"]],
      [200, { read: 4, written: 1 }],
      [23, costs["an hour's pruning"]],
      // Every ten minutes, the new posts are added to the counts of the arms.
      [24 * 6, { read: (3 * POSTS_A_DAY) / (24 * 6), written: 8 }],
      [24 * 60, costs["an idle tick"]],
      [labels / 2, costs["POST /v1/feedback"]],
      [labels / 2 - 6 * 9 - WAVE, costs["one label in the console"]],
      [1, costs["POST /v1/admin/labels/batch"]],
      [labels, costs["a piece of learning"]],
      [labels / 10, costs["GET /v1/admin/queue"]],
      [labels / 10, costs["GET /v1/admin/counts"]],
      [labels, costs["GET /v1/admin/posts/{reference}"]],
      [labels, costs["POST /v1/admin/rescore"]],
      // The console is in use for an hour.
      [60, costs["the waiting lists' counts"]],
      [15, costs["a search"]],
      [10, costs["the Blocked list, where few are"]],
      [20, costs["GET /v1/admin/summary"]],
      [6, costs["a whole writer"]],
      [10, costs["DELETE /v1/admin/labels/{action}"]],
      [10, costs["GET /v1/admin/comparison"]],
      [2, costs["POST /v1/admin/erasures/preview"]],
      [2, costs["POST /v1/admin/erasures"]],
      [SIZE.labels / 500, costs["GET /v1/labels"]],
      [1000, { ...costs["a new isolate"], written: 0 }],
      [POSTS_A_DAY, costs["a refresh"]],
    ];
    const total = (kind) => day.reduce((sum, [count, cost]) => sum + count * cost[kind], 0);
    if (process.env.SHOW_COSTS) console.log(costs, total("read"), total("written"));
    expect(total("read")).toBeLessThan(5_000_000);
    expect(total("written")).toBeLessThan(100_000);
  });
});
