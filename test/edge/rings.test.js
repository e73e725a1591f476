// What holds a post whatever its score: rings, the pitch of labelled spam, and rules that hold. And readers' reports.
import { afterAll, expect, test } from "vitest";
import { RingCounters } from "../../edge/moderation/writers/rings.ts";
import { createClient } from "../../integrations/client/client.ts";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { AKISMET_KEY, API_KEY } from "../support/client.js";
import { splicedPosts } from "../support/corpus.js";
import { modelJson } from "../support/data.js";
import { startHost } from "../support/host.js";
import { startIsolates } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";
import { DAY, reasonIn, useServer, verdictsOf } from "../support/writers.js";

let host;
const server = useServer(async () => {
  host = await startHost();
  return { config: { webhookUrl: host.url, auditRate: 0.0001 } };
});
afterAll(() => host.stop());

const model = loadModel(modelJson());
/** Each is new, and so plainly real that it is allowed with a link too. */
const TEXTS = splicedPosts(2000, 9)
  .filter((post) => post.label === "ham" && !/[\d@/]|\.[a-z]/i.test(post.content) && score(model, post).logOdds < -9)
  .map(({ content }) => content);
const texts = (count) => TEXTS.splice(0, count);

let accounts = 0;
const byNewcomers = (contents) => contents.map((content) => ({ content, type: "comment", authorId: `n${accounts++}` }));
const heldAsRing = (results) => results.map((result) => reasonIn(result, "ring") !== undefined);
const fromSeventh = (count) => range(count).map((i) => i >= 6);

test.each([
  ["host", "knit.example", (i, text) => `${text} https://knit.example/?r=${i}`],
  ["host", "lamps.example", (_, text) => `${text} https://lamps.example/products/tall-brass-floor-lamp`],
  ["address", "bit.ly/3kn1t", (_, text) => `${text} https://bit.ly/3kn1t`],
  ["contact", "025550171", (_, text) => `${text} 202-555-0171`],
])("many new writers with one %s are held from the seventh on", async (kind, value, write) => {
  const results = await server.scoreAll(byNewcomers(texts(10).map((text, i) => write(i, text))));
  expect(heldAsRing(results)).toEqual(fromSeventh(10));
  expect([results[9].verdict, reasonIn(results[9], "ring")]).toMatchObject([
    "review",
    { kind, value: expect.stringContaining(value) },
  ]);
});

test("so is one long text, with a word changed each time", async () => {
  const text = texts(2).join(" ");
  const results = await server.scoreAll(byNewcomers(range(10).map((i) => `${text} ${"abcdefghij"[i].repeat(3)}`)));
  expect([results[0].verdict, results[9].verdict, reasonIn(results[9], "ring").kind]).toEqual([
    "allow",
    "review",
    "text",
  ]);
});

test("a greeting, a story that many cite, one person's site, and a trickle are no ring", async () => {
  const onManyBlogs = (who) => texts(12).map((content, i) => ({ content, blog: `b${i}.example`, ...who }));
  const posts = [
    ...byNewcomers(Array(12).fill("Happy new year to you and your family, and thanks for all the posts!")),
    ...byNewcomers(Array(12).fill("明けましておめでとうございます。今年もよろしくお願いします。")),
    ...byNewcomers(texts(12).map((text) => `${text} https://gazette.example/world/river-floods-old-town`)),
    ...byNewcomers(texts(8).map((text) => `${text} <a href="https://herald.example/2031/05/dam">The dam holds</a>`)),
    ...byNewcomers(texts(8).map((text) => `${text} https://courier.example/?p=90417`)),
    ...onManyBlogs({ type: "comment", author: "Mina", authorUrl: "https://mina.example" }),
    ...onManyBlogs({ type: "blog-post", authorId: "jo", authorUrl: "https://jo.example" }),
  ];
  const results = await server.scoreAll(posts);
  for (const post of byNewcomers(texts(8).map((text) => `${text} https://slow.example/`))) {
    results.push(await server.scoreAndLog(post));
    await server.control({ skew: DAY / 4 });
  }
  expect(heldAsRing(results)).not.toContain(true);
});

