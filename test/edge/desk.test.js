// What the console stands on: search, the sample's cap, the summary, and changes that reach other isolates.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { withinCap } from "../../edge/moderation/sample.ts";
import { driftWarnings } from "../../edge/moderation/summary.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { API_KEY } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { logManyPosts } from "../support/full-database.js";
import { startIsolates } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";

const [HOUR, DAY] = [3_600_000, 86_400_000];

let cluster;
let first;
let second;
beforeAll(async () => {
  cluster = await startIsolates(range(2).map(() => ({ model: modelJson() })));
  [first, second] = cluster.isolates;
});
afterAll(() => cluster.stop());

async function started(config, run) {
  const own = await startIsolates([{ model: modelJson(), config }]);
  await run(own.isolates[0], own).finally(own.stop);
}

test("a rule, its expiry, a bulk label and its undo reach a second isolate within a minute", async () => {
  const [ruled, labelled] = [{ content: `${HAM.content} Blue widgets!` }, { content: `${HAM.content} Twice.` }];
  const verdictsLater = async (skew = 55_000) => {
    await second.control({ skew });
    await second.admin("POST", "try", HAM);
    await second.control();
    return Promise.all([ruled, labelled].map(async (post) => (await second.admin("POST", "try", post)).verdict));
  };
  expect(await verdictsLater()).toEqual(["allow", "allow"]);
  const expires = new Date(Date.now() + DAY).toISOString();
  await first.admin("POST", "rules", { action: "deny", kind: "phrase", value: "blue widgets", expires });
  const { decision } = await first.score(labelled);
  await first.control();
  const { key } = await first.admin("GET", `posts/${decision}`);
  const { action } = await first.admin("POST", "labels/batch", { label: "spam", posts: [{ key, decision }] });
  expect(await verdictsLater()).toEqual(["spam", "spam"]);
  await first.admin("DELETE", `labels/${action}`);
  expect(await verdictsLater()).toEqual(["spam", "allow"]);
  expect(await verdictsLater(DAY)).toEqual(["allow", "allow"]);
});

test("a decision gives its verdict, and then the label that stands", async () => {
  const { decision } = await first.score({ id: 41, content: `${SPAM.content} and more` });
  const state = async (id = decision) => (await second.send("GET", `/v1/decisions/${id}`, undefined, API_KEY)).json();
  await first.control();
  expect(await state()).toEqual({ decision, id: 41, verdict: "spam" });
  await first.admin("POST", "labels", { decision, label: "ham" });
  await first.feedback({ decision, label: "spam" });
  expect(await state()).toEqual({ decision, id: 41, verdict: "spam", label: "ham", source: "moderator" });
  for (const unknown of ["0".repeat(32), "nonsense"]) expect((await state(unknown)).status).toBe(404);
});

test("a post is found by each of its fields, behind thousands of newer ones", () =>
  started({}, async (worker, { driver }) => {
    const post = {
      ...{ id: "c-77", type: "comment", author: "Zoë 山田", authorId: "u5", blog: "https://www.jam.example/" },
      url: "https://jam.example/2030/梅#c77",
      content: "100% 梅ジャム, see http://m.recipes.example/a or ring 03-5555-0142",
    };
    await worker.control({ skew: -DAY });
    const { decision, verdict } = await worker.score(post);
    await worker.control({ skew: DAY });
    await logManyPosts(driver, 5000, Date.now() - 2 * HOUR);
    const find = async (query, pages = 1) => {
      const found = [];
      for (let after = "", left = pages; after !== undefined && left > 0; left--) {
        const page = await worker.admin("GET", `queue?view=all&${new URLSearchParams(query)}${after}`);
        found.push(...page.items.map((item) => item.decision));
        after = page.next && `&after=${page.next}`;
      }
      return found;
    };
    const indexed = [
      ...[
        { id: "c-77" },
        { author: "zoë\u3000山田" },
        { author: "u5" },
        { blog: "jam.example" },
        { host: "recipes.example" },
      ],
      ...[{ url: "http://www.jam.example/2030/%E6%A2%85" }, { phone: "+81 3 5555 0142" }],
    ];
    for (const query of indexed)
      for (const asked of [query, { q: Object.values(query)[0] }])
        expect(await find(asked), JSON.stringify(asked)).toEqual([decision]);
    for (const text of ["梅ジャム", "100%", "OR RING"]) expect(await find({ text }, 3), text).toEqual([decision]);
    expect(await find({ text: "1_0" }, 3)).toEqual([]);
    expect(await find({ q: "jam.example" }, 5), "a whole value that is in the text too").toEqual([decision]);
    const filtered = async (more) => (await find({ id: "c-77", ...more })).length;
    await worker.admin("POST", "labels", { decision, label: "ham" });
    const filters = [{ verdict }, { label: "ham" }, { label: "none" }, { label: "spam" }, { reason: "rule" }];
    expect(await Promise.all(filters.map(filtered))).toEqual([1, 1, 0, 0, 0]);
    expect((await worker.admin("GET", "counts")).all).toBe(5001);
  }));

