import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { createClient, verifyWebhook } from "../../integrations/client/client.ts";
import { range } from "../../trainer/base/arrays.ts";
import { API_KEY, WEBHOOK_SECRET } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { logManyPosts } from "../support/full-database.js";
import { startHost } from "../support/host.js";
import { startIsolates } from "../support/isolates.js";
import { HAM } from "../support/posts.js";

const [HOUR, DAY] = [3_600_000, 86_400_000];

let host;
let cluster;
let worker;
beforeAll(async () => {
  host = await startHost();
  const withConfig = (more) => ({ model: modelJson(), config: { liveLearning: false, webhookUrl: host.url, ...more } });
  cluster = await startIsolates(
    [{}, {}, { storeText: false }, { webhookUrl: `${host.url}/wp-json/splogsieve/v1/webhook` }].map(withConfig),
  );
});
beforeEach(async () => {
  Object.assign(host, { answer: () => 204, requests: [], taken: [] });
  for (const isolate of cluster.isolates) await isolate.control({ now: Date.now() });
  await cluster.empty("outbox", "state");
  [worker] = cluster.isolates;
});
afterAll(() => Promise.all([cluster.stop(), host.stop()]));

/** Moves the isolate's clock on, and lets it run its jobs: pruning may come first. */
async function later(skew, isolate = worker) {
  await isolate.control({ skew });
  for (const _ of range(2)) await isolate.tick();
}

async function scored(ids, more) {
  const posts = ids.map((id) => ({ id, content: `${HAM.content} ${id}`, ...more }));
  const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
  await worker.control();
  return results.map(({ decision }) => decision);
}

async function act(...call) {
  const answer = await worker.admin(...call);
  await worker.control();
  return answer;
}
const label = (decision, given, more) => act("POST", "labels", { decision, label: given, ...more });
const told = () => host.taken.map(({ type, id, label = "none" }) => `${type} ${id} ${label}`);

test("a label and its undo are signed, and a changed body or another secret is refused", async () => {
  const [decision] = await scored(["one"], { blog: "a.example" });
  const { action } = await label(decision, "spam");
  const state = { decision, id: "one", verdict: "allow", label: "spam", source: "moderator" };
  expect(host.taken).toEqual([{ type: "label.given", timestamp: expect.any(String), blog: "a.example", ...state }]);
  expect(await createClient({ url: worker.origin, key: API_KEY, timeout: 30_000 }).decision(decision)).toEqual(state);
  const { body, headers } = host.requests[0];
  expect(headers["user-agent"]).toMatch(/splogsieve/);
  expect(() => verifyWebhook(body.replace("spam", "ham"), headers, WEBHOOK_SECRET)).toThrow(/not from your Worker/);
  expect(() => verifyWebhook(body, new Headers(headers), `whsec_${btoa("another")}`)).toThrow(/not from your Worker/);
  await act("DELETE", `labels/${action}`);
  await act("DELETE", `labels/${action}`);
  expect(told()).toEqual(["label.given one spam", "label.undone one none"]);
});

test("a host that is down for a while gets every event in the end, in order, from whichever isolate runs", async () => {
  const ids = range(45).map((i) => `down${i}`);
  const decisions = await scored(ids, { blog: "splog.example", type: "blog-post" });
  host.answer = () => undefined;
  const { action } = await label(decisions[0], "ham");
  host.answer = () => 503;
  await act("DELETE", `labels/${action}`);
  await label(decisions[0], "spam", { wholeWriter: true });
  expect([told(), (await worker.admin("GET", "summary")).warnings]).toEqual([
    [],
    [expect.stringMatching(/not taken 47 of its events/)],
  ]);

  host.answer = () => 200;
  for (const skew of [HOUR, 0]) await later(skew, cluster.isolates[1]);
  expect(told().filter((line) => line.includes("down0 "))).toEqual([
    "label.given down0 ham",
    "label.undone down0 none",
    "label.given down0 spam",
  ]);
  expect(
    told()
      .filter((line) => line.endsWith("spam"))
      .sort(),
  ).toEqual(ids.map((id) => `label.given ${id} spam`).sort());
  expect(await cluster.rows("SELECT * FROM outbox")).toEqual([]);
});

test("every copy of a post is announced, but a ham label not for one that is signed with another site", async () => {
  const comment = { type: "comment", author: "Al", blog: "copies.example", content: "The same words each time" };
  const [first] = await scored(["a", "b"], comment);
  await scored(["signed"], { ...comment, authorUrl: "shop.example" });
  await scored(["unlike"], { ...comment, content: "Other words" });
  await label(first, "spam");
  await scored(["c"], comment);
  await label(first, "ham");
  const events = ["a ham", "a spam", "b ham", "b spam", "c ham", "signed spam"];
  expect(told().sort()).toEqual(events.map((event) => `label.given ${event}`));
});