test("nor is a host that regular writers link to as well, or that a rule allows", async () => {
  const regulars = byNewcomers(texts(3));
  await server.scoreAll(regulars);
  await server.control({ skew: 3 * DAY });
  await server.admin("POST", "rules", { action: "allow", kind: "host", value: "partner.example" });
  const linking = (host) => (post) => ({ ...post, content: `${post.content} https://${host}/` });
  const posts = [
    ...[...regulars, ...byNewcomers(texts(8))].map(linking("fair.example")),
    ...byNewcomers(texts(8)).map(linking("partner.example")),
  ];
  expect(heldAsRing(await server.scoreAll(posts))).not.toContain(true);
});

test("a ring is found when each of its posts comes to a new isolate", async () => {
  const cluster = await startIsolates(range(8).map(() => ({ model: modelJson() })));
  const results = [];
  for (const [i, post] of byNewcomers(texts(8).map((text) => `${text} https://spread.example/`)).entries())
    results.push(...(await server.scoreAll([post], cluster.isolates[i])));
  await cluster.stop();
  expect(heldAsRing(results.slice(0, 6))).not.toContain(true);
  // An isolate whose first read of the database is slow answers without it.
  expect(heldAsRing(results.slice(6))).toContain(true);
});

test("the counters are bounded", () => {
  const counters = new RingCounters(() => 0);
  for (const i of range(30_000)) counters.add({ shared: [`t${i}`, "busy"], person: `p${i}`, isNew: true }, 0);
  expect([counters.ties.size, counters.ties.get("busy").people.length, counters.isRing("busy", 1)]).toEqual([
    10_000,
    24,
    true,
  ]);
});

test("a ring is listed, labelled with its writers in one action that the host hears of, and comes back on undo", async () => {
  const posts = byNewcomers(texts(9).map((text) => `${text} https://loom.example/`));
  const [other] = await server.scoreAll([{ ...posts[0], content: HAM.content }]);
  const results = await server.scoreAll(posts);
  const listed = async () => (await server.admin("GET", "rings")).rings.find(({ tie }) => tie.value === "loom.example");
  const ring = await listed();
  const allowed = verdictsOf(results).filter((verdict) => verdict === "allow").length;
  expect(allowed).toBeGreaterThan(3);
  expect(ring).toMatchObject({ tie: { kind: "host" }, writers: 9, posts: 9, allowed, unlabelled: 9 });
  const { items } = await server.admin("GET", `queue?view=all&ring=${ring.ring}`);
  expect(items.map(({ decision }) => decision).sort()).toEqual(results.map(({ decision }) => decision).sort());

  const told = async (type) => {
    for (const _ of range(3)) await server.tick();
    await server.control();
    const decisions = [other, ...results].map(({ decision }) => decision);
    return host.taken.filter((event) => event.type === type && decisions.includes(event.decision)).length;
  };
  const next = async () => (await server.tried({ ...posts[3], content: "Lovely, thanks" })).verdict;
  const { action, labelled } = await server.admin("POST", "labels/batch", {
    label: "spam",
    wholeWriter: true,
    posts: items,
  });
  expect([labelled, await told("label.given"), (await listed()).unlabelled, await next()]).toEqual([10, 10, 0, "spam"]);
  expect((await server.admin("GET", "actions")).actions[0]).toMatchObject({ posts: 10, writers: 9 });
  await server.admin("DELETE", `labels/${action}`);
  expect([await told("label.undone"), (await listed()).unlabelled, await next()]).toEqual([10, 9, "allow"]);
});