test("a search of a long log goes a stretch at a time, and misses no post", () =>
  started({}, async (worker, { driver }) => {
    const start = Date.now() - 2 * DAY;
    await logManyPosts(driver, 56_000, start);
    for (const age of [3 * DAY, 2 * DAY - HOUR, 0]) {
      await worker.control({ now: start + 2 * DAY - age });
      await worker.score({ id: age, blog: "rare.example", content: "Hello" });
    }
    await worker.control();
    const first = await worker.admin("GET", "queue?view=all&blog=rare.example");
    const second = await worker.admin("GET", `queue?view=all&blog=rare.example&after=${first.next}`);
    expect([first.skimmed, second.next, second.items.length > 0]).toEqual([true, undefined, true]);
    expect([...first.items, ...second.items].map(({ hostId }) => hostId)).toEqual([0, 2 * DAY - HOUR, 3 * DAY]);
  }));

test("the sample keeps to its cap, apart from held posts, and the summary outlasts the log", () =>
  started({ auditRate: 1, maxSamplePerDay: 5 }, async (worker, { rows }) => {
    await worker.control({ now: Date.parse("2030-01-15T12:30:00Z") });
    const held = { content: "бонус 5000 http://win.example", author: "Visitor" };
    const posts = [held, SPAM, ...range(40).map((i) => ({ content: `${HAM.content} ${i}` }))];
    const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
    await worker.control();
    expect(await worker.admin("GET", "counts")).toEqual({
      held: 1,
      sample: 5,
      proposed: 0,
      spam: 1,
      allow: 40,
      all: 42,
    });
    await worker.admin("POST", "labels", { decision: results[1].decision, label: "ham" });
    await worker.control({ skew: 3 * DAY });
    expect(await worker.admin("GET", "summary")).toMatchObject({
      waiting: { held: { count: 1 } },
      warnings: [expect.stringContaining("has waited 3 days")],
    });

    await worker.control({ skew: 26 * DAY });
    const before = await worker.admin("GET", "summary");
    await rows("DELETE FROM decisions");
    const { hours, corrections, models } = await worker.admin("GET", "summary");
    expect([hours, corrections.hamBlocked, models[0].since]).toEqual([before.hours, 1, expect.any(String)]);
    expect(hours).toMatchObject([{ allow: 40, review: 1, spam: 1 }]);
  }));

test("a capped sample's weights add up to all that would have joined it, early and late in the day", async () => {
  const sums = [0, 0];
  vi.spyOn(Math, "random").mockImplementation(seededRandom(1));
  for (const _ of range(200)) {
    const day = { taken: 0, offered: 0 };
    const store = {
      sampleDays: async () => [day, { taken: 50, offered: 500 }],
      async addToSample(_day, { taken, offered }) {
        Object.assign(day, { taken: day.taken + taken, offered: day.offered + offered });
        return true;
      },
    };
    const picks = range(400).map(() => ({ picked: "audit", weight: 1 }));
    for (const [i, { weight = 0 }] of (await withinCap(store, picks, 50)).entries())
      sums[Math.floor(i / 200)] += weight;
    expect(day.taken).toBeLessThanOrEqual(50);
  }
  for (const sum of sums) expect(Math.abs(sum / 200 / 200 - 1)).toBeLessThan(0.1);
});

test.each([
  ["as usual", [940, 30, 30], []],
  ["too few to tell", [10, 10, 10], []],
  ["a wave", [600, 30, 370], [/^37.0% of the last day's posts were blocked, against 3.0%/]],
  ["nothing caught", [970, 30, 0], [/spam may be getting through/]],
  ["no posts", [0, 0, 0], [/No post has come/]],
])("drift on a day with %s", (_, [allow, review, spam], warnings) => {
  const hour = (age) => new Date(Date.now() - age).toISOString();
  const usual = range(7).map((i) => ({ hour: hour((i + 2) * DAY), allow: 940, review: 30, spam: 30 }));
  expect(driftWarnings([...usual, { hour: hour(HOUR), allow, review, spam }])).toEqual(
    warnings.map((warning) => expect.stringMatching(warning)),
  );
});