test("a copy is announced however many posts have come since", async () => {
  const comment = { type: "comment", author: "Al", blog: "far.example", content: "Long ago" };
  await worker.control({ skew: -DAY });
  await scored(["old"], comment);
  await worker.control({ skew: DAY });
  await logManyPosts(cluster.driver, 61_000, Date.now() - 70_000, { gap: 1, length: 1 });
  await label((await scored(["new"], comment))[0], "spam");
  expect(told().sort()).toEqual(["label.given new spam", "label.given old spam"]);
});

test.each([
  ["refuses", 500],
  ["drops", undefined],
])("an event that the host %s holds up no other post's, and is tried at ever longer gaps", async (how, status) => {
  const [refused, other] = await scored([how, `after it ${how}`]);
  host.answer = ({ id }) => (id === how ? status : 200);
  await label(refused, "spam");
  await label(other, "ham");
  expect(told()).toEqual([`label.given after it ${how} ham`]);
  const gaps = [];
  for (const _ of range(4)) {
    const [{ due }] = await cluster.rows("SELECT due FROM outbox");
    const [tries, { now }] = [host.requests.length, await worker.control()];
    gaps.push(due - now);
    await later(due - now + 1);
    expect(host.requests).toHaveLength(tries + 1);
  }
  expect(gaps.toSorted((a, b) => a - b)).toEqual(gaps);
  expect(gaps[3]).toBeGreaterThan(30_000);
  host.answer = () => 200;
  await later(0);
  expect(told()).toHaveLength(1);
  await later(HOUR);
  expect(told().at(-1)).toBe(`label.given ${how} spam`);
});

test("while the host sits on an event, other posts' go by it, and no isolate sends that post's next", async () => {
  const [slow, other] = await scored(["slow", "quick"]);
  let answer;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  host.answer = ({ id, label }) => (id === "slow" && label ? answered : 200);
  const { action } = await worker.admin("POST", "labels", { decision: slow, label: "spam" });
  await expect.poll(() => host.requests, { timeout: 9000 }).toHaveLength(1);
  const second = cluster.isolates[1];
  await second.admin("DELETE", `labels/${action}`);
  await second.admin("POST", "labels", { decision: other, label: "ham" });
  await later(0, second);
  expect(told()).toEqual(["label.given quick ham"]);
  answer(200);
  await worker.control();
  expect(told().slice(1)).toEqual(["label.given slow spam", "label.undone slow none"]);
});

test.each([
  ["Retry-After in seconds", () => [429, { "Retry-After": "7200" }], 2 * HOUR],
  ["Retry-After as a date", () => [503, { "Retry-After": new Date(Date.now() + 2 * HOUR).toUTCString() }], 2 * HOUR],
  ["410", () => 410, DAY],
])("after %s the host is sent nothing for that long, and nothing is lost", async (name, answer, pause) => {
  const decisions = await scored([`${name} 1`, `${name} 2`]);
  host.answer = answer;
  for (const decision of decisions) await label(decision, "spam");
  host.answer = () => 200;
  await later(pause - HOUR / 2, cluster.isolates[1]);
  expect(host.requests).toHaveLength(1);
  await later(HOUR, cluster.isolates[1]);
  expect(told()).toHaveLength(2);
});

test("with storeText off, an event still names its blog", async () => {
  worker = cluster.isolates[2];
  const [decision] = await scored(["textless"], { blog: "https://network.example/second/" });
  await label(decision, "spam");
  expect(host.taken).toMatchObject([{ id: "textless", blog: "https://network.example/second/" }]);
});

test("WordPress's home page at /wp-json/ does not count as taking an event", async () => {
  worker = cluster.isolates[3];
  host.answer = () => [200, { "Content-Type": "text/html; charset=UTF-8" }];
  await label((await scored(["plain permalinks"]))[0], "spam");
  expect((await worker.admin("GET", "summary")).warnings).toContainEqual(expect.stringContaining("?rest_route="));
});

test("an erasure leaves a spam label's waiting event, with its ids", async () => {
  const post = { type: "comment", blog: "b.example", authorId: "gone", url: "https://b.example/by-gone" };
  const [decision] = await scored(["erased"], post);
  host.answer = () => 503;
  await label(decision, "spam");
  await act("POST", "erasures", { authorId: "gone" });
  host.answer = () => 200;
  await later(HOUR);
  const ids = { decision, id: "erased", blog: "b.example", verdict: "allow", label: "spam", source: "moderator" };
  expect(host.taken).toEqual([{ type: "label.given", timestamp: expect.any(String), ...ids }]);
});