test("a ring ends when its members are erased", async () => {
  const posts = byNewcomers(texts(8).map((text) => `${text} https://gone.example/`));
  await server.scoreAll(posts.slice(1));
  const before = await server.tried(posts[0]);
  for (const { authorId } of posts.slice(1)) await server.admin("POST", "erasures", { authorId });
  expect(heldAsRing([before, await server.tried(posts[0])])).toEqual([true, false]);
});

test("a ham label on a member ends the ring", async () => {
  const write = (count) => byNewcomers(texts(count).map((text) => `${text} https://club.example/`));
  const results = await server.scoreAll(write(7));
  await server.label({ decision: results[6].decision, label: "ham" });
  expect(heldAsRing([results[6], ...(await server.scoreAll(write(2)))])).toEqual([true, false, false]);
});

test.each([
  ["Ring 202-555-0119", "call +1 (202) 555 0119", (_, { decision }) => ({ decision })],
  ["https://yarn.example/a", "www.yarn.example/b", (post) => ({ post })],
])("the pitch of labelled spam is remembered until that is undone: %s", async (pitch, again, named) => {
  const post = { content: `${SPAM.content.split("http")[0]} ${pitch}` };
  const { action } = await server.label({ ...named(post, await server.scoreAndLog(post)), label: "spam" });
  const later = { content: `${texts(1)} ${again}` };
  const result = await server.tried(later);
  expect([result.verdict === "allow", reasonIn(result, "known-spam") !== undefined]).toEqual([false, true]);
  await server.admin("DELETE", `labels/${action}`);
  expect((await server.tried(later)).verdict).toBe("allow");
});

test("a rule that holds makes the verdict at least review, also for an allowed account", async () => {
  await server.admin("POST", "rules", { action: "hold", kind: "phrase", value: "too sweet for you" });
  await server.admin("POST", "rules", { action: "allow", kind: "authorId", value: "vip" });
  const posts = [HAM, { ...HAM, authorId: "vip" }, SPAM].map((post) => ({
    ...post,
    content: `${post.content} Too sweet for you?`,
  }));
  const results = await server.scoreAll(posts);
  expect([verdictsOf(results), results[0].reasons[0].action]).toEqual([["review", "review", "spam"], "hold"]);
});

test.each([
  ["honeypot_field_name=trap&trap=x", "review", "true"],
  ["POST_ak_hp_textarea=x", "review", "true"],
  ["honeypot_field_name=trap&trap=&POST_ak_hp_textarea=", "allow", "false"],
])("Akismet's honeypot: %s", async (fields, verdict, answer) => {
  const form = `api_key=${AKISMET_KEY}&blog=h.example&comment_content=${encodeURIComponent(texts(1))}&${fields}`;
  const response = await server.send("POST", "/1.1/comment-check", form);
  expect([response.headers.get("X-Splogsieve-Verdict"), await response.text()]).toEqual([verdict, answer]);
});

test("a reader's report lists the post until a moderator labels it, and teaches nothing", async () => {
  const client = createClient({ url: server.origin, key: API_KEY });
  const [post, unlogged] = byNewcomers(texts(2));
  const before = await server.scoreAndLog(post);
  const { decision } = before;
  const labels = (await server.exported()).length;
  const isListed = async (id) =>
    (await server.admin("GET", "queue?view=held&limit=250")).items.some(
      (item) => item.decision === id && item.picked === "reported",
    );
  for (const named of [{ decision }, { post }]) expect(await client.report(named)).toEqual({ decision, listed: true });
  expect([await isListed(decision), (await server.tried(post)).logOdds, (await server.exported()).length]).toEqual([
    true,
    before.logOdds,
    labels,
  ]);
  await server.label({ decision, label: "ham" });
  expect([(await client.report({ decision })).listed, await isListed(decision)]).toEqual([false, false]);
  expect(await isListed((await client.report({ post: unlogged })).decision)).toBe(true);
  await expect(client.report({ decision: "0".repeat(32) })).rejects.toMatchObject({ status: 404 });
});
